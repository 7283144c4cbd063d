import { readable } from '../../model/readable.ts';
import { remembering } from '../../model/remembering.ts';
import type { ShownRequirement } from './appearance.ts';
import { startOf } from './excerpt.ts';
import type { Markup } from './markup/markup.ts';
import { requirementTitle } from './markup/titles.ts';
import { type Cell, cellOf, targetCells } from './matrix-cells.ts';
import { attributesOf, countsIn, rowsThatFit } from './matrix-query.ts';
import { formerIdsOf, type Site } from './site.ts';

const START_LENGTH = 120;
const MOST_PAGE_ROWS = 500;

export const matrixPageRows = ({ report }: Site): number =>
  rowsThatFit(MOST_PAGE_ROWS, Object.keys(report.targets ?? {}).length);

export const matrixPageCount = (site: Site): number => Math.ceil(site.requirements.size / matrixPageRows(site)) || 1;

/** A row of the matrix, and a result of a search by ID. */
export interface Row extends Cell, Pick<ShownRequirement, 'id' | 'title' | 'url' | 'document' | 'level' | 'standard'> {
  /** The title, where it has maths or markup. */
  markedTitle?: Markup | undefined;
  /** The start of its text, where it has no title or the site has no index of text. */
  start?: string;
  was?: string[];
  /** The distinct cells of its targets. */
  cells?: Cell[];
  /** For each of the index's `targets`, the place of its cell in `cells`. */
  on?: number[];
  /** Set by a filter: the cells of the targets that it leaves. */
  shown?: Cell[];
}

function rowOf(requirement: ShownRequirement, site: Site): Row {
  const { search, report } = site;
  const { id, title, text, url, document, level, standard } = requirement;
  const was = formerIdsOf(site, requirement);
  const row: Row = {
    id,
    title,
    markedTitle: requirementTitle(site, requirement),
    start: title && search ? undefined : startOf(readable(text), START_LENGTH),
    url,
    document,
    was: was.length > 0 ? was : undefined,
    level,
    standard,
    ...cellOf(requirement),
  };
  if (!report.targets) return row;
  const { cells, on } = targetCells(requirement, Object.keys(report.targets));
  return Object.assign(row, { cells, on }, attributesOf(cells));
}

/** The rows, worst first and the excluded last, and what the filters can offer for them. All pages share it. */
export const matrixOf = remembering((site: Site) => {
  const rows = [...site.worstFirst, ...(site.report.excluded ?? [])].map((one) => rowOf(one, site));
  return {
    rows,
    counts: countsIn(rows),
    hasExclusions: rows.some((row) => [row, ...(row.cells ?? [])].some(({ look }) => look === 'excluded')),
    hasStandards: rows.some(({ standard }) => standard),
    hasLevels: rows.some(({ level }) => level),
  };
});

/** Each has its matches as `runs` of rows: the first, and the one after the last. */
function indexedDecisions(site: Site) {
  return site.report.decisions.map(({ id, title, targets, requirements, excludedIds = [] }) => {
    const matches = new Set([...requirements, ...excludedIds]);
    const runs: [number, number][] = [];
    matrixOf(site).rows.forEach((row, at) => {
      const last = runs.at(-1);
      if (!matches.has(row.id)) return;
      if (last?.[1] === at) last[1]++;
      else runs.push([at, at + 1]);
    });
    return { id, title, targets, runs };
  });
}

export interface RequirementIndex {
  rows: Row[];
  /** The file and title of each document that has requirements. */
  documents: [string, string][];
  /** The name and title of each. */
  targets?: [string, string][];
  decisions?: ReturnType<typeof indexedDecisions>;
  /** Every ID that a removed requirement had. */
  removed?: string[];
}

/** A page that is opened from the disk can load a script, but fetch nothing. */
export const indexScript = (json: string): string => `document.currentScript.index=${json}`;

export const requirementIndexOf = (site: Site): RequirementIndex => ({
  rows: matrixOf(site).rows,
  documents: site.readingOrder.filter(({ file }) => site.tallies.has(file)).map(({ file, title }) => [file, title]),
  targets: Object.entries(site.report.targets ?? {}).map(([name, { title }]) => [name, title]),
  decisions: indexedDecisions(site),
  removed: site.report.removed.flatMap(({ id, was }) => [id, ...was]),
});
