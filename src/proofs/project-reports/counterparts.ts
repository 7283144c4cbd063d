import { withPresentHashes } from '../../model/older-reports.ts';
import type { ExcludedRequirement, JudgedRequirement, Report } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';

export type Counterpart = JudgedRequirement | ExcludedRequirement;

/** The IDs that the other project may have for a requirement, the likeliest first. A standard of a standard keeps its name. */
function idsThere({ id, was, standard }: Requirement, prefix: string | undefined): string[] {
  const ids = [id, ...was];
  if (prefix === undefined) return ids;
  if (standard === undefined) return ids.map((one) => `${prefix}:${one}`);
  return [...ids.map((one) => one.replace(`${standard}:`, () => `${prefix}:`)), ...ids];
}

/** Finds each requirement in another project's report. One of the same wording is preferred; the caller must compare. */
export function counterpartsIn(given: Report, requirements: Requirement[], prefix: string | undefined) {
  const readings = requirements.flatMap((one) =>
    idsThere(one, prefix).map((id) => ({ id, hash: one.hash, formerHash: one.flat?.hash })),
  );
  const report = withPresentHashes(given, readings);
  // What a report both judges and excludes counts as judged.
  const theirs = new Map([...(report.excluded ?? []), ...report.requirements].map((one) => [one.id, one]));
  const counterparts = new Map<string, Counterpart>();
  for (const requirement of requirements) {
    const named = idsThere(requirement, prefix).flatMap((id) => theirs.get(id) ?? []);
    const found = named.find(({ hash }) => hash === requirement.hash) ?? named[0];
    if (found) counterparts.set(requirement.id, found);
  }
  return counterparts;
}
