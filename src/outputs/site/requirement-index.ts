import { readable } from '../../model/readable.ts';
import type { Exclusion, Standing } from '../../model/report.ts';
import { isJudged, isWaived, lookOf, standingOn, type RequirementLook, type ShownRequirement } from './appearance.ts';
import { startOf } from './excerpt.ts';
import type { Markup } from './markup/markup.ts';
import { requirementTitle } from './markup/titles.ts';
import { formerIdsOf, type Site } from './site.ts';

export const MATRIX_PAGE_ROWS = 500;
const [REASON_LENGTH, START_LENGTH] = [200, 120];

export const matrixPageCount = ({ requirements }: Site): number => Math.ceil(requirements.size / MATRIX_PAGE_ROWS) || 1;

interface Cell {
  look: RequirementLook;
  reason: string;
}

/** A row of the matrix, and a result of a search by ID. */
export interface Row extends Cell, Pick<ShownRequirement, 'id' | 'title' | 'url' | 'document' | 'level' | 'standard'> {
  /** The title, where it has maths or markup. */
  markedTitle?: Markup | undefined;
  /** The start of its text, where it has no title or the site has no index of text. */
  start?: string;
  /** How many checks passed, of how many. */
  checks: [number, number];
  owner?: string;
  tags?: string[];
  was?: string[];
  waived?: true;
  /** In the order of the index's `targets`. */
  targets?: (Cell & { name: string })[];
}

function cellOf(standing: ReturnType<typeof standingOn>): Cell {
  const look = lookOf(standing);
  if (look === 'excluded') {
    const { reason } = 'excluded' in standing ? standing.excluded : (standing as Exclusion);
    return { look, reason: startOf(reason, REASON_LENGTH) };
  }
  const { reasons } = standing as Standing;
  const worst = startOf(reasons[0]?.message ?? '', REASON_LENGTH);
  return { look, reason: reasons.length > 1 ? `${worst} (and ${reasons.length - 1} more)` : worst };
}

function rowOf(requirement: ShownRequirement, site: Site): Row {
  const { search, report } = site;
  const { id, title, text, url, document, owner, tags, level, standard } = requirement;
  const was = formerIdsOf(site, requirement);
  const checks = isJudged(requirement) ? requirement.checks : [];
  const { look, reason } = cellOf(requirement);
  const targets = report.targets && Object.keys(report.targets);
  return {
    id,
    title,
    markedTitle: requirementTitle(site, requirement),
    start: title && search ? undefined : startOf(readable(text), START_LENGTH),
    url,
    document,
    look,
    reason,
    checks: [checks.filter(({ outcome }) => outcome === 'pass').length, checks.length],
    owner,
    tags: tags.length > 0 ? tags : undefined,
    was: was.length > 0 ? was : undefined,
    waived: isWaived(requirement) || undefined,
    level,
    standard,
    targets: targets?.map((name) => ({ name, ...cellOf(standingOn(requirement, name)) })),
  };
}

const made = new WeakMap<Site, Row[]>();

/** Worst first, and what is excluded last. */
export function rowsOf(site: Site): Row[] {
  const rows = made.get(site) ?? [...site.worstFirst, ...(site.report.excluded ?? [])].map((one) => rowOf(one, site));
  made.set(site, rows);
  return rows;
}

export interface RequirementIndex {
  rows: Row[];
  /** The file and title of each document that has requirements. */
  documents: [string, string][];
  /** The name and title of each. */
  targets?: [string, string][];
  /** Every ID that a removed requirement had. */
  removed?: string[];
}

/** A page that is opened from the disk can load a script, but fetch nothing. */
export const indexScript = (json: string): string => `document.currentScript.index=${json}`;

export const requirementIndexOf = (site: Site): RequirementIndex => ({
  rows: rowsOf(site),
  documents: site.readingOrder.filter(({ file }) => site.tallies.has(file)).map(({ file, title }) => [file, title]),
  targets: Object.entries(site.report.targets ?? {}).map(([name, { title }]) => [name, title]),
  removed: site.report.removed.flatMap(({ id, was }) => [id, ...was]),
});
