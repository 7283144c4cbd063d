import { serveEditor } from '../editor/lsp/server.ts';
import type { Flags } from './flags.ts';

export async function run({ root, spec, convention, attribute, sandbox, unsandboxed }: Flags): Promise<number> {
  serveEditor({ root, spec, convention, attribute, sandbox, unsandboxed });
  return 0;
}
