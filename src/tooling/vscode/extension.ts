import { existsSync } from 'node:fs';
import path from 'node:path';
import { commands, type ExtensionContext, window, workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

let client: LanguageClient | undefined;

/** The project's own copy, so that the editor and CI judge alike. */
function installedIn(folder: string): string[] | undefined {
  const program = path.join(folder, 'node_modules/upheld/lib/cli/main.js');
  if (existsSync(program)) return ['node', program];
  return path.dirname(folder) === folder ? undefined : installedIn(path.dirname(folder));
}

async function start(): Promise<void> {
  const [folder] = workspace.workspaceFolders ?? [];
  // The server is the workspace's own code.
  if (!folder || !workspace.isTrusted) return;
  const settings = workspace.getConfiguration('upheld');
  const root = path.resolve(folder.uri.fsPath, settings.get('root', '.'));
  const chosen = settings.get<string[]>('command', []);
  const [command, ...args] = chosen.length > 0 ? chosen : (installedIn(root) ?? []);
  if (!command)
    return void window.showWarningMessage('Upheld is not installed here. Install it, or set upheld.command.');
  const server = { command, args: [...args, 'lsp', '--root', root], options: { cwd: root } };
  client = new LanguageClient('upheld', 'Upheld', server, { documentSelector: [{ scheme: 'file' }] });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.dispose().catch(() => undefined);
  client = undefined;
}

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const restart = () => deactivate().then(start);
  subscriptions.push(
    commands.registerCommand('upheld.restart', restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('upheld') && restart()),
  );
  await start();
}
