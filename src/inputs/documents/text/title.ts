import type { Element, ElementContent, Nodes } from 'hast';
import { lowered, raised } from '../../../model/readable.ts';
import { collapse, element, isGenerated, plainText, text } from '../html/tree.ts';
import type { Marked } from '../marker.ts';
import { isStruck } from './marks.ts';

function shown(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (node.type !== 'element' || isGenerated(node)) return '';
  const words = node.children.map(shown).join('');
  if (!words.trim()) return words;
  if (node.tagName === 'sup') return raised(words);
  if (node.tagName === 'sub') return lowered(words);
  return isStruck(node) ? `~~${words}~~` : words;
}

/** Plain text in which 10⁶ is not 106. */
export const shownTitle = (node: Nodes): string => collapse(shown(node));

/** A copy with only those of its visible signs that lie between two counts. */
function slice(whole: Element, start: number, end: number): Element {
  let seen = 0;
  const isInside = (sign: string) => (/\s/.test(sign) ? seen > start && seen < end : ++seen > start && seen <= end);
  function copy(node: ElementContent): ElementContent[] {
    if (node.type === 'text') {
      const all = node.value.normalize('NFC');
      const value = all.split('').filter(isInside).join('');
      return [value === all ? { ...node } : text(value)];
    }
    if (node.type !== 'element' || isGenerated(node)) return [node];
    const children = node.children.flatMap(copy);
    return node.tagName === 'a' && !plainText({ ...node, children }) && plainText(node) ? [] : [{ ...node, children }];
  }
  return element('p', {}, whole.children.flatMap(copy));
}

/** The title with its markup, less what a convention read as the marker. */
export function titleWithMarkup({ title, heading, titleNode = heading }: Marked): Element | undefined {
  if (!title) return undefined;
  const isPlain = !titleNode || titleNode.children.every((child) => child.type === 'text' && !child.data);
  const visible = title.replace(/\s/g, '');
  const start = isPlain ? -1 : plainText(titleNode).replace(/\s/g, '').lastIndexOf(visible);
  return titleNode && start >= 0 ? slice(titleNode, start, start + visible.length) : element('p', {}, [text(title)]);
}
