import type { JudgedRequirement } from '../model/report.ts';
import { isWaived, lookOf, type StatusLook } from './appearance.ts';
import type { Site } from './site.ts';

export const MATRIX_PAGE_ROWS = 500;
const REASON_LENGTH = 200;

export const matrixPageCount = ({ worstFirst }: Site): number => Math.ceil(worstFirst.length / MATRIX_PAGE_ROWS) || 1;

/** A row of the matrix, and a result of a search by ID. */
export interface Row {
  id: string;
  title: string;
  url: string;
  document: string;
  look: StatusLook;
  reason: string;
  /** How many checks passed, of how many. */
  checks: [number, number];
  owner?: string;
  tags?: string[];
  was?: string[];
  waived?: true;
}

export function rowOf(requirement: JudgedRequirement): Row {
  const { id, title, url, document, reasons, checks, owner, tags, was } = requirement;
  const worst = reasons[0]?.message ?? '';
  const brief = worst.length > REASON_LENGTH ? `${worst.slice(0, REASON_LENGTH)}…` : worst;
  return {
    id,
    title,
    url,
    document,
    look: lookOf(requirement),
    reason: reasons.length > 1 ? `${brief} (and ${reasons.length - 1} more)` : brief,
    checks: [checks.filter(({ outcome }) => outcome === 'pass').length, checks.length],
    owner,
    tags: tags.length > 0 ? tags : undefined,
    was: was.length > 0 ? was : undefined,
    waived: isWaived(requirement) || undefined,
  };
}

export interface RequirementIndex {
  /** Worst first. */
  rows: Row[];
  /** The file and title of each document that has requirements. */
  documents: [string, string][];
}

export const requirementIndexOf = ({ worstFirst, readingOrder, tallies }: Site): RequirementIndex => ({
  rows: worstFirst.map(rowOf),
  documents: readingOrder.filter(({ file }) => tallies.has(file)).map(({ file, title }) => [file, title]),
});
