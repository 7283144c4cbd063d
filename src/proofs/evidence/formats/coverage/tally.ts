import type { Coverage, Tally } from '../../readers.ts';
import { Lacking } from '../malformed.ts';

/** What one record of a report says of one file. Lines and branches have a key that names them within it. */
export interface CoverageRecord {
  file: string;
  lines: [key: number | string, hit: boolean][];
  branches: [key: string, tally: Tally][];
}

function sum(tallies: Iterable<Tally>): Tally {
  const total = { found: 0, hit: 0 };
  for (const { found, hit } of tallies) [total.found, total.hit] = [total.found + found, total.hit + hit];
  return total;
}

/** Counts the records, since stated totals are often wrong. A line that several of them list counts once. */
export function coverageOf(records: Iterable<CoverageRecord>): Coverage {
  const byFile = new Map<string, { lines: Map<number | string, boolean>; branches: Map<string, Tally> }>();
  for (const { file, lines, branches } of records) {
    const known = byFile.get(file) ?? { lines: new Map(), branches: new Map() };
    byFile.set(file, known);
    for (const [line, hit] of lines) if (!known.lines.get(line)) known.lines.set(line, hit);
    for (const [key, tally] of branches) {
      const { found = 0, hit = 0 } = known.branches.get(key) ?? {};
      known.branches.set(key, { found: Math.max(found, tally.found), hit: Math.max(hit, tally.hit) });
    }
  }
  const files = [...byFile].map(([file, { lines, branches }]) => ({
    file,
    lines: { found: lines.size, hit: [...lines.values()].filter(Boolean).length },
    branches: sum(branches.values()),
  }));
  const lines = sum(files.map((one) => one.lines));
  if (lines.found === 0) throw new Lacking('measured lines');
  return { lines, branches: sum(files.map((one) => one.branches)), files };
}
