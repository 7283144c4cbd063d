import { Malformed } from '../malformed.ts';
import { parseXml } from '../xml.bundle.ts';
import { coberturaRecords } from './cobertura.ts';
import { jacocoRecords } from './jacoco.ts';
import type { CoverageRecord } from './tally.ts';

/** These repeat or sum up what the lines of a file say. */
const SUMMARIES = ['methods', 'conditions', 'method', 'counter'];

export function xmlRecords(bytes: Uint8Array): CoverageRecord[] {
  const { root } = parseXml(bytes, { without: SUMMARIES });
  if (root.name === 'report') return jacocoRecords(root);
  // Clover's root has the same name as Cobertura's.
  if (root.name === 'coverage' && !root.children.some(({ name }) => name === 'project')) return coberturaRecords(root);
  throw new Malformed('is XML, but not Cobertura or JaCoCo. Ask the tool for one of those, or for lcov.', 1);
}
