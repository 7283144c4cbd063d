import { type Baseline, type BaselineEntry, VERSION_1_RULES } from '../../model/baseline.ts';
import type { Requirement } from '../../model/requirement.ts';
import { flatHash } from './locked.ts';

/** What version 2 keeps of a requirement's place in its family. */
export function kinship({ refines, clauses, gap }: Requirement, isUncheckedParent: boolean): Partial<BaselineEntry> {
  return {
    ...(refines.length > 0 && { refines: [...new Set(refines)] }),
    ...(isUncheckedParent && clauses.length === 0 && gap === undefined && { restsOnChildren: true }),
  };
}

/** Gives each entry of version 1 its text's new hash. One whose text has changed since keeps the old, and stays `flat`. */
export function rehashed(baseline: Baseline, requirements: Requirement[]): Baseline {
  const parents = new Set(requirements.flatMap(({ refines }) => refines));
  const result = new Map(baseline);
  for (const requirement of requirements) {
    for (const known of [requirement.id, ...requirement.was]) {
      const { flat, ...entry } = baseline.get(known) ?? ({} as BaselineEntry);
      if (!flat || entry.status === 'removed') continue;
      const { hash } = requirement;
      const hashes =
        entry.hash !== flatHash(requirement) ? { flat } : hash !== entry.hash && { hash, formerHash: entry.hash };
      result.set(known, {
        ...entry,
        ...hashes,
        ...kinship(requirement, parents.has(requirement.id) && !entry.checks.length),
      });
    }
  }
  return result;
}

/** Every record is kept, and an entry that was stale stays so. */
export const upgraded = (baseline: Baseline, requirements: Requirement[]): Baseline =>
  new Map([...rehashed(baseline, requirements)].map(([id, { flat, ...entry }]) => [id, entry]));

/** What an entry holds that version 1 cannot, and that the gate cannot do without. */
export function beyondVersion1({
  status,
  targets,
  permalinkFolder,
  checks,
  accepted,
}: BaselineEntry): string | undefined {
  const newRule = accepted.find(({ rule }) => !VERSION_1_RULES.some((known) => known === rule));
  if (newRule) return `a reason for \`${newRule.rule}\``;
  if (targets) return 'targets';
  if (status === 'excluded') return 'an exclusion';
  if (checks.some(({ signOff }) => signOff)) return 'a sign-off';
  return permalinkFolder && 'an ID that differs from another only in case';
}

/** Leaves out what only version 2 has a line for. */
export const asVersion1 = (entry: BaselineEntry): BaselineEntry => {
  const { formerHash, refines, restsOnChildren, proven, ...rest } = entry;
  return { ...rest, flat: true };
};
