import { serveEditor } from '../editor/lsp/server.ts';
import type { CliFlags } from './flags.ts';

export async function run({
  root,
  spec,
  convention,
  attribute,
  sandbox,
  unsandboxed,
  workers,
}: CliFlags): Promise<number> {
  serveEditor({ root, spec, convention, attribute, sandbox, unsandboxed, workers });
  return 0;
}
