import { fileURLToPath } from 'node:url';
import type { InitializeParams, ServerCapabilities } from 'vscode-languageserver';
import type { TextDocument as Text } from 'vscode-languageserver-textdocument';
import { messageOf } from '../../../model/diagnostic.ts';
import type { ServerFlags } from '../../../commands/editing.ts';
import { watchProject } from '../../dev/watch.ts';
import { version } from '../../../platform/installation.ts';
import { TRIGGERS } from './features/completion.ts';
import { RUN_CHECKS } from './features/lenses.ts';
import { createConnection, TextDocument, TextDocuments, TextDocumentSyncKind } from './libraries.bundle.ts';
import { createPublisher } from './publisher.ts';
import { answerRequests } from './requests.ts';
import { EditorResults } from './results.ts';
import { Workspace } from './workspace.ts';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: TRIGGERS },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  renameProvider: { prepareProvider: true },
  codeActionProvider: true,
  codeLensProvider: {},
  executeCommandProvider: { commands: [RUN_CHECKS] },
};

/** Swap files and backups, which editors write while one types, and the folder that a first run makes. */
const NO_EDIT = /(\.sw[a-p]|~|\.bck)$|(^|\/)(\.?#[^/]*|4913)$|^\.upheld$/;

function rootOf({ workspaceFolders, rootUri }: InitializeParams, given: string): string {
  const uri = workspaceFolders?.[0]?.uri ?? rootUri;
  return given === '.' && uri?.startsWith('file:') ? fileURLToPath(uri) : given;
}

/** Serves on standard input and output, and ends the process when the editor goes. */
export function serveEditor(setting: ServerFlags): void {
  const connection = createConnection(process.stdin, process.stdout);
  const buffers = new TextDocuments(TextDocument);

  connection.onInitialize(async (params) => {
    const workspace = new Workspace({ ...setting, root: rootOf(params, setting.root) });
    const { files } = workspace;
    const results = new EditorResults(workspace);
    const hasLenses = !!params.capabilities.workspace?.codeLens?.refreshSupport;
    const publishSoon = createPublisher(connection, workspace, results, hasLenses);
    let isReady = false;

    function follow({ document }: { document: Text }, isOpen: boolean): void {
      const file = files.fileOf(document.uri);
      if (file === undefined) return;
      const wasOpen = files.open.has(file);
      if (isOpen) files.open.set(file, document);
      else files.open.delete(file);
      // Opening a file as it is saved, or closing one, leaves each status standing.
      workspace.changed(isOpen && (wasOpen || files.unsaved().has(file)));
      publishSoon();
    }
    function changedOnDisk(file?: string): void {
      if (file === undefined || NO_EDIT.test(file)) return;
      workspace.changedOnDisk(file);
      if (isReady) publishSoon();
    }

    buffers.onDidChangeContent((event) => follow(event, true));
    buffers.onDidClose((event) => follow(event, false));
    buffers.onDidSave(({ document }) => changedOnDisk(files.fileOf(document.uri)));
    answerRequests(connection, workspace, results, publishSoon);
    connection.onInitialized(() => ((isReady = true), publishSoon()));
    const failed = (error: unknown) =>
      connection.console.warn(`Some changes on the disk will not be noticed: ${messageOf(error)}`);
    await watchProject(files.root, { changed: changedOnDisk, failed });
    return { capabilities: CAPABILITIES, serverInfo: { name: 'upheld', version } };
  });
  buffers.listen(connection);
  connection.listen();
}
