import type { Parents } from 'hast';
import { elementsOf, isElement, type Placed, plainText } from '../html/tree.ts';
import { isId } from '../marker.ts';
import { type Convention, type Found, isWellKnownName, lineOf, linesLike, withPlainHyphens } from './convention.ts';

/** A bold word, name or number heads many a row that is no requirement. */
export const looksLikeId = (text: string): boolean =>
  isId(text) &&
  !isWellKnownName(text) &&
  (/\d/.test(text) ? /\D/.test(text) : /^\p{Ll}.*[._:/]|^\p{Lu}{2,}[._:-]\p{L}/u.test(text));

const BOLD_CELL =
  /^[\s>]*(?:[\d.+*<>^a-z]*\|)?\s*(?:\[\[.*?\]\]\s*)?(?:\*\*?|__)([^\s*|]+?):?(?:\*\*?|__):?\s*(?:[a-z]?\||(?<=\|.*)$)/;

const HINT = 'The ID must be bold, and all of the first cell of a table row.';

/** A table row whose first cell is a bold ID. */
export const table: Convention = ({ tree, lines }) => {
  const found: Found[] = [];
  const holders = new Set<Parents>();
  const others: (Placed & { key: string })[] = [];
  for (const { node: row, parent } of elementsOf(tree)) {
    const [cell, next] = row.tagName === 'tr' ? row.children.filter((child) => child.type === 'element') : [];
    if (!cell || !next) continue;
    const words = plainText(cell).replace(/[:：]$/, '');
    const [id = ''] = words.split(' ');
    if (!looksLikeId(id) || (isElement(parent, 'thead') && !/\d/.test(id))) continue;
    const isBold = ({ node }: Placed) => isElement(node, 'strong', 'b') && plainText(node).replace(/[:：]$/, '') === id;
    if (id === words && elementsOf(cell).some(isBold)) {
      found.push({ id, marker: id, title: '', element: row, heading: cell, line: lineOf(row) });
      holders.add(parent);
    } else others.push({ node: row, parent, key: id });
  }
  // Among requirements, a row that opens with an ID in any other way was probably meant to be one.
  const amiss = others.flatMap(({ node, parent, key }) => {
    const at = holders.has(parent) && (lines[(lineOf(node) ?? 0) - 1] ?? lines.find(({ text }) => text.includes(key)));
    return at ? { at, key, hint: HINT, doubtful: true } : [];
  });
  const likely = linesLike(lines, BOLD_CELL, HINT, true).filter(({ key }) => looksLikeId(withPlainHyphens(key)));
  return { found, lookalikes: [...likely, ...amiss] };
};
