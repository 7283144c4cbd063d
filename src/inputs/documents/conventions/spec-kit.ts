import type { Element, ElementContent } from 'hast';
import { collapse, elementsOf, isBlank, isElement, type Placed, plainText, remove, text } from '../html/tree.ts';
import { type Convention, type Found, lineOf, linesLike } from './convention.ts';

const ID = String.raw`N?FR-(?:[A-Za-z]+[._-]?)?(?:[A-Z]+-)*\d[A-Za-z\d]*(?:[._-](?!N?FR)[A-Za-z\d]+)*`;
/** A label may follow the ID, but not more IDs: `FR-001 to FR-004` is a mention. */
const MARKER = new RegExp(
  String.raw`^(${ID})(?:\s*[:：.]|\s+[-–—]|(?=\s*[([（【])|\s+(?=\p{L})(?!.*FR-)|$)\s*(.*?)[:：]?$`,
  'u',
);
const AFTER_MARKER = /^\s*(?:[(（]([^()（）]*)[)）]\s*)?(?:[:：–—]|[-.] )/;
/** `**FR-1** and **FR-2**` is a mention too. */
const JOIN = String.raw`\s*(?:[,/&+–]|and|or|to|through)\s*`;
const JOINS = new RegExp(`^${JOIN}$`);
const DEMAND = /\b(?:MUST|SHALL|REQUIRED|SHOULD|MAY)\b/;

const BULLET = String.raw`^[\s>]*(?:[-*+]+|\d*\.+|\d+\))\s+(?:\[.\]\s+)?`;
const LIKE_MARKER = new RegExp(String.raw`${BULLET}(?:\*\*|__)\s*(${ID})(?!\*\*${JOIN}\*\*N?FR-)\s*(?:[*_:([]|$)`, 'i');
const LIKE_MENTION = new RegExp(String.raw`^[\s>#*_~+\d.-]*(${ID})\b[^:]{0,40}[:：]`, 'i');
/** An item with a sign before its number, or with a number of another form. */
const LIKE_ITEM = new RegExp(
  String.raw`${BULLET}[^\p{L}\d]{0,8}(N?FR[\p{Pd}_ ]?[A-Z\d][\w.]*)[*_\x60\]]+\s*[:：]`,
  'u',
);
const OTHER_PREFIX = new RegExp(String.raw`${BULLET}\*\*((?!SC-|N?FR-)[A-Z]+-\d+).*\b(?:MUST|SHALL)\b`);

const showsNothing = (node: ElementContent) => isElement(node, 'input', 'a', 'span') && node.children.length === 0;

/** Editors put in hyphens that do not break, and some authors put the number in brackets. */
const wordsOf = (bold: Element) =>
  plainText(bold)
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/^\[(\S+)\]/, '$1');

function isOneOfSeveral({ node, parent }: Placed): boolean {
  const [join, next] = parent.children.slice(parent.children.indexOf(node) + 1);
  return join?.type === 'text' && JOINS.test(join.value) && isElement(next) && MARKER.test(wordsOf(next));
}

function openingBold(parent: Element): Placed | undefined {
  const node = parent.children.find((child) => !isBlank(child) && !showsNothing(child));
  if (node?.type !== 'element') return undefined;
  if (node.tagName === 'p') return openingBold(node);
  return node.tagName === 'strong' || node.tagName === 'b' ? { node, parent } : undefined;
}

interface Item {
  item: Element;
  bold: Placed;
  marker: string;
  label: string;
}

/** Takes the marker and its label out of the text. */
function requirementOf({ item, bold, marker, label }: Item): Found {
  const found = { id: marker, inFolder: true, marker, element: item, line: lineOf(bold.node) };
  // When the whole statement is bold, it is the text and no title.
  if (DEMAND.test(label)) {
    const [first] = bold.node.children;
    const start = first?.type === 'text' ? first.value.indexOf(label.charAt(0), marker.length) : -1;
    const rest = first?.type === 'text' ? [text(first.value.slice(start)), ...bold.node.children.slice(1)] : [];
    bold.node.children = plainText({ ...bold.node, children: rest }) === label ? rest : [text(label)];
    return { ...found, title: '' };
  }
  const after = bold.parent.children[bold.parent.children.indexOf(bold.node) + 1];
  const [lead = '', outerLabel = ''] = (after?.type === 'text' && AFTER_MARKER.exec(after.value)) || [];
  const keeps = (label !== '' && outerLabel !== '') || DEMAND.test(outerLabel);
  if (after?.type === 'text' && !keeps) after.value = after.value.slice(lead.length);
  remove(bold);
  return {
    ...found,
    titleNode: bold.node,
    title: label.replace(/^[([（【](.*)[)\]）】]$/, '$1') || (keeps ? '' : collapse(outerLabel)),
  };
}

/** A list item that opens with a bold `FR-001`, `FR-002a (Label)` or `NFR-3`. */
export const specKit: Convention = ({ tree, lines }) => {
  const items = elementsOf(tree).flatMap(({ node: item }): Item | [] => {
    const bold = item.tagName === 'li' ? openingBold(item) : undefined;
    const [, marker, label = ''] = (bold && MARKER.exec(wordsOf(bold.node))) ?? [];
    return bold && marker && !isOneOfSeveral(bold) ? { item, bold, marker, label } : [];
  });
  // Notes and traceability lists repeat a number in the same form, but demand nothing.
  const demands = new Set(items.filter(({ item }) => DEMAND.test(plainText(item))));
  const stated = new Set([...demands].map(({ marker }) => marker));
  // Where no item of a number has a keyword in capitals, the first is the statement.
  const firsts = new Map(items.toReversed().map((one) => [one.marker, one]));
  const repeats = (one: Item) => firsts.get(one.marker) !== one && !/\b(?:must|shall)\b/i.test(plainText(one.item));
  const mentions = new Set(items.filter((one) => !demands.has(one) && (stated.has(one.marker) || repeats(one))));
  const mentioned = new Set([...mentions].map(({ marker }) => marker));
  const found = items.filter((one) => !mentions.has(one)).map(requirementOf);

  const hint = 'Write a list item that opens with a bold FR or NFR number in capitals: - **FR-001**: …';
  const repeat = 'It repeats a number and demands nothing, so it is read as a mention. If it is new, renumber it.';
  const sure = linesLike(lines, LIKE_MARKER, hint).map((one) =>
    mentioned.has(one.key) ? { ...one, hint: repeat, doubtful: true } : one,
  );
  const others = lines.filter(({ text }) => !LIKE_MARKER.test(text));
  return {
    found,
    forms: [{ pattern: /^(N?FR[._ -]?(?:[A-Z]+-)*\d[A-Za-z\d]*(?:\.\d+)*)/i, hint }],
    lookalikes: [
      ...sure,
      ...linesLike(others, LIKE_MENTION, hint, true),
      ...linesLike(others, LIKE_ITEM, hint, true),
      ...linesLike(others, OTHER_PREFIX, hint, true),
    ],
  };
};
