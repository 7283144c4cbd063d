import type { Element } from 'hast';
import { collapse } from '../html/tree.ts';
import { type Block, type Piece, shownText } from './blocks.ts';
import { type Range, sentencesOf } from './sentences.ts';

const ONLY_KEYWORD = /^(?:MUST|SHALL|REQUIRED)(?: NOT)?$/;
const INTRODUCES_LIST = /(?:[:：]|\b(?:MUST|SHALL)(?:\s+NOT)?)$/;

export interface Clause extends Range {
  block: Block;
  /** Without any mark. */
  text: string;
}

function masked({ kind, text }: Piece): string {
  if (kind === 'maths') return text.replace(/[.!?]/g, 'X');
  return kind === 'prose' || kind === 'box' || ONLY_KEYWORD.test(text) ? text : 'X'.repeat(text.length);
}

/** Code and references become capitals of the same length, in which no stop or keyword is seen. */
export const proseOf = (block: Block): string => (block.prose ??= block.pieces.map(masked).join(''));

const isLinkWith = (piece: Piece, keyword: RegExp) => piece.kind === 'reference' && keyword.test(shownText(piece));

/** Whether a reader would see the keyword outside code. */
export const holds = (blocks: Block[], keyword: RegExp): boolean =>
  blocks.some(
    (block) =>
      !block.verbatim && (keyword.test(proseOf(block)) || block.pieces.some((piece) => isLinkWith(piece, keyword))),
  );

export const clauseAt = (block: Block, range: Range): Clause => ({
  block,
  ...range,
  text: collapse(block.text.slice(range.start, range.end)),
});

/** The pieces of a clause, each cut to the part that is inside. */
export const piecesOf = (clause: Omit<Clause, 'text'>): Piece[] =>
  [...piecesIn(clause)].map(({ piece, start, end }) => ({ ...piece, text: piece.text.slice(start, end) }));

/** Each piece that a range touches, with the part of its text that is inside. */
export function* piecesIn({ block, start, end }: Omit<Clause, 'text'>): Generator<Range & { piece: Piece }> {
  let offset = 0;
  for (const piece of block.pieces) {
    const { length } = piece.text;
    if (offset >= end) return;
    if (offset + length > start)
      yield { piece, start: Math.max(0, start - offset), end: Math.min(length, end - offset) };
    offset += length;
  }
}

/** Sentences with a keyword. One that introduces a list gives way to the items of that list. */
export function clausesOf(blocks: Block[], keyword: RegExp): Clause[] {
  const clauses: Clause[] = [];
  const seenLists = new Set<Element | undefined>();
  const normativeLists = new Set<Element | undefined>();

  for (const [position, block] of blocks.entries()) {
    seenLists.add(block.list);
    if (block.verbatim) continue;
    const isItem = block.opensItem && normativeLists.has(block.list);
    const prose = proseOf(block);
    const linked = block.pieces.some((piece) => isLinkWith(piece, keyword));
    const isNormative = (range: Range) =>
      keyword.test(prose.slice(range.start, range.end)) ||
      (linked && [...piecesIn({ block, ...range })].some(({ piece }) => isLinkWith(piece, keyword)));

    const ranges: Range[] = [];
    for (const sentence of isItem || linked || keyword.test(prose) ? sentencesOf(prose) : []) {
      const previous = ranges.at(-1);
      if (isNormative(sentence) || (isItem && !previous)) ranges.push(sentence);
      else if (isItem && previous) previous.end = sentence.end;
    }

    const next = blocks[position + 1];
    if (next?.list && !next.verbatim && !seenLists.has(next.list)) {
      const last = ranges.at(-1);
      const leadIn = last?.end === prose.trimEnd().length ? prose.slice(last.start, last.end) : '';
      const introduces = INTRODUCES_LIST.test(leadIn);
      if (introduces || isItem) normativeLists.add(next.list);
      // With a second keyword it demands something of its own.
      if (introduces && leadIn.split(keyword).length <= 2) ranges.pop();
    }
    for (const range of ranges) clauses.push(clauseAt(block, range));
  }
  return clauses;
}
