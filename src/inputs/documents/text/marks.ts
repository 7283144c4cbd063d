import type { Element, ElementContent, Parents } from 'hast';
import { elementsOf, firstChild, hasClass, isElement, isGenerated, type Placed, text } from '../html/tree.ts';
import { ticket } from '../marker.ts';

/** Markup that changes what words mean, as the signs that stand around them in a requirement's text. */
export type Mark = readonly [open: string, close: string];

export const STRUCK: Mark = ['~~', '~~'];

/** The class of a cross-reference whose label comes from its target. No spec can guess it. */
export const GENERATED_LABEL = `label-${ticket(0)}`;

export function markOf(node: Element): Mark | undefined {
  if (node.tagName === 'sup') return ['^{', '}'];
  if (node.tagName === 'sub') return ['_{', '}'];
  return undefined;
}

export const isStruck = (node: Element): boolean =>
  node.tagName === 'del' || node.tagName === 's' || node.tagName === 'strike' || hasClass(node, 'line-through');

/** The elements that lie in struck ones, as a whole requirement may. */
export const withinStruck = (elements: Placed[]): Set<Element> =>
  new Set(
    elements.filter(({ node }) => isStruck(node)).flatMap(({ node }) => elementsOf(node).map((inner) => inner.node)),
  );

export function boxOf(node: Element): string | undefined {
  if (node.tagName !== 'input' && !hasClass(node, 'task-box')) return undefined;
  return node.properties.checked || hasClass(node, 'checked') ? '[x] ' : '[ ] ';
}

/** Asciidoctor also lays out admonitions and some lists as tables. */
export const isLayout = (parent: Parents): boolean =>
  parent.type === 'element' && ['admonitionblock', 'hdlist', 'colist'].some((name) => hasClass(parent, name));

export const isFootnotes = (node: Element): boolean =>
  node.properties.id === 'footnotes' || hasClass(node, 'footnotes');

/** The anchor of the footnote that an element cites. */
export function citedBy(node: Element): string | undefined {
  const link = node.tagName === 'sup' ? node.children.find((child) => isElement(child, 'a')) : undefined;
  return isElement(link) && (isGenerated(node) || isGenerated(link))
    ? String(link.properties.href).slice(1)
    : undefined;
}

/** Asciidoctor opens a footnote with its number and a stop. */
function withoutNumber(note: Element): ElementContent[] {
  const [after, ...rest] = note.children.slice(note.children.indexOf(firstChild(note) as Element) + 1);
  return after?.type === 'text' ? [text(after.value.slice(1)), ...rest] : note.children;
}

/** A page's footnotes by their anchors. */
export function footnotesOf(tree: Parents): Map<string, Element> {
  const notes = tree.children.flatMap((node) => (isElement(node) && isFootnotes(node) ? elementsOf(node) : []));
  return new Map(
    notes.flatMap(({ node }) => {
      const { id } = node.properties;
      return id ? [[String(id), hasClass(node, 'footnote') ? { ...node, children: withoutNumber(node) } : node]] : [];
    }),
  );
}
