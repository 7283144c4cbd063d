import type { Nodes, Parents } from 'mdast';
import { ALLOWED_TAGS } from '../html/sanitise.ts';

const TAG = /^<(\/?)([a-z][\w-]*)/i;
export const HOLDS_BLOCKS = new Set([
  'root',
  'blockquote',
  'callout',
  'listItem',
  'containerDirective',
  'footnoteDefinition',
]);
/** These mean something with no partner. */
const STANDS_ALONE = /^<\/?(?:br|hr|wbr|p|li)\b|^<(?:a|img|input|span|source)\s/i;
/** Known to browsers, so that a pair of them is markup, and goes to the sanitiser. */
const OTHER_TAGS = 'audio big button center font form iframe object picture script style svg video'.split(' ');

function keepInLine({ children }: Parents): void {
  const indexOf = (tag: RegExp) => children.findIndex((node) => node.type === 'html' && tag.test(node.value));
  const [drawn, ended] = [
    indexOf(/^<svg\b/i),
    children.findLastIndex((node) => node.type === 'html' && /^<\/svg/i.test(node.value)),
  ];
  const tags = children.flatMap((node, index) => {
    if (drawn >= 0 && index > drawn && index < ended) return [];
    const [, closes, name] = (node.type === 'html' && !STANDS_ALONE.test(node.value) && TAG.exec(node.value)) || [];
    return node.type === 'html' && name ? { node, closes, name: name.toLowerCase() } : [];
  });
  const strays = new Set<Nodes>(tags.map(({ node }) => node));
  const open = new Map<string, Nodes[]>();
  for (const { node, closes, name } of tags) {
    if (!ALLOWED_TAGS.includes(name) && !OTHER_TAGS.includes(name)) continue;
    const waiting = open.get(name) ?? [];
    open.set(name, waiting);
    const partner = closes ? waiting.pop() : void waiting.push(node);
    if (partner) strays.delete(partner);
    if (partner || (closes && STANDS_ALONE.test(`<${name} `))) strays.delete(node);
  }
  for (const node of strays) node.type = 'text';
}

/** In a sentence, `<file>` or a lone `<script>` is a word. As markup it would vanish, and might take the rest along. */
export function keepStrayTags(parent: Parents): void {
  if (!HOLDS_BLOCKS.has(parent.type)) keepInLine(parent);
  for (const child of parent.children) if ('children' in child) keepStrayTags(child);
}
