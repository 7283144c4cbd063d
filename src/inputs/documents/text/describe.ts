import { sha256 } from '../../../platform/project-files.ts';
import type { DraftRequirement } from '../draft.ts';
import { collapse, element, text } from '../html/tree.ts';
import { fieldsOf } from '../marker-attributes.ts';
import type { Marked } from '../marker.ts';
import type { Element } from 'hast';
import { type Block, contentOf, flatText, type BlockOrFrame } from './blocks.ts';
import { type Clause, clauseAt, clausesOf, holds, piecesOf } from './clauses.ts';
import { allClauses, everySentence, splitAtKeywords } from './finer-clauses.ts';
import { hasMarks, isBlock, partsOfRow, type Surroundings, TextWriter } from './kept-text.ts';
import type { ClauseRules } from './keywords.ts';
import { shownTitle } from './title.ts';

function clausesBy(
  split: ClauseRules['split'],
  keyword: RegExp,
  found: Clause[],
  body: Block[],
  title: Block[],
): Clause[] {
  if (!split) return found;
  const titled = holds(title, keyword)
    ? title.map((block) => clauseAt(block, { start: 0, end: block.text.length }))
    : [];
  const all = [...titled, ...found];
  if (all.length === 0) return everySentence(body);
  return split === 'keyword' ? all.flatMap((clause) => splitAtKeywords(clause, keyword)) : all;
}

const citesFootnote = ({ pieces }: Block) => pieces.some(({ kind }) => kind === 'footnote');

function levelOf(blocks: Block[], { levels }: ClauseRules): Pick<DraftRequirement, 'level'> {
  const level = (['must', 'should', 'may'] as const).find((name) => holds(blocks, levels[name]));
  return level && level !== 'must' ? { level } : {};
}

/** Reads one requirement. `title` is its title with markup, which its heading no longer holds. */
export function describe(
  mark: Marked,
  title: Element | undefined,
  page: Surroundings,
  rules: ClauseRules,
): { found: Omit<DraftRequirement, 'section'>; clauses: Clause[] } {
  const { id, marker, at, element: whole } = mark;
  const body = contentOf(whole, page.apart, { struck: page.struck.has(whole) });
  const head = contentOf(title ?? element('p', {}, []), page.apart);
  let { blocks, parts } = body;
  let flat = flatText(blocks);
  let firstLine: BlockOrFrame[] | undefined;
  if (whole.tagName === 'tr') parts = partsOfRow(whole, parts, mark.heading);
  if (blocks.length > 0)
    firstLine = holds(head.blocks, rules.anyKeyword) || head.blocks.some(citesFootnote) ? head.parts : undefined;
  else {
    // A heading with nothing under it is its own statement.
    ({ blocks, parts } = hasMarks(head.parts) ? head : contentOf(element('p', {}, [text(mark.title)]), page.apart));
    flat = collapse(mark.written ?? mark.title);
  }
  const titleBlocks = firstLine ? head.blocks : [];

  const writer = new TextWriter(page, [...(firstLine ?? []), ...parts]);
  const write = (clause: Clause) => writer.line(piecesOf(clause));
  const isAll = mark.attributes.clauses === 'all';
  const split = isAll ? 'keyword' : rules.split;
  const sentences = isAll ? allClauses(blocks) : clausesOf(blocks, rules.keyword);
  const clauses = clausesBy(split, rules.keyword, sentences, blocks, titleBlocks);
  const finer = split === 'keyword' ? clauses : clausesBy('keyword', rules.keyword, sentences, blocks, titleBlocks);
  const isPlain = blocks === body.blocks && !firstLine && !writer.marked && parts.every(isBlock);
  const words = isPlain ? flat : writer.whole(parts, firstLine);
  const links = [...head.links, ...body.links];
  const found = {
    id,
    title: title ? shownTitle(title) : '',
    file: at.file,
    line: at.line,
    hash: sha256(words),
    text: words,
    clauses: clauses.map(words === flat ? (clause) => clause.text : write),
    ...(marker !== undefined && { marker }),
    ...(mark.byClause && { byClause: mark.byClause }),
    ...fieldsOf(mark.attributes),
    ...levelOf([...blocks, ...titleBlocks], rules),
    ...(words !== flat && { flat: { hash: sha256(flat), text: flat, clauses: clauses.map((clause) => clause.text) } }),
    ...(links.length > 0 && { links }),
    ...(finer.length !== clauses.length && { finerClauses: finer.map(write) }),
  };
  return { found, clauses };
}
