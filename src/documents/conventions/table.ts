import { elementsOf, isElement, plainText } from '../html/tree.ts';
import { isId } from '../markers/marker.ts';
import { type Convention, type Found, lineOf, linesLike } from './convention.ts';

/** A bold word or number heads many a row that is no requirement. */
const looksLikeId = (text: string): boolean =>
  isId(text) && (/[._:/]|^\p{Lu}+-\p{Lu}/u.test(text) || (/\d/.test(text) && /\p{L}/u.test(text)));

const BOLD_CELL =
  /^[\s>]*(?:[\d.+*<>^a-z]*\|)?\s*(?:\[\[.*?\]\]\s*)?(?:\*\*?|__)([^\s*|]+?):?(?:\*\*?|__):?\s*(?:[a-z]?\||(?<=\|.*)$)/;

/** A table row whose first cell is a bold ID. */
export const table: Convention = ({ tree, lines }) => ({
  found: elementsOf(tree).flatMap(({ node: row, parent }): Found | [] => {
    const [cell, next] = row.tagName === 'tr' ? row.children.filter((child) => child.type === 'element') : [];
    if (!cell || !next) return [];
    const words = plainText(cell);
    const id = words.replace(/:$/, '');
    const bold = elementsOf(cell).some(
      ({ node }) => isElement(node, 'strong', 'b') && plainText(node).replace(/:$/, '') === id,
    );
    if (!bold || !looksLikeId(id) || (isElement(parent, 'thead') && !/\d/.test(id))) return [];
    return { id, marker: id, title: '', element: row, heading: cell, line: lineOf(row) };
  }),
  lookalikes: linesLike(lines, BOLD_CELL, 'The bold ID must be all of the first cell of a table row.', true).filter(
    ({ key }) => looksLikeId(key),
  ),
});
