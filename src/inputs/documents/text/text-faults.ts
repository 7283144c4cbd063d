import type { Element } from 'hast';
import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import type { DraftRequirement } from '../draft.ts';
import { elementsOf } from '../html/tree.ts';
import type { Marked } from '../marker.ts';

function howToJoin({ marker, byClause, attributes }: Marked): string {
  // A section ends at the next heading, and a catalogue's item with its row. Neither has a marker to move.
  if (byClause || attributes.clauses === 'all')
    return 'Read what follows whenever you review this requirement. A change there does not make it stale.';
  return marker === undefined
    ? 'Put both in one block: between -- lines in AsciiDoc, in a quote or :::requirement in Markdown.'
    : 'Let the marker name one block or list item that holds both. Until then, read what follows in each review.';
}

/** Where the text that counts is not the text that a reader would take the requirement to have. */
export function textFaults(found: DraftRequirement, mark: Marked, apart: ReadonlySet<Element>): Diagnostic[] {
  const { id } = found;
  const text = found.flat?.text || found.text;
  if (!text)
    return [warning('empty-requirement', `"${id}" has no text.`, 'Put its text right after the marker.', found)];
  // What follows may be requirements inside this one.
  if (!/(?<!:)[:：]$/.test(text) || elementsOf(mark.element).some(({ node }) => apart.has(node))) return [];
  const message = `"${id}" ends with a colon, but what follows is not part of its text.`;
  return [warning('cut-requirement', message, howToJoin(mark), found)];
}
