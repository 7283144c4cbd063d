import type { BoundResult } from '../model/check.ts';
import { groupPairs } from '../model/group-by.ts';
import { matchesRedacted } from '../model/lock-form.ts';
import { REDACTED } from '../model/redaction.ts';
import { OUTCOME_RANK } from './case/ranks.ts';

/** One result for each case, the worst. A run that knew of a secret in a case's name gives it its name. */
export function worstCases(all: BoundResult[]): BoundResult[] {
  const subject = ({ requirements, target }: BoundResult) => JSON.stringify([requirements, target]);
  const hidden = groupPairs(all.filter(({ name }) => name.includes(REDACTED)).map((one) => [subject(one), one.name]));
  const readings = new Map<string, BoundResult>();
  for (const result of all) {
    const name = hidden.get(subject(result))?.find((known) => matchesRedacted(known, result.name)) ?? result.name;
    const other = readings.get(subject(result) + name);
    const lower = other ? OUTCOME_RANK[other.outcome] - OUTCOME_RANK[result.outcome] : 1;
    if (lower > 0 || (lower === 0 && name === result.name && other?.name !== name))
      readings.set(subject(result) + name, result);
  }
  return [...readings].map(([key, result]) => ({ ...result, name: key.slice(subject(result).length) }));
}
