import type { Element, Parents } from 'hast';
import { highlightCode } from '../../../platform/highlight/code.ts';
import type { Slots } from './slots.ts';
import { isElement, type Placed } from './tree.ts';

/** The language that a code block names. */
export const languageOf = (node: Element, parent: Parents): string | undefined =>
  node.tagName === 'code' && isElement(parent, 'pre')
    ? /\blanguage-([a-z][\w+-]*)/i.exec(String(node.properties.className))?.[1]?.toLowerCase()
    : undefined;

export async function highlight(elements: Placed[], slots: Slots): Promise<void> {
  for (const { node, parent } of elements) {
    const language = languageOf(node, parent);
    if (!language) continue;
    for (const child of node.children) {
      if (child.type !== 'text' || child.value.includes('\0')) continue;
      const html = await highlightCode(child.value, language);
      if (html !== undefined) child.value = slots.hold(html);
    }
  }
}
