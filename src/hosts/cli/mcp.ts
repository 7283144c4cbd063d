import { serveAgents } from '../editor/mcp/server.ts';
import type { Flags } from './flags.ts';

export async function run({ root, spec, convention, attribute, sandbox }: Flags): Promise<number> {
  serveAgents({ root, spec, convention, attribute, sandbox });
  return 0;
}
