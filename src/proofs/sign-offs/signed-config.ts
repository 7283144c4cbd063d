import type { Config, NotApplicable, Waiver } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import { canonicalJson, type SignedConfig } from '../../model/sign-off-record.ts';

type Entries = Pick<Config, 'waivers' | 'notApplicable'>;

function waiverTerms({ requirement, reason, expires, targets }: Waiver, requirements: Requirement[]) {
  const hash = requirements.find(({ id }) => id === requirement)?.hash;
  return { requirement, reason, expires, ...(targets && { targets }), ...(hash && { hash }) };
}

const exclusionTerms = ({ match, reason, targets }: Omit<NotApplicable, 'by'>) => ({
  ...{ match, reason },
  ...(targets && { targets }),
});

/** One person's entries of the config as they now read, with what they match. */
export const configTerms = (
  name: string,
  { waivers, notApplicable }: Entries,
  requirements: Requirement[],
): Pick<SignedConfig, 'waivers' | 'notApplicable'> => ({
  waivers: waivers.filter(({ by }) => by === name).map((waiver) => waiverTerms(waiver, requirements)),
  notApplicable: notApplicable
    .filter(({ by }) => by === name)
    .map((entry) => ({
      ...exclusionTerms(entry),
      requirements: Object.fromEntries(
        requirements.filter(selectorMatcher(entry.match)).map(({ id, hash }) => [id, hash]),
      ),
    })),
});

/** The entries of the config that their authors have signed as they now read, and the IDs that each exclusion covers. */
export function signedEntries(trusted: SignedConfig[], config: Entries, requirements: Requirement[]) {
  const recordsBy = (name: string) => trusted.filter(({ by }) => by === name);
  const waivers = config.waivers.filter((waiver) => {
    const terms = canonicalJson(waiverTerms(waiver, requirements));
    return recordsBy(waiver.by).some((record) => record.waivers.some((signed) => canonicalJson(signed) === terms));
  });
  const exclusions = config.notApplicable.flatMap((entry) => {
    const signed = recordsBy(entry.by)
      .flatMap((record) => record.notApplicable)
      .filter((one) => canonicalJson(exclusionTerms(one)) === canonicalJson(exclusionTerms(entry)));
    const covered = requirements.filter(({ id, hash }) => signed.some((one) => one.requirements[id] === hash));
    return signed.length > 0 ? [[entry, new Set(covered.map(({ id }) => id))] as const] : [];
  });
  return { waivers: new Set(waivers), exclusions: new Map(exclusions) };
}
