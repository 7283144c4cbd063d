import { serveAgents } from '../editor/mcp/server.ts';
import type { CliFlags } from './flags.ts';

export async function run({ root, spec, convention, attribute, sandbox }: CliFlags): Promise<number> {
  serveAgents({ root, spec, convention, attribute, sandbox });
  return 0;
}
