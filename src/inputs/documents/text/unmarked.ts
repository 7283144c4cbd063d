import type { SourceLine } from '../draft.ts';
import { collapse } from '../html/tree.ts';
import { fold } from '../marker.ts';
import { type Block, shownText } from './blocks.ts';
import { type Clause, clausesOf, piecesIn, piecesOf } from './clauses.ts';
import { STRUCK } from './marks.ts';

function parsedLine(clause: Clause): number | undefined {
  const [first] = piecesIn(clause);
  const line = first?.piece.node.position?.start.line;
  return first && line && line + first.piece.text.slice(0, first.start).split('\n').length - 1;
}

/** Finds clauses in the source by their words, for a parser that gives no positions. They come in order. */
function lineFinder(lines: SourceLine[], keyword: RegExp): (clause: Clause) => SourceLine | undefined {
  const stretches = lines.flatMap((at) =>
    at.text
      .split(/[.!?]\s|[|{}[\]<>]|::/)
      .filter((stretch) => keyword.test(stretch))
      .map((stretch) => ({ at, words: fold(stretch) })),
  );
  let next = 0;
  return (clause) => {
    const text = shownWords(clause);
    const words = fold(text);
    for (let index = next; index < stretches.length; index++) {
      const stretch = stretches[index];
      if (!stretch || !words.includes(stretch.words)) continue;
      next = index + 1;
      return stretch.at;
    }
    // An item of a list has no keyword of its own.
    return stretches[keyword.test(text) ? next : Math.max(0, next - 1)]?.at;
  };
}

/** As a reader sees it: a link gives its words, not its target. */
const shownWords = (clause: Clause): string => collapse(piecesOf(clause).map(shownText).join(''));

/** The clauses of these blocks, but for those whose keywords lie in inline requirements. */
export const clausesOutside = (blocks: Block[], keyword: RegExp): Clause[] =>
  clausesOf(blocks, keyword).filter((clause) => {
    const pieces = piecesOf(clause);
    const outside = pieces.map(({ nested, text }) => (nested ? ' ' : text));
    return !pieces.some(({ nested }) => nested) || keyword.test(outside.join(''));
  });

/** A demand whose keywords are all struck through no longer holds. */
function isStruckOut(clause: Clause, keyword: RegExp): boolean {
  const demanding = piecesOf(clause).filter(({ text }) => keyword.test(text));
  return demanding.length > 0 && demanding.every(({ marks }) => marks.includes(STRUCK));
}

/** The clauses that belong to no requirement. */
export function unmarkedClauses(blocks: Block[], keyword: RegExp, file: string, lines: SourceLine[]): SourceLine[] {
  let find: ReturnType<typeof lineFinder> | undefined;
  return clausesOutside(blocks, keyword)
    .filter((clause) => !isStruckOut(clause, keyword))
    .map((clause) => {
      const line = parsedLine(clause);
      const at = line ? { file, line } : ((find ??= lineFinder(lines, keyword))(clause) ?? { file, line: 1 });
      return { file: at.file, line: at.line, text: shownWords(clause) };
    });
}
