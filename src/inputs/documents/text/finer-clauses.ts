import type { Block } from './blocks.ts';
import { type Clause, clauseAt, proseOf } from './clauses.ts';
import { sentencesOf } from './sentences.ts';

/** Where a new demand is likeliest to start, the surest first. */
const JOINTS = [/;\s+/g, /,\s+(?=(?:and|or|but|while|whereas)\s)/g, /\s(?=(?:and|or|but)\s)/g, /[,:]\s+|[，；、]/g];

function jointIn(between: string): number {
  for (const joint of JOINTS) {
    const last = [...between.matchAll(joint)].at(-1);
    if (last) return last.index + last[0].length;
  }
  return between.length;
}

/** A clause for each keyword of a sentence. */
export function splitAtKeywords(clause: Clause, keyword: RegExp): Clause[] {
  const { block, start, end } = clause;
  if (clause.text.split(keyword).length <= 2) return [clause];
  const prose = proseOf(block).slice(start, end);
  const found = [...prose.matchAll(new RegExp(keyword, 'gu'))];
  const cuts = found.map(({ index }, position) => {
    const previous = found[position - 1];
    const from = previous ? previous.index + previous[0].length : 0;
    return previous ? from + jointIn(prose.slice(from, index)) : 0;
  });
  if (cuts.length < 2) return [clause];
  return cuts.map((cut, position) =>
    clauseAt(block, { start: start + cut, end: start + prose.slice(0, cuts[position + 1]).trimEnd().length }),
  );
}

/** For a requirement without a keyword. A heading says nothing of its own, nor does a cell with a number or a tick. */
export const everySentence = (blocks: Block[]): Clause[] =>
  blocks
    .filter(({ verbatim, heading }) => !verbatim && !heading)
    .flatMap((block) => sentencesOf(proseOf(block)).map((range) => clauseAt(block, range)))
    .filter(({ text }) => /\p{L}{2}/u.test(text));

/**
 * For `clauses="all"`, as on a control of a catalogue: every sentence, with a keyword or not.
 * One that introduces a list gives way to its items, and a label such as "b." stays with its sentence.
 */
export function allClauses(blocks: Block[]): Clause[] {
  const seenLists = new Set<Block['list']>();
  return blocks.flatMap((block, position) => {
    seenLists.add(block.list);
    if (block.verbatim || block.heading) return [];
    const prose = proseOf(block);
    const ranges = sentencesOf(prose);
    const [label, first] = ranges;
    if (block.opensItem && label && first && !/\s/.test(prose.slice(label.start, label.end))) {
      ranges.splice(0, 2, { start: label.start, end: first.end });
    }
    const list = blocks[position + 1]?.list;
    const opensList = list && !seenLists.has(list);
    if (opensList && /[:：]\s*$/.test(prose)) ranges.pop();
    // An item may be a bare value, such as "12 V". Before a list of its own, that is only its label.
    const saysSomething = block.opensItem && !opensList ? /[\p{L}\p{N}]/u : /\p{L}{2}/u;
    return ranges.map((range) => clauseAt(block, range)).filter(({ text }) => saysSomething.test(text));
  });
}
