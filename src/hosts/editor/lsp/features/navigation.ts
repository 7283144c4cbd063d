import type { DocumentSymbol, Hover, Location, SymbolInformation } from 'vscode-languageserver';
import type { Requirement } from '../../../../model/requirement.ts';
import { markdownText } from '../../../../outputs/wording/markdown-text.ts';
import { describeNextStep, describeReasons } from '../../../../outputs/wording/wording.ts';
import { lineSpan } from '../files.ts';
import { SymbolKind } from '../libraries.bundle.ts';
import type { Mention } from '../mentions/mention.ts';
import type { EditorResults } from '../results.ts';
import type { View } from '../view.ts';

const MOST_SYMBOLS = 500;

export interface Pointed {
  file: string;
  mention: Mention;
  requirement: Requirement;
}

/** The requirement whose ID, present or former, stands at an offset. */
export function pointedAt(view: View, file: string, offset: number): Pointed | undefined {
  const isHere = ({ start, end, role }: Mention) => start <= offset && offset <= end && role !== 'unfinished';
  const mention = view.mentionsIn(file).find(isHere);
  if (!mention) return undefined;
  const requirement =
    view.byId.get(mention.id) ?? view.project.requirements.find(({ was }) => was.includes(mention.id));
  return requirement && { file, mention, requirement };
}

export function hover(view: View, { file, mention, requirement }: Pointed, results: EditorResults): Hover {
  const { id, title, text } = requirement;
  const judged = results.known.get(id)?.judged;
  const notes = [...(judged ? describeReasons(judged) : []), describeNextStep(requirement)].filter(Boolean);
  const parts = [
    `\`${id}\`${title && ` ${markdownText(title)}`}: **${results.describe(requirement, view.project)}**`,
    `> ${markdownText(text)}`,
    notes.map((note) => `- ${markdownText(note)}`).join('\n'),
  ];
  // Some editors show an entity as it is written.
  const value = parts.join('\n\n').trim().replaceAll('&#8288;', '\u2060');
  return { range: view.locationOf(file, mention).range, contents: { kind: 'markdown', value } };
}

export const definition = (view: View, requirement: Requirement): Location =>
  view.locationOf(requirement.file, view.markerOf(requirement));

export const references = (view: View, requirement: Requirement, withDefinition: boolean): Location[] => [
  ...(withDefinition ? [definition(view, requirement)] : []),
  ...view.usesOf(requirement.id).map((use) => view.locationOf(use.file, use)),
];

/** The requirements of a document, and the checks of a check file. */
export const documentSymbols = (view: View, file: string): DocumentSymbol[] =>
  view
    .mentionsIn(file)
    .filter(({ id, role }) => id.trim() && (role === 'marker' || role === 'check'))
    .map((mention) => {
      const selectionRange = view.locationOf(file, mention).range;
      const line = lineSpan(view.files.text(file), selectionRange.start.line + 1);
      const whole = { start: Math.min(line.start, mention.start), end: Math.max(line.end, mention.end) };
      const { range } = view.locationOf(file, whole);
      return {
        name: mention.id,
        detail: view.byId.get(mention.id)?.title,
        kind: SymbolKind.Key,
        range,
        selectionRange,
      };
    });

export function workspaceSymbols(view: View, query: string): SymbolInformation[] {
  const words = query.normalize('NFC').toLowerCase().split(/\s+/);
  return view.project.requirements
    .filter(({ id, title }) => words.every((word) => `${id} ${title}`.toLowerCase().includes(word)))
    .slice(0, MOST_SYMBOLS)
    .map((one) => ({ name: `${one.id} ${one.title}`.trim(), kind: SymbolKind.Key, location: definition(view, one) }));
}
