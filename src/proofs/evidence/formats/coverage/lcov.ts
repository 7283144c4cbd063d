import { lcovParser } from '@friedemannsommer/lcov-parser/sync';
import { LIMITS } from '../../limits.ts';
import type { CoverageRecord } from './tally.ts';
import { Lacking, lineCounter, Malformed, overLimit } from '../malformed.ts';

/** The library passes over what it cannot read, and a line that is lost would change the ratio. */
const FAULT = /^(?:DA:(?!\d+,-?\d)|BRDA:(?!\d+,.*,.*,(?:-|-?\d\S*|NaN)$)|(?![A-Z]+:|#|end_of_record$)(?=.))/m;

/** One record at a time, since the library keeps several objects for each line. */
export function* lcovRecords(source: string): Generator<CoverageRecord> {
  if (source.length > LIMITS.tableBytes) throw overLimit(LIMITS.tableBytes, 'bytes');
  const text = source.replace(/\r\n?/g, '\n').replace(/^[ \t]+|(?<![ \t])[ \t]+$/gm, '');
  const lineOf = lineCounter(text);
  const fault = text.search(FAULT);
  if (fault >= 0) throw new Malformed('is neither lcov nor Cobertura XML: this line is no lcov record.', lineOf(fault));
  let start = 0;
  for (const section of text.split(/(?<=^end_of_record$)/m)) {
    const files = section.match(/^SF:/gm)?.length ?? 0;
    if (files > 0 || /^(BR)?DA:/m.test(section)) {
      if (files !== 1 || !section.endsWith('end_of_record')) {
        throw new Malformed('is cut short: a record lacks its SF or its end_of_record.', lineOf(start + 1));
      }
      // Totals are not trusted, and without them the file would drop out of the ratio.
      if (/^LF:0*[1-9]/m.test(section) && !/^DA:/m.test(section)) throw new Lacking('measured lines');
      for (const { path, lines, branches } of lcovParser({ from: `${section}\n` })) {
        yield {
          file: path,
          lines: lines.details.map(({ line, hit }) => [line, hit > 0]),
          branches: branches.details.map(({ line, block, branch, hit }) => [
            `${line},${block},${branch}`,
            { found: 1, hit: Number(hit > 0) },
          ]),
        };
      }
    }
    start += section.length;
  }
}
