import type { Connection, TextDocumentIdentifier, TextDocumentPositionParams } from 'vscode-languageserver';
import { formatPlace, isProblem } from '../../../model/diagnostic.ts';
import type { Report } from '../../../model/report.ts';
import { describeSummary, headline } from '../../../outputs/wording/wording.ts';
import { codeActions } from './features/code-actions.ts';
import { completions } from './features/completion.ts';
import { faultsOf } from './features/diagnostics.ts';
import { lenses, RUN_CHECKS } from './features/lenses.ts';
import * as navigation from './features/navigation.ts';
import { assertRenamable, rename } from './features/rename.ts';
import { LSPErrorCodes, MessageType, ResponseError, ShowMessageNotification } from './libraries.bundle.ts';
import type { EditorResults } from './results.ts';
import type { View } from './view.ts';
import type { Workspace } from './workspace.ts';

function describeRun(report: Report, isCurrent: boolean): string {
  const [fault] = report.diagnostics.filter(isProblem);
  return [
    report.gate.verdict === 'invalid' ? headline(report).text : `${describeSummary(report)}.`,
    fault && `${formatPlace(fault)} ${fault.message}`.trim(),
    !isCurrent && 'Checks run on the saved files, and there are later edits.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Answers the editor's questions. `onResults` hears when a run has ended. */
export function answerRequests(
  connection: Connection,
  workspace: Workspace,
  results: EditorResults,
  onResults: () => void,
) {
  const inFile =
    <Params extends { textDocument: TextDocumentIdentifier }, Answer>(
      answer: (view: View, file: string, params: Params) => Answer,
    ) =>
    async (params: Params): Promise<Awaited<Answer> | null> => {
      const file = workspace.files.fileOf(params.textDocument.uri);
      return file === undefined ? null : await answer(await workspace.view(), file, params);
    };
  const onId = <Params extends TextDocumentPositionParams, Answer>(
    answer: (view: View, pointed: navigation.Pointed, params: Params) => Answer,
  ) =>
    inFile((view, file, params: Params) => {
      const pointed = navigation.pointedAt(view, file, view.files.text(file).offsetAt(params.position));
      return pointed ? answer(view, pointed, params) : null;
    });

  connection.onCompletion(
    inFile((view, file, { position }) => completions(view, file, view.files.text(file).offsetAt(position))),
  );
  connection.onCodeLens(inFile((view, file) => lenses(view, file, results)));
  connection.onCodeAction(
    inFile((view, file, { range }) => codeActions(view, file, range, faultsOf(view, results).get(file) ?? [])),
  );
  connection.onDocumentSymbol(inFile(navigation.documentSymbols));
  connection.onWorkspaceSymbol(async ({ query }) => navigation.workspaceSymbols(await workspace.view(), query));
  connection.onHover(onId((view, pointed) => navigation.hover(view, pointed, results)));
  connection.onDefinition(onId((view, { requirement }) => navigation.definition(view, requirement)));
  connection.onReferences(
    onId((view, { requirement }, { context }) => navigation.references(view, requirement, context?.includeDeclaration)),
  );
  connection.onPrepareRename(
    onId((view, { file, mention, requirement }) => {
      assertRenamable(requirement);
      return { range: view.locationOf(file, mention).range, placeholder: requirement.id };
    }),
  );
  connection.onRenameRequest((request) => {
    // An edit at a place that has moved would damage a file.
    workspace.changedOnDisk();
    return onId((view, { requirement }) => rename(workspace, view, requirement, request.newName))(request);
  });

  connection.onExecuteCommand(async ({ command, arguments: select = [] }, token) => {
    if (command !== RUN_CHECKS) throw new ResponseError(LSPErrorCodes.RequestFailed, `There is no command ${command}.`);
    const cancel = new AbortController();
    token.onCancellationRequested(() => cancel.abort());
    if (token.isCancellationRequested) cancel.abort();
    const { report, isCurrent } = await results.run(select, cancel.signal).catch((error: Error) => {
      throw error.name === 'AbortError'
        ? new ResponseError(LSPErrorCodes.RequestCancelled, 'The run was cancelled.')
        : error;
    });
    onResults();
    const type = report.diagnostics.some(isProblem) ? MessageType.Error : MessageType.Info;
    await connection.sendNotification(ShowMessageNotification.type, { type, message: describeRun(report, isCurrent) });
    return report.summary;
  });
}
