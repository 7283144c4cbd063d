import type { Element, ElementContent } from 'hast';
import { firstChild, hasClass, headingDepth, isElement, type Placed, plainText, remove, wrap } from '../html/tree.ts';
import { isFootnotes } from '../text/marks.ts';
import type { Marked } from '../marker.ts';

export type Shape = Pick<Marked, 'element' | 'heading' | 'title' | 'titleNode'>;

/** The depth of the heading that a node is, or that opens it. */
function sectionDepth(node: ElementContent): number {
  if (node.type !== 'element') return 0;
  // Footnotes come last, and belong to the whole page.
  if (isFootnotes(node)) return 1;
  const opening = isElement(node, 'div', 'section') ? firstChild(node) : undefined;
  return opening ? sectionDepth(opening) : headingDepth(node);
}

export const opensSection = (node: ElementContent): boolean => sectionDepth(node) > 0;

/** A heading with all that follows, up to the next heading of its level or above. */
export function sectionShape(placed: Placed): Shape {
  const depth = headingDepth(placed.node);
  const element = wrap(placed, 'section', (sibling) => (sectionDepth(sibling) || 7) <= depth);
  return { element, heading: placed.node, title: plainText(placed.node) };
}

/** Takes an AsciiDoc block's title out of it, since the requirement's header shows that. */
export function takeBlockTitle(block: Element): Pick<Marked, 'title' | 'titleNode'> {
  const title = block.children.find((child) => isElement(child, 'div', 'caption') && hasClass(child, 'title'));
  if (title?.type !== 'element') return { title: '' };
  remove({ node: title, parent: block });
  return { title: plainText(title), titleNode: title };
}
