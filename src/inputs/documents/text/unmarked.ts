import type { SourceLine } from '../draft.ts';
import { fold } from '../markers/marker.ts';
import type { Block } from './blocks.ts';
import { type Clause, clausesOf, piecesIn } from './clauses.ts';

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
  return ({ text }) => {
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

/** The clauses that belong to no requirement. */
export function unmarkedClauses(blocks: Block[], keyword: RegExp, file: string, lines: SourceLine[]): SourceLine[] {
  let find: ReturnType<typeof lineFinder> | undefined;
  return clausesOf(blocks, keyword)
    .filter((clause) => {
      const parts = [...piecesIn(clause)];
      const outside = parts.map(({ piece, start, end }) => (piece.nested ? ' ' : piece.text.slice(start, end)));
      return !parts.some(({ piece }) => piece.nested) || keyword.test(outside.join(''));
    })
    .map((clause) => {
      const line = parsedLine(clause);
      const at = line ? { file, line } : ((find ??= lineFinder(lines, keyword))(clause) ?? { file, line: 1 });
      return { file: at.file, line: at.line, text: clause.text };
    });
}
