import type { CompletionList } from 'vscode-languageserver';
import { oneLine } from '../../../../outputs/wording/plain-text.ts';
import { CompletionItemKind } from '../libraries.bundle.ts';
import type { Quote, Span } from '../mentions/mention.ts';
import type { View } from '../view.ts';

const MOST_ITEMS = 200;

export const TRIGGERS = ["'", '"', '#', '<', '(', ':', '.'];

const escaped = (clause: string, { delimiter }: Quote) =>
  clause.replace(new RegExp(String.raw`[\\${delimiter}]|\$(?=\{)`, 'g'), '\\$&').replace(/\n/g, '\\n');

/** IDs where one is expected, and clauses inside `covers`. */
export function completions(view: View, file: string, offset: number): CompletionList {
  const isHere = ({ start, end }: Span) => start <= offset && offset <= end;
  const { mentions, quotes } = view.scan(file);
  const [mention, quote] = [mentions.find(isHere), quotes.find(isHere)];
  if (quote) {
    const { range } = view.locationOf(file, quote);
    const clauses = new Set(quote.ids.flatMap((id) => view.byId.get(id)?.clauses ?? []));
    const items = [...clauses].map((clause) => ({
      label: oneLine(clause),
      kind: CompletionItemKind.Text,
      textEdit: { range, newText: escaped(clause, quote) },
    }));
    return { isIncomplete: false, items };
  }
  if (!mention) return { isIncomplete: false, items: [] };

  const { range } = view.locationOf(file, mention);
  const typed = view.files.text(file).getText().slice(mention.start, offset).normalize('NFC').toLowerCase();
  const placeIn = ({ id }: { id: string }) => id.toLowerCase().indexOf(typed);
  const matches = view.project.requirements.filter((one) => placeIn(one) >= 0);
  const best = [...matches.filter((one) => placeIn(one) === 0), ...matches.filter((one) => placeIn(one) > 0)];
  const items = best.slice(0, MOST_ITEMS).map(({ id, title, text }) => ({
    label: id,
    kind: CompletionItemKind.Reference,
    detail: title,
    documentation: oneLine(text),
    textEdit: { range, newText: id },
  }));
  // The list depends on what was typed, so the editor must ask again.
  return { isIncomplete: true, items };
}
