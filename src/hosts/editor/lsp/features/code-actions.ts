import type { CodeAction, Range } from 'vscode-languageserver';
import { draftCheck } from '../../../../commands/editing.ts';
import { CodeActionKind } from '../libraries.bundle.ts';
import type { View } from '../view.ts';
import { type Fault, shownAs } from './diagnostics.ts';
import { runCommand } from './lenses.ts';

/** The form of every hint that names what was meant. */
const SUGGESTION = /^(?:Did you mean|It is now) "(.+?)"[?.]/;

const TOP = { line: 0, character: 0 };

/** What can be done on the lines of `range`. */
export function codeActions(view: View, file: string, range: Range, faults: Fault[]): CodeAction[] {
  const isInRange = ({ start, end }: Range) => start.line <= range.end.line && end.line >= range.start.line;
  const kind = CodeActionKind.QuickFix;

  const corrections = faults.flatMap((fault): CodeAction | [] => {
    const [newText, shown] = [SUGGESTION.exec(fault.hint)?.[1], shownAs(view, file, fault)];
    if (!newText || !fault.span || !isInRange(shown.range)) return [];
    const edit = { changes: { [view.files.uriOf(file)]: [{ range: shown.range, newText }] } };
    return { title: `Change to "${newText}"`, kind, diagnostics: [shown], isPreferred: true, edit };
  });

  const here = view.requirementsIn(file).filter(({ line }) => line > range.start.line && line <= range.end.line + 1);
  const mentions = here.length > 0 ? view.filesOf('check').flatMap((one) => view.scan(one).mentions) : [];
  const checked = new Set(mentions.filter(({ role }) => role === 'check').map(({ id }) => id));
  const starts = here.flatMap((requirement): CodeAction | [] => {
    const draft = draftCheck(view.project, requirement);
    if (checked.has(requirement.id) || !draft.file || draft.exists) return [];
    const uri = view.files.uriOf(draft.file);
    const fill = {
      textDocument: { uri, version: null },
      edits: [{ range: { start: TOP, end: TOP }, newText: draft.source }],
    };
    return {
      title: `Start a check for ${requirement.id}`,
      kind,
      edit: { documentChanges: [{ kind: 'create', uri }, fill] },
    };
  });

  // For editors that show no code lens.
  const runs = here.map(({ id }) => ({ title: `Run the checks of ${id}`, command: runCommand('Run checks', [id]) }));
  return [...corrections, ...starts, ...runs];
}
