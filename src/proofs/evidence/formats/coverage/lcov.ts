import { LIMITS } from '../../limits.ts';
import { Lacking, Malformed, overLimit } from '../malformed.ts';
import type { CoverageRecord } from './tally.ts';

const LINE = /^DA:(\d+),(-?\d[^,]*)/;
/** Before its number a block may have `e` for an exception or `f` for a fall-through, and `U` for unreachable. */
const BRANCH = /^BRDA:(\d+),([^,]*),(.*),(-|-?\d[^,\s]*|NaN)$/;
const UNREACHABLE = /^[ef]*U/;
/** Functions, totals, comments and whatever a later version adds. */
const OTHER = /^(?!DA:|BRDA:)([A-Z]+:|#|$)/;

const cutShort = (line: number) => new Malformed('is cut short: a record lacks its SF or its end_of_record.', line);

/** One record at a time, so that a large report is never in memory twice. */
export function* lcovRecords(text: string): Generator<CoverageRecord> {
  if (text.length > LIMITS.tableBytes) throw overLimit(LIMITS.tableBytes, 'bytes');
  let record: CoverageRecord | undefined;
  let start = 0;
  let number = 0;
  // Totals are not trusted, so a file that has only those would drop out of the ratio.
  const stated = new Set<string>();
  const listed = new Set<string>();

  function open(): CoverageRecord {
    if (!record) throw cutShort(number);
    return record;
  }

  for (const [written] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const line = written.trim();
    number++;
    const measured = LINE.exec(line);
    const branch = measured ? null : BRANCH.exec(line);
    if (measured) {
      open().lines.push([Number(measured[1]), Number.parseFloat(measured[2] as string) > 0]);
      listed.add('lines');
    } else if (branch) {
      const [, at, block = '', name, taken = ''] = branch;
      const tally = { found: 1, hit: Number(Number.parseFloat(taken) > 0) };
      // lcov leaves a branch that is marked unreachable out of both counts.
      if (!UNREACHABLE.test(block)) open().branches.push([`${at},${block},${name}`, tally]);
      listed.add('branches');
    } else if (line.startsWith('SF:')) {
      if (record) throw cutShort(start);
      record = { file: line.slice('SF:'.length), lines: [], branches: [] };
      start = number;
    } else if (line === 'end_of_record') {
      for (const what of stated) if (!listed.has(what)) throw new Lacking(`measured ${what}`);
      if (record) yield record;
      record = undefined;
      stated.clear();
      listed.clear();
    } else if (/^(LF|BRF):0*[1-9]/.test(line)) {
      stated.add(line.startsWith('LF') ? 'lines' : 'branches');
    } else if (!OTHER.test(line)) {
      throw new Malformed('is not lcov, Cobertura or JaCoCo: this line is not an lcov record.', number);
    }
  }
  if (record) throw cutShort(start);
}
