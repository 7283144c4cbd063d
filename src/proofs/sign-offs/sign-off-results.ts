import type { Baseline } from '../../model/baseline.ts';
import type { BoundResult } from '../../model/check.ts';
import type { Config } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import { type FiledRecord, isSignOff, type SignOff } from '../../model/sign-off-record.ts';
import { targetsOf } from '../../verdict/case/case.ts';
import type { Records } from './examine.ts';
import { ruleResult } from './rule-result.ts';
import type { Question } from './standing.ts';

export interface SignOffContext extends Pick<Question, 'authority' | 'now'> {
  config: Pick<Config, 'signOffs' | 'targets'>;
  requirements: Requirement[];
  /** They remember former IDs after `was` is dropped. */
  baselines: Baseline[];
}

/** Finds the sign-offs on a requirement under any of its IDs. Those on a vanished ID go with its text. */
function bearingFinder({ filed }: Records, { requirements, baselines }: SignOffContext) {
  const formerIds = ({ id, was }: Requirement) => [
    ...was,
    ...baselines.flatMap((baseline) => [id, ...was].flatMap((known) => baseline.get(known)?.was ?? [])),
  ];
  const claimed = new Set(requirements.flatMap((one) => [one.id, ...formerIds(one)]));
  const index = new Map<string, FiledRecord<SignOff>[]>();
  for (const one of filed.filter(isSignOff)) {
    for (const { id, hash } of one.record.requirements) {
      const key = claimed.has(id) ? id : `#${hash}`;
      index.set(key, [...(index.get(key) ?? []), one]);
    }
  }
  return (requirement: Requirement) => {
    const ids = [requirement.id, ...formerIds(requirement)];
    return { ids, bearing: [...new Set([...ids, `#${requirement.hash}`].flatMap((key) => index.get(key) ?? []))] };
  };
}

/** A result for each rule on each requirement that it matches; one for each target, where either is narrowed. */
export function signOffResults(records: Records, setting: SignOffContext): BoundResult[] {
  const { config, requirements } = setting;
  const rules = config.signOffs.map((rule) => ({ rule, matches: selectorMatcher(rule.match) }));
  const find = bearingFinder(records, setting);
  const allTargets = Object.keys(config.targets);

  return requirements.flatMap((requirement) => {
    const own = rules.filter(({ matches }) => matches(requirement));
    if (own.length === 0) return [];
    const { ids, bearing } = find(requirement);
    const malformed = records.malformed.filter((one) => one.ids?.some((id) => ids.includes(id)) ?? true);
    const isNarrowed = bearing.some(({ record }) => allTargets.includes(record.target ?? ''));
    // A rejection outlives the renaming of its target, too.
    const isFor = (target: string | undefined, { target: narrowed, verdict }: SignOff) =>
      narrowed === undefined || narrowed === target || (verdict === 'reject' && !allTargets.includes(narrowed));

    return own.flatMap(({ rule }, index) =>
      (rule.targets ?? (isNarrowed ? targetsOf({ config }) : [undefined])).map((target) => {
        const forTarget = bearing.filter(({ record }) => isFor(target, record));
        // The name leaves out the rule's terms, so that a stricter rule is the same check to the lock.
        const name = index === 0 ? 'sign-off' : `sign-off ${index + 1}`;
        return {
          requirements: [requirement.id],
          name,
          ...ruleResult(forTarget, malformed, { ...setting, rule, requirement }, target),
        };
      }),
    );
  });
}
