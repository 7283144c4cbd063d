import type { Heading, Parents, RootContent } from 'mdast';

/** `{#id}`, with the colon of kramdown and MkDocs, the other attributes of Pandoc, or the signs of Markdoc. */
const ATTRIBUTES = String.raw`\{[:%]?(?:[^{}]*\s)?(?:#|id=["']?)([^\s{}"'%]+)[^{}]*\}`;
/** After the words: those, Nextra's `[#id]`, or docsify's `:id=name`. Bikeshed repeats the heading's signs before it. */
const AT_END = new RegExp(String.raw`(?:\s#+\s)?(?:${ATTRIBUTES}|\[#(\p{L}[^\s\]]*)\]|(?<=\s):id=(\S+))$`, 'u');
const IN_COMMENT = /^<!--\s*\{?#([^\s{}]+)\}?\s*-->$/;
const LINE_BELOW = new RegExp(String.raw`^(?=\{:)${ATTRIBUTES}(?:\n|$)`);
/** MyST's `(id)=`. */
const LINE_ABOVE = /^\(([^\s()]+)\)=$/;

function takeFromEnd({ children }: Heading): string | undefined {
  const last = children.at(-1);
  const commented = last?.type === 'html' ? IN_COMMENT.exec(last.value)?.[1] : undefined;
  const match = last?.type === 'text' && /[}\]]$|:id=/.test(last.value) && AT_END.exec(last.value);
  if (!match) return commented;
  last.value = last.value.slice(0, match.index).trimEnd();
  return match[1] ?? match[2] ?? match[3];
}

/** Takes an ID from the paragraph next to a heading. A paragraph that held no more is left with no children. */
function takeFromLine(node: RootContent | undefined, pattern: RegExp): string | undefined {
  const first = node?.type === 'paragraph' ? node.children[0] : undefined;
  const match = first?.type === 'text' && pattern.exec(first.value);
  if (!match || node?.type !== 'paragraph') return undefined;
  first.value = first.value.slice(match[0].length);
  if (first.value === '') node.children.shift();
  return match[1];
}

/** Gives headings the IDs that their authors wrote, in the forms of the common site generators. */
export function readHeadingIds(parent: Parents): void {
  const blocks: RootContent[] = parent.children;
  const emptied = new Set<RootContent>();
  for (const [index, node] of blocks.entries()) {
    if (node.type !== 'heading') {
      if ('children' in node && node.type !== 'paragraph' && node.type !== 'table') readHeadingIds(node);
      continue;
    }
    const above = blocks[index - 1];
    const below = blocks[index + 1];
    const id = takeFromEnd(node) ?? takeFromLine(below, LINE_BELOW) ?? takeFromLine(above, LINE_ABOVE);
    if (id === undefined) continue;
    node.data = { ...node.data, hProperties: { id } };
    for (const line of [above, below]) if (line?.type === 'paragraph' && line.children.length === 0) emptied.add(line);
  }
  if (emptied.size > 0) parent.children = blocks.filter((node) => !emptied.has(node)) as typeof parent.children;
}
