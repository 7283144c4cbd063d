import type { Nodes, Root, RootContent } from 'mdast';
import type { Parse } from './parser.ts';

/** At the end of each list or quote the parser copies all it has read, so one long text takes quadratic time. */
const PART_LENGTH = 30_000;
const LIKELY_BLOCK = /(?<=\n\n)(?:#|:::|\p{L}).*/gu;

interface SourceSlice {
  /** Ends with the first line of the next part. */
  text: string;
  start: number;
  end: number;
  nodes: RootContent[];
}

const lineCount = (text: string) => text.split('\n').length - 1;
const startOf = (node: Nodes | undefined) => node?.position?.start.offset ?? 0;

/** A part ends only where the parser, given one line more, opens a block at the top level. */
function partFrom(source: string, start: number, parse: Parse, shortest: number): SourceSlice {
  for (let length = shortest; ; length *= 2) {
    LIKELY_BLOCK.lastIndex = start + length;
    const next = LIKELY_BLOCK.exec(source);
    const end = next?.index ?? source.length;
    const text = source.slice(start, end) + (next?.[0] ?? '');
    const nodes = parse(text, start).children;
    if (!next || startOf(nodes.at(-1)) === end - start) return { text, start, end, nodes };
  }
}

function definitionsIn(node: Nodes): string[] {
  if (node.type === 'definition') return [node.identifier];
  const inner = 'children' in node && node.type !== 'paragraph' ? node.children.flatMap(definitionsIn) : [];
  return node.type === 'footnoteDefinition' ? [`^${node.identifier}`, ...inner] : inner;
}

function shift(node: Nodes, lines: number, offset: number): void {
  for (const point of node.position ? [node.position.start, node.position.end] : []) {
    point.line += lines;
    point.offset = (point.offset ?? 0) + offset;
  }
  if ('children' in node) for (const child of node.children) shift(child, lines, offset);
}

/** Gives the tree that one call of the parser would. */
export function parseInParts(source: string, parse: Parse, partLength = PART_LENGTH): Root {
  if (source.length <= partLength) return parse(source, 0);
  const parts: SourceSlice[] = [];
  for (let start = 0; start < source.length; start = parts.at(-1)?.end ?? 0) {
    parts.push(partFrom(source, start, parse, partLength));
  }
  const labels = [...new Set(parts.flatMap(({ nodes }) => nodes.flatMap(definitionsIn)))];

  let linesBefore = 0;
  const children = parts.flatMap(({ text, start, end, nodes }) => {
    // A reference is one only if its label is defined, which may be in another part.
    const folded = text.toLowerCase().toUpperCase().toLowerCase();
    const used = labels.filter((label) => folded.includes(label.split(' ')[0] ?? ''));
    const stubs = used.length > 0 ? `${used.map((label) => `[${label}]: x\n\n`).join('')}***\n` : '';
    const own = (stubs ? parse(stubs + text, start - stubs.length).children : nodes).filter(
      (node) => startOf(node) >= stubs.length && startOf(node) < stubs.length + end - start,
    );
    const lines = linesBefore - lineCount(stubs);
    for (const node of own) shift(node, lines, start - stubs.length);
    linesBefore += lineCount(source.slice(start, end));
    return own;
  });
  return { type: 'root', children };
}
