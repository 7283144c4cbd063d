import type { XmlElement } from '../../readers.ts';
import type { CoverageRecord } from './tally.ts';
import { Malformed } from '../malformed.ts';

const below = (element: XmlElement, name: string): XmlElement[] =>
  element.children.flatMap((child) => (child.name === name ? child : below(child, name)));

/** The classes below an element, in one list for each parent. */
const classLists = ({ children }: XmlElement): XmlElement[][] => [
  children.filter(({ name }) => name === 'class'),
  ...children.filter(({ name }) => name !== 'class').flatMap(classLists),
];

function recordOf(element: XmlElement, group: number): CoverageRecord {
  const record: CoverageRecord = { file: element.attributes.filename ?? '', lines: [], branches: [] };
  for (const { attributes } of below(element, 'line')) {
    const line = Number(attributes.number);
    const hits = Number(attributes.hits);
    if (Number.isNaN(line + hits)) throw new Malformed('is not valid Cobertura: a line lacks its number or its hits.');
    const key = `${group} ${line}`;
    record.lines.push([key, hits > 0]);
    const [, hit, found] = /\((\d+)\s*\/\s*(\d+)\)/.exec(attributes['condition-coverage'] ?? '') ?? [];
    // Two classes on one line, such as a method and its lambda, have branches of their own.
    if (found) record.branches.push([`${key} ${element.attributes.name}`, { found: Number(found), hit: Number(hit) }]);
  }
  return record;
}

export function coberturaRecords(root: XmlElement): CoverageRecord[] {
  // Each package may have an index.js of its own, and a hit in one says nothing of another.
  return classLists(root).flatMap((classes, group) => classes.map((element) => recordOf(element, group)));
}
