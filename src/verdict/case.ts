import type { Baseline } from '../model/baseline.ts';
import type { BoundResult, CheckFile, CheckResult } from '../model/check.ts';
import type { Config } from '../model/config.ts';
import { idMatcher } from '../model/id-glob.ts';
import type { CodeTag, Requirement } from '../model/requirement.ts';
import { type Checked, childrenByParent, entriesFor } from './assess.ts';
import { verifyQuotes } from './clauses.ts';

/** The project as it was at the merge base. */
export interface Base {
  baseline: Baseline;
  requirements: Requirement[];
  config: Pick<Config, 'approvers' | 'waivers' | 'decisions'>;
  changedFiles: Set<string>;
}

/** Everything that a verdict depends on. */
export interface Case {
  requirements: Requirement[];
  results: BoundResult[];
  checkFiles: CheckFile[];
  codeTags: CodeTag[];
  config: Base['config'];
  /** The working lock, if there is one. */
  baseline?: Baseline | undefined;
  base?: Base | undefined;
  filters: string[];
  /** YYYY-MM-DD in UTC. */
  today: string;
  ci: boolean;
  frozen: boolean;
}

/** The baseline that statuses use: the working lock, else the base's. */
export const workingBaseline = ({ baseline, base }: Pick<Case, 'baseline' | 'base'>): Baseline =>
  baseline ?? base?.baseline ?? new Map();

export const baselinesOf = ({ baseline, base }: Pick<Case, 'baseline' | 'base'>): Baseline[] =>
  [baseline, base?.baseline].filter((known) => known !== undefined);

export const scopeOf = (filters: string[]): ((id: string) => boolean) =>
  filters.length > 0 ? idMatcher(filters) : () => true;

/** The IDs whose checks a filtered run needs: its matches, and all that roll up into them. */
export function idsToCheck(requirements: Requirement[], filters: string[]): Set<string> {
  const children = childrenByParent(requirements);
  const ids = new Set(requirements.map(({ id }) => id).filter(scopeOf(filters)));
  for (const id of ids) for (const child of children.get(id) ?? []) ids.add(child);
  return ids;
}

/** Gives each requirement its results. A check that a baseline lists in a broken file is an error. */
export function attachResults(given: Case): Checked[] {
  const results = new Map<string, CheckResult[]>(given.requirements.map(({ id }) => [id, []]));
  for (const { requirements, ...result } of given.results) for (const id of requirements) results.get(id)?.push(result);
  const broken = new Set(given.checkFiles.filter((checkFile) => checkFile.broken).map(({ file }) => file));
  const baselines = broken.size > 0 ? baselinesOf(given) : [];

  return given.requirements.map((requirement) => {
    const checks = (results.get(requirement.id) ?? []).map((check) => verifyQuotes(requirement, check));
    for (const { name, file } of baselines
      .flatMap((known) => entriesFor(requirement, known))
      .flatMap((entry) => entry.checks)) {
      if (!broken.has(file) || checks.some((check) => check.name === name)) continue;
      const error = { message: `${file} could not be loaded, or declares no check.`, file };
      checks.push({ name, file, line: 1, outcome: 'error', assertions: [], receipts: [], missing: [], error });
    }
    return { requirement, checks };
  });
}
