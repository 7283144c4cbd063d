import type { Element, ElementContent, Nodes, Parents, Root } from 'hast';
import { formulaOf } from '../html/maths.ts';
import { element, elementsOf, firstChild, hasClass, isBlank, isElement, isInline, textOf } from '../html/tree.ts';
import { contentOf } from '../text/blocks.ts';
import { isBlock } from '../text/kept-text.ts';
import type { Marked } from '../marker.ts';

/** "It MUST:" says nothing without what it introduces. */
export const INTRODUCES = /(?:[:：]|\b(?:MUST|SHALL)(?: NOT)?)\s*$/;

const ASCIIDOC_BLOCKS = ['ulist', 'olist', 'dlist', 'hdlist', 'qlist', 'listingblock', 'literalblock', 'stemblock'];

export function canBeIntroduced(node: Element): boolean {
  if (['ul', 'ol', 'dl', 'pre', 'table'].includes(node.tagName)) return true;
  const first = firstChild(node);
  if (node.tagName === 'p') return isElement(first) && formulaOf(first)?.display === true;
  return ASCIIDOC_BLOCKS.some((name) => hasClass(node, name));
}

const showsNothing = (node: Nodes) =>
  isBlank(node) ||
  (isElement(node, 'a', 'span', 'p', 'br') &&
    !textOf(node).trim() &&
    !elementsOf(node).some((one) => isElement(one.node, 'img')));

function endsInColon(whole: Element, apart: ReadonlySet<Element>): boolean {
  const inner = elementsOf(whole).filter(({ node }) => apart.has(node) && !isInline(node));
  // The colon may introduce requirements inside this one.
  if (inner.some(({ node }) => textOf(whole).trimEnd().endsWith(textOf(node).trimEnd()))) return false;
  const last = contentOf(whole, apart).parts.at(-1);
  return last !== undefined && isBlock(last) && INTRODUCES.test(last.text);
}

type Family = Map<Nodes, Parents>;

/** What a reader meets next, also past the end of a paragraph, a quote or a list. A cell has nothing after it. */
function nextAfter(node: Element, parents: Family): ElementContent | undefined {
  const parent = parents.get(node);
  if (!parent || isElement(node, 'td', 'th', 'tr')) return undefined;
  const siblings = parent.children as ElementContent[];
  for (let index = siblings.indexOf(node) + 1, next; (next = siblings[index]); index++) {
    if (!showsNothing(next)) return next;
  }
  return isElement(parent) ? nextAfter(parent, parents) : undefined;
}

/** A span cannot hold a list, so it leaves the end of its paragraph and becomes a block. */
function makeBlock(span: Element, parents: Family): void {
  let top = span;
  for (let outer; isElement((outer = parents.get(top))) && (isInline(outer) || outer.tagName === 'p');) top = outer;
  const own = parents.get(span) as Parents;
  const holder = parents.get(top) as Parents;
  if (top !== span) {
    own.children.splice(own.children.indexOf(span), 1);
    holder.children.splice(holder.children.indexOf(top) + 1, 0, span);
    parents.set(span, holder);
    if (showsNothing(top) && elementsOf(top).length === 0) holder.children.splice(holder.children.indexOf(top), 1);
  }
  span.tagName = 'div';
  span.children = [element('p', {}, span.children)];
}

/** Gives each requirement that ends in a colon the list, table or code after it, whatever marks it. */
export function takeIntroduced(tree: Root, marked: Marked[]): void {
  const apart = new Set(marked.map((mark) => mark.element));
  let parents: Family | undefined;
  // Backwards, so that of two that end together the inner one takes it.
  for (const mark of marked.toReversed()) {
    const whole = mark.element;
    while (/[:：TL]\s*$/.test(textOf(whole)) && endsInColon(whole, apart)) {
      parents ??= new Map(elementsOf(tree).map(({ node, parent }) => [node, parent]));
      const next = nextAfter(whole, parents);
      if (!isElement(next) || apart.has(next) || !canBeIntroduced(next)) break;
      const from = parents.get(next) as Parents;
      from.children.splice(from.children.indexOf(next), 1);
      if (isInline(whole)) makeBlock(whole, parents);
      whole.children.push(next);
      parents.set(next, whole);
      mark.introduced = [...(mark.introduced ?? []), next];
    }
  }
}
