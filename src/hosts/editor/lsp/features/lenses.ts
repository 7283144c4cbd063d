import type { CodeLens, Command } from 'vscode-languageserver';
import type { EditorResults } from '../results.ts';
import type { View } from '../view.ts';

/** Its arguments are selectors. With none, it runs every check. */
export const RUN_CHECKS = 'upheld.runChecks';

export const runCommand = (title: string, ids: string[]): Command => ({ title, command: RUN_CHECKS, arguments: ids });

/** The last status and a way to renew it, at each requirement and at each check. */
export const lenses = (view: View, file: string, results: EditorResults): CodeLens[] =>
  view.mentionsIn(file).flatMap((mention) => {
    const requirement = view.byId.get(mention.id);
    if (!requirement || (mention.role !== 'marker' && mention.role !== 'check')) return [];
    const { range } = view.locationOf(file, mention);
    const titles = [results.describe(requirement, view.project), 'Run checks'];
    return titles.map((title) => ({ range, command: runCommand(title, [requirement.id]) }));
  });
