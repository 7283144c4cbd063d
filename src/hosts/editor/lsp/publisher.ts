import type { Connection } from 'vscode-languageserver';
import { messageOf } from '../../../model/diagnostic.ts';
import { faultsOf, shownAs } from './features/diagnostics.ts';
import type { EditorResults } from './results.ts';
import type { Workspace } from './workspace.ts';

/** Lets the events of one paste or one save arrive. */
const SETTLE_MS = 10;

/** Gives a function that brings the editor's diagnostics and code lenses up to date, soon. */
export function createPublisher(
  connection: Connection,
  workspace: Workspace,
  results: EditorResults,
  hasLenses: boolean,
) {
  const sent = new Map<string, string>();
  let timer: NodeJS.Timeout | undefined;

  async function publish(): Promise<void> {
    const view = await workspace.view();
    const { files } = view;
    const faults = faultsOf(view, results);
    const wanted = new Map(
      [...new Set([...faults.keys(), ...files.open.keys()])].map((file) => {
        const diagnostics = (faults.get(file) ?? []).map((fault) => shownAs(view, file, fault));
        return [files.uriOf(file), { uri: files.uriOf(file), version: files.open.get(file)?.version, diagnostics }];
      }),
    );
    for (const uri of sent.keys()) {
      if (wanted.has(uri)) continue;
      sent.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const [uri, message] of wanted) {
      const json = JSON.stringify(message);
      if (sent.get(uri) !== json) void connection.sendDiagnostics(message);
      sent.set(uri, json);
    }
    if (hasLenses) await connection.sendRequest('workspace/codeLens/refresh');
  }

  return (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => publish().catch((error) => connection.console.error(messageOf(error))), SETTLE_MS);
  };
}
