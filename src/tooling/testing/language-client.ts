import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { libFolder } from '../../platform/installation.ts';

/** `upheld lsp` in a project, behind the protocol's own library. */
export async function languageClient(root: string, env = process.env) {
  const child = spawn(process.execPath, [path.join(libFolder, 'cli/main.js'), 'lsp', '--stdio'], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const uriOf = (file: string) => pathToFileURL(path.join(root, file)).href;
  const versions = new Map<string, number>();
  const published = new Map<string, { version?: number; diagnostics: unknown[] }>();
  let wake = (): void => undefined;
  connection.onNotification('textDocument/publishDiagnostics', (params) => (published.set(params.uri, params), wake()));
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: uriOf(''), capabilities: {} });
  await connection.sendNotification('initialized', {});

  /** Puts text in a file's buffer, and gives the diagnostics of that very text. */
  async function type(file: string, text: string): Promise<unknown[]> {
    const [uri, version] = [uriOf(file), (versions.get(file) ?? 0) + 1];
    versions.set(file, version);
    await (version === 1
      ? connection.sendNotification('textDocument/didOpen', { textDocument: { uri, version, languageId: '', text } })
      : connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version },
          contentChanges: [{ text }],
        }));
    while (published.get(uri)?.version !== version) await new Promise<void>((resolve) => (wake = resolve));
    return diagnostics(file);
  }

  const diagnostics = (file: string) => published.get(uriOf(file))?.diagnostics ?? [];
  /** Goes away without a word, as an editor that crashed. Resolves when the server has ended. */
  const leave = () => (connection.dispose(), child.stdin.end(), ended);
  return { connection, uriOf, type, diagnostics, leave };
}
