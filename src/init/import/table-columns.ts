import { readSource } from '../../inputs/documents/source.ts';
import type { ConventionSetting } from '../../model/config.ts';
import { memoize } from '../../model/memoize.ts';
import type { Candidate } from '../detect/candidates.ts';

const LEVEL = /^(?:level|priority|tier)$/i;
const RULE = /^\s*\|?\s*:?-+:?\s*\|[-:|\s]*$/;

const cellsOf = (row: string) =>
  row
    .trim()
    .replace(/^\||\|$/g, '')
    .split('|')
    .map((cell) => cell.replace(/^[\s*_]+|[\s*_]+$/g, ''));

/** Where every Markdown table of requirements has just an ID, a text and a level, the level becomes a tag. */
export function withColumns(root: string, { conventions, found }: Candidate): ConventionSetting[] {
  if (conventions.join() !== 'table') return conventions;
  const linesOf = memoize((file: string) => readSource({ root }, file).text?.split('\n') ?? []);
  const headers = new Set(
    found.map(({ file, line }) => {
      const above = linesOf(file).slice(0, line);
      return cellsOf(above[above.findLastIndex((row) => RULE.test(row)) - 1] ?? '')
        .slice(1)
        .join('|');
    }),
  );
  const columns = headers.size === 1 ? [...headers].join().split('|') : [];
  const [text, level] = [columns.find((name) => !LEVEL.test(name)), columns.find((name) => LEVEL.test(name))];
  return columns.length === 2 && text && level ? [{ table: { text, tags: [level] } }] : conventions;
}
