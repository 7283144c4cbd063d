import type { Element } from 'hast';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { DraftRequirement } from '../draft.ts';
import { elementsOf, hasClass, isElement } from '../html/tree.ts';

const isStruck = (node: Element): boolean => isElement(node, 'del', 's') || hasClass(node, 'line-through');

const holdsStruck = (node: Element, apart: ReadonlySet<Element>): boolean =>
  isStruck(node) || node.children.some((child) => isElement(child) && !apart.has(child) && holdsStruck(child, apart));

/** Where the text that counts is not the text that a reader would take the requirement to have. */
export function textFaults(found: DraftRequirement, body: Element, apart: ReadonlySet<Element>): Diagnostic[] {
  const { id, text, marker } = found;
  if (!text)
    return [warning('empty-requirement', `"${id}" has no text.`, 'Put its text right after the marker.', found)];
  const faults: Diagnostic[] = [];
  // A convention's extent is not the author's to choose, and what follows may be requirements inside this one.
  if (marker === undefined && text.endsWith(':') && !elementsOf(body).some(({ node }) => apart.has(node))) {
    const hint = 'Put both in one block: between -- lines in AsciiDoc, in a quote or :::requirement in Markdown.';
    faults.push(warning('cut-requirement', `"${id}" ends at a colon, so what follows is no part of it.`, hint, found));
  }
  if (holdsStruck(body, apart)) {
    const message = `"${id}" has words that are struck through, and they still count as its text.`;
    const hint =
      'If they no longer hold, delete them, so that the gate sees it. If they show markup, write them as code.';
    faults.push(warning('struck-text', message, hint, found));
  }
  return faults;
}
