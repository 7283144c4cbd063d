import path from 'node:path';
import type { XmlElement } from '../../readers.ts';
import { Malformed } from '../malformed.ts';
import type { CoverageRecord } from './tally.ts';

const named = ({ children }: XmlElement, name: string) => children.filter((child) => child.name === name);

/** A report of several modules has a group for each, and groups may nest. */
const packagesIn = (element: XmlElement): XmlElement[] => [
  ...named(element, 'package'),
  ...named(element, 'group').flatMap(packagesIn),
];

function count({ attributes }: XmlElement, name: string): number {
  const written = attributes[name] ?? '0';
  if (!/^\d+$/.test(written)) throw new Malformed(`is not valid JaCoCo: the "${name}" of a line is not a number.`);
  return Number(written);
}

function recordOf(source: XmlElement, folder: string, group: number): CoverageRecord {
  const file = path.posix.join(folder, source.attributes.name ?? '');
  const record: CoverageRecord = { file, lines: [], branches: [] };
  for (const line of named(source, 'line')) {
    if (!line.attributes.nr) throw new Malformed('is not valid JaCoCo: a line lacks its number.');
    const key = `${group} ${count(line, 'nr')}`;
    // To JaCoCo a line is covered once one of its instructions ran.
    record.lines.push([key, count(line, 'ci') > 0]);
    const hit = count(line, 'cb');
    const found = hit + count(line, 'mb');
    if (found > 0) record.branches.push([key, { found, hit }]);
  }
  return record;
}

/** Two modules may each have a package and a file of one name, so their lines are kept apart. */
export const jacocoRecords = (report: XmlElement): CoverageRecord[] =>
  packagesIn(report).flatMap((one, group) =>
    named(one, 'sourcefile').map((source) => recordOf(source, one.attributes.name ?? '', group)),
  );
