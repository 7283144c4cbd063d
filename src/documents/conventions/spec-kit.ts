import type { Element } from 'hast';
import { elementsOf, isBlank, isElement, type Placed, plainText, remove } from '../html/tree.ts';
import { type Convention, type Found, lineOf, linesLike } from './convention.ts';

const ID = String.raw`N?FR-(?:[A-Za-z]+[._-]?)?(?:[A-Z]+-)*\d[A-Za-z\d]*(?:[._-](?!N?FR)[A-Za-z\d]+)*`;
/** A label may follow the ID, but not more IDs: `FR-001 to FR-004` is a mention. */
const MARKER = new RegExp(
  String.raw`^(${ID})(?:\s*[:.]|\s+[-–—]|(?=\s*[([])|\s+(?=\p{Lu})(?!N?FR-)|$)\s*(.*?):?$`,
  'u',
);

const BULLET = String.raw`^[\s>]*(?:[-*+]+|\d*\.+|\d+\))\s+(?:\[.\]\s+)?`;
const LIKE_MARKER = new RegExp(String.raw`${BULLET}[*_]{1,2}\s*(${ID})\s*(?:[*_:([]|$)`, 'i');
const LIKE_MENTION = new RegExp(String.raw`^[\s>#*_~+\d.-]*(${ID})\b[^:]{0,40}:`, 'i');
const OTHER_PREFIX = new RegExp(String.raw`${BULLET}\*\*((?!SC-|N?FR-)[A-Z]+-\d+).*\b(?:MUST|SHALL)\b`);

function openingBold(parent: Element): Placed | undefined {
  const node = parent.children.find((child) => !isBlank(child) && !isElement(child, 'input'));
  if (node?.type !== 'element') return undefined;
  if (node.tagName === 'p') return openingBold(node);
  return node.tagName === 'strong' || node.tagName === 'b' ? { node, parent } : undefined;
}

/** A list item that opens with a bold `FR-001`, `FR-002a (Label)` or `NFR-3`. */
export const specKit: Convention = ({ tree, lines }) => {
  const found = elementsOf(tree).flatMap(({ node: item }): Found | [] => {
    const bold = item.tagName === 'li' ? openingBold(item) : undefined;
    const [, marker, label = ''] = (bold && MARKER.exec(plainText(bold.node))) ?? [];
    if (!bold || !marker) return [];
    const after = bold.parent.children[bold.parent.children.indexOf(bold.node) + 1];
    // When the whole statement is bold, it is the text and no title.
    const isStatement = /\b(MUST|SHALL|REQUIRED)\b/.test(label);
    if (isStatement) bold.node.children = [{ type: 'text', value: label }];
    else remove(bold);
    if (after?.type === 'text' && !isStatement) after.value = after.value.replace(/^\s*(?:[:–—]|- )/, '');
    const title = isStatement ? '' : label.replace(/^[([](.*)[)\]]$/, '$1');
    return { id: marker, inFolder: true, marker, title, element: item, line: lineOf(bold.node) };
  });
  const hint = 'Write a list item that opens with a bold FR or NFR number in capitals: - **FR-001**: …';
  const sure = linesLike(lines, LIKE_MARKER, hint);
  const others = lines.filter(({ text }) => !LIKE_MARKER.test(text));
  return {
    found,
    lookalikes: [
      ...sure,
      ...linesLike(others, LIKE_MENTION, hint, true),
      ...linesLike(others, OTHER_PREFIX, hint, true),
    ],
  };
};
