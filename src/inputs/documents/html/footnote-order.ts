import type { Element, Root } from 'hast';
import type { Marked } from '../marker.ts';
import { elementsOf, isElement } from './tree.ts';

/** Starts the class that an AsciiDoc footnote shares with its markers. */
export const NOTE_CLASS = 'footnote-key-';

const keyOf = ({ properties: { className } }: Element) =>
  Array.isArray(className) ? className.find((name) => String(name).startsWith(NOTE_CLASS)) : undefined;

function relink(holder: Element, number: number, href: string, id?: string): void {
  const link = holder.children.find((child) => isElement(child, 'a'));
  if (!isElement(link)) return;
  link.properties = { href, id };
  for (const child of link.children) if (child.type === 'text' && /^\d+$/.test(child.value)) child.value = `${number}`;
}

/**
 * Asciidoctor counts the footnotes of titles apart from the rest, so several share a number. This notes their order while
 * the titles are still in the page. The function that it returns numbers them by it, and gives their anchors.
 * That is called after the text is read, so no hash depends on it.
 */
export function footnoteNumbering(tree: Root, marked: Marked[]): () => string[] {
  const titles = new Map(marked.map(({ element, titleNode }) => [element, titleNode]));
  const keyed = elementsOf(tree)
    .flatMap((placed) => {
      const title = titles.get(placed.node);
      return title ? elementsOf(title) : placed;
    })
    .filter(({ node }) => keyOf(node));
  const markers = keyed.filter(({ node }) => node.tagName === 'sup');
  const notes = keyed.filter(({ node }) => node.tagName === 'div');
  const keys = [...new Set([...markers, ...notes].map(({ node }) => keyOf(node)))];
  const numbers = new Map(keys.map((key, index) => [key, index + 1]));
  const numberOf = (node: Element) => numbers.get(keyOf(node)) ?? 0;

  return () => {
    if (notes.length === 0) return [];
    for (const { node } of elementsOf(tree)) {
      if (/^_footnote(ref|def)_\d+$/.test(String(node.properties.id))) node.properties.id = undefined;
    }
    const cited = new Set<number>();
    for (const { node } of markers) {
      const number = numberOf(node);
      relink(node, number, `#_footnotedef_${number}`, cited.has(number) ? undefined : `_footnoteref_${number}`);
      cited.add(number);
    }
    for (const { node } of notes) {
      node.properties.id = `_footnotedef_${numberOf(node)}`;
      relink(node, numberOf(node), `#_footnoteref_${numberOf(node)}`);
    }
    for (const list of new Set(notes.map(({ parent }) => parent))) {
      list.children.sort(
        (one, other) => (isElement(one) ? numberOf(one) : 0) - (isElement(other) ? numberOf(other) : 0),
      );
    }
    return [...numbers.values()].flatMap((number) => [`_footnotedef_${number}`, `_footnoteref_${number}`]);
  };
}
