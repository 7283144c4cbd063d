import type { Element, ElementContent, Nodes, Parents, Properties, Text } from 'hast';

export const element = (tagName: string, properties: Properties, children: ElementContent[]): Element => ({
  type: 'element',
  tagName,
  properties,
  children,
});

export const text = (value: string): Text => ({ type: 'text', value });

export const isElement = (node: Nodes | undefined, ...tags: string[]): node is Element & { type: 'element' } =>
  node?.type === 'element' && (tags.length === 0 || tags.includes(node.tagName));

export const hasClass = ({ properties: { className } }: Element, name: string): boolean =>
  Array.isArray(className) && className.includes(name);

const HEADINGS = new Map([1, 2, 3, 4, 5, 6].map((depth) => [`h${depth}`, depth]));

/** 0 for anything but a heading. */
export const headingDepth = (node: Nodes | undefined): number =>
  (node?.type === 'element' && HEADINGS.get(node.tagName)) || 0;

export const isBlank = (node: Nodes): boolean => node.type === 'text' && node.value.trim() === '';

export const firstChild = (parent: Element): ElementContent | undefined =>
  parent.children.find((child) => !isBlank(child));

/** Numbers and labels that a renderer adds. They change when text moves, so they are no part of it. */
export const isGenerated = (node: Element): boolean =>
  hasClass(node, 'generated') ||
  (node.tagName === 'td' && hasClass(node, 'icon')) ||
  (node.tagName === 'sup' && (hasClass(node, 'footnote') || hasClass(node, 'footnoteref'))) ||
  'dataFootnoteRef' in node.properties ||
  'dataFootnoteBackref' in node.properties;

/** The words of a tree. An element for which `standIn` gives a text counts as that text. */
export function wordsIn(node: Nodes, standIn: (node: Element) => string | false): string {
  if (node.type === 'text') return node.value;
  const other = node.type === 'element' && standIn(node);
  if (other !== false) return other;
  let words = '';
  if ('children' in node) for (const child of node.children) words += wordsIn(child, standIn);
  return words;
}

export const textOf = (node: Nodes): string => wordsIn(node, (inner) => isGenerated(inner) && '');

export const collapse = (words: string): string =>
  (/[^ -~]| {2}/.test(words) ? words.normalize('NFC').replace(/\s{2,}|[^\S ]/g, ' ') : words).trim();

export const plainText = (node: Nodes): string => collapse(textOf(node));

export interface Placed {
  node: Element;
  parent: Parents;
}

/** Every element under `parent`, in document order. */
export function elementsOf(parent: Parents, found: Placed[] = []): Placed[] {
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    found.push({ node, parent });
    elementsOf(node, found);
  }
  return found;
}

export function remove({ node, parent }: Placed): void {
  parent.children.splice(parent.children.indexOf(node), 1);
}

/** The siblings from `start` up to one that `ends`. */
export function runFrom<Node>(siblings: Node[], start: number, ends: (sibling: Node) => boolean): Node[] {
  let end = start;
  for (let next; (next = siblings[end]) && !ends(next);) end++;
  return siblings.slice(start, end);
}

/** Puts `node`, and its next siblings up to one that `ends`, into a new element. */
export function wrap(
  { node, parent }: Placed,
  tagName: string,
  ends: (sibling: ElementContent) => boolean = () => true,
): Element {
  const siblings = parent.children as ElementContent[];
  const start = siblings.indexOf(node);
  const wrapper = element(tagName, {}, [node, ...runFrom(siblings, start + 1, ends)]);
  siblings.splice(start, wrapper.children.length, wrapper);
  return wrapper;
}

export const INLINE_TAGS = new Set(
  'a abbr b br cite code del em i img input ins kbd mark q rp rt ruby s samp small span strike strong sub sup tt u var wbr'.split(
    ' ',
  ),
);

export const isInline = (node: Element): boolean => INLINE_TAGS.has(node.tagName);

export const childrenOf = ({ children }: Element, ...tags: string[]): Element[] =>
  children.filter((child) => isElement(child, ...tags));

export const rowsOf = (table: Element): Element[] =>
  childrenOf(table, 'thead', 'tbody', 'tfoot').flatMap((part) => childrenOf(part, 'tr'));
