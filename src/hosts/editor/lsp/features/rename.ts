import type { TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { isProblem } from '../../../../model/diagnostic.ts';
import type { Requirement } from '../../../../model/requirement.ts';
import { DOCUMENT_EXTENSION, isId, isMarkdown, type Project } from '../../../../commands/editing.ts';
import { LSPErrorCodes, ResponseError, TextDocument } from '../libraries.bundle.ts';
import type { View } from '../view.ts';
import type { Workspace } from '../workspace.ts';
import { type Edit, renameMarker } from './rename-marker.ts';

const refusal = (message: string) => new ResponseError(LSPErrorCodes.RequestFailed, message);

export function assertRenamable({ id, standard, marker }: Requirement): void {
  if (standard) throw refusal(`${id} belongs to the imported standard ${standard}, so its ID is not yours to change.`);
  if (marker !== undefined) throw refusal(`A convention gives ${id} its ID, and such a marker cannot hold \`was\`.`);
}

/** Whether the specs, read again, hold just this change. */
function isAsMeant(before: Project, after: Project, old: Requirement, id: string): boolean {
  const renamed = after.requirements.find((requirement) => requirement.id === id);
  const ids = ({ requirements }: Project) => requirements.map((one) => (one.id === old.id ? id : one.id)).join();
  // The config is still read from the disk, where it has the old ID.
  const faults = ({ diagnostics }: Project) =>
    diagnostics.filter((one) => isProblem(one) && DOCUMENT_EXTENSION.test(one.file ?? '')).length;
  const keepsHistory = [old.id, ...old.was].every((former) => former === id || renamed?.was.includes(former));
  return !!renamed && keepsHistory && ids(before) === ids(after) && faults(after) <= faults(before);
}

/** YAML would read some IDs, such as 1.10, as a number. */
function inConfig(source: string, start: number, end: number, id: string): string {
  const isBare =
    /(^|[:,[-])\s*$/.test(source.slice(Math.max(0, start - 40), start)) &&
    /^\s*([,\]}#]|$)/m.test(source.slice(end, end + 40));
  return isBare && /^(\d|(true|false|null)$)/i.test(id) ? `'${id}'` : id;
}

/** Changes an ID wherever it is named, and adds the old one to `was`, so that the baseline and old links follow. */
export async function rename(
  workspace: Workspace,
  view: View,
  old: Requirement,
  given: string,
): Promise<WorkspaceEdit> {
  const id = given.trim().normalize('NFC');
  assertRenamable(old);
  if (id === old.id) return {};
  if (!isId(id)) throw refusal(`"${given}" is not a valid ID. An ID is letters and digits joined by . _ - : or /.`);
  const holder = view.project.requirements.find((one) => one !== old && [one.id, ...one.was].includes(id));
  if (holder) throw refusal(`"${id}" is ${holder.id === id ? 'in use' : `a former ID of ${holder.id}`}.`);

  const { files } = view;
  const was = [...old.was.filter((former) => former !== id), old.id];
  const atMarker = renameMarker(files.text(old.file).getText(), view.markerOf(old), id, was, isMarkdown(old.file));
  const edits: (Edit & { file: string })[] = [
    ...atMarker.map((edit) => ({ ...edit, file: old.file })),
    ...view.usesOf(old.id).map((use) => ({
      ...use,
      text: use.role === 'config' ? inConfig(files.text(use.file).getText(), use.start, use.end, id) : id,
    })),
  ];
  const byFile = new Map<string, TextEdit[]>(edits.map(({ file }) => [file, []]));
  for (const edit of edits)
    byFile.get(edit.file)?.push({ range: view.locationOf(edit.file, edit).range, newText: edit.text });

  const edited = [...byFile].map(([file, some]) => [file, TextDocument.applyEdits(files.text(file), some)] as const);
  const texts = new Map([...files.unsaved(), ...edited]);
  if (!isAsMeant(view.project, await workspace.readWith(texts), old, id)) {
    throw refusal(
      `The marker of ${old.id} has a form that cannot be changed safely. Write it with id="${old.id}" first.`,
    );
  }
  return { changes: Object.fromEntries([...byFile].map(([file, some]) => [files.uriOf(file), some])) };
}
