import { type ConfigStanza, LOCK_FILE } from '../../model/baseline.ts';
import type { ProofPackage } from '../../model/proof.ts';
import type { Finding } from '../../model/report.ts';
import { someOf } from '../../model/some-of.ts';
import { configRecordsSinceBase } from '../baseline/acceptance.ts';
import { type Case, isPartial } from '../case/case.ts';
import type { Setback } from '../compare/since.ts';
import { scopeOf } from '../status/selection.ts';

const digestIn = ({ packages = {} }: ConfigStanza = {}, name: string) =>
  Object.hasOwn(packages, name) ? packages[name] : undefined;

/** A filtered run looks only at the packages that its requirements rest on. */
function packagesInScope(given: Case): ProofPackage[] {
  const inScope = scopeOf(given.filters, given);
  return (given.packages ?? []).filter(({ ids }) => !ids || ids.some(inScope));
}

/** Each package whose digest is not that of the lock, or of the base's lock. Its checks may have become weaker. */
export function updatedPackages(given: Case): Setback[] {
  const fresh = configRecordsSinceBase(given);
  return packagesInScope(given).flatMap(({ name, digest, ids }): Setback[] => {
    const working = digestIn(given.lock, name);
    const from = [working, digestIn(given.base?.lock, name)].find((one) => one !== undefined && one !== digest);
    if (from === undefined) return [];
    const record = fresh.findLast(({ rule, check, to }) => rule === 'proof-updated' && check === name && to === digest);
    const message = `The package ${name} has changed, and ${ids ? `holds checks of ${someOf(ids)}` : 'held checks'}. They may have become weaker.`;
    const step = { rule: 'proof-updated', check: name, from, to: digest, file: LOCK_FILE } as const;
    return [
      { id: '', ...step, message, on: [], reaches: ids, accepted: working === digest ? record?.reason : undefined },
    ];
  });
}

export const unrecordedPackages = (given: Case): Finding[] =>
  packagesInScope(given)
    .filter(({ name, ids }) => ids && digestIn(given.lock, name) === undefined)
    .map(({ name }) => ({
      rule: 'baseline-behind',
      check: name,
      message: `The package ${name} holds checks. ${LOCK_FILE} does not record its digest yet.`,
      file: LOCK_FILE,
    }));

/** The digests that `accept` records. A reason that was given for some requirements does not accept an update. */
export function nextPackages(given: Case): Record<string, string> {
  const { lock, filters, results } = given;
  const hasSeenAll = !isPartial(given) && results.every(({ outcome }) => outcome !== 'blocked');
  const present = packagesInScope(given).filter(({ ids }) => ids || !hasSeenAll);
  const digests = Object.fromEntries(present.map(({ name, digest }) => [name, digest]));
  if (hasSeenAll) return digests;
  return filters.length > 0 ? { ...digests, ...lock?.packages } : { ...lock?.packages, ...digests };
}
