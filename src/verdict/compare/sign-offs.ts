import type { BoundResult } from '../../model/check.ts';
import type { Change } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { describeSignOff, type JudgedSignOff, type SignOffDetail } from '../../model/sign-off.ts';
import { canonicalJson, type FiledRecord, isSignedConfig } from '../../model/sign-off-record.ts';
import { groupBy } from '../../model/group-by.ts';
import { heirsOf } from '../family.ts';

/** The sign-offs of the base, or of the change. */
interface SignOffSide {
  results: BoundResult[];
  filed: FiledRecord[];
  /** Its own config sets `signers`. */
  signers: boolean;
}

export interface SignOffSetback {
  id: string;
  check: string;
  target?: string;
  from: string;
  to: string;
  message: string;
}

type Terms = Pick<SignOffDetail, 'by' | 'quorum' | 'validDays'> & { covers?: string[] | undefined; signers: boolean };

const termsOf = ({ signOff, covers }: BoundResult, { signers }: Pick<SignOffSide, 'signers'>): Terms => ({
  ...(signOff as SignOffDetail),
  covers,
  signers,
});

export const describeTerms = ({ by, quorum, validDays, covers, signers }: Terms): string =>
  [
    `${quorum} of ${by.toSorted().join(', ')}`,
    ...(validDays === undefined ? [] : [`valid ${validDays} days`]),
    ...(covers ? [`covering ${covers.map((quote) => `"${quote}"`).join(', ')}`] : []),
    ...(signers ? ['signed'] : []),
  ].join('; ');

const isAsStrict = (now: Terms, before: Terms): boolean =>
  now.by.every((name) => before.by.includes(name)) &&
  now.quorum >= before.quorum &&
  (now.validDays ?? Infinity) <= (before.validDays ?? Infinity) &&
  (!before.covers || !!now.covers?.every((quote) => before.covers?.includes(quote))) &&
  (now.signers || !before.signers);

/** A file's name and layout say nothing. */
const contentsOf = ({ filed }: SignOffSide) => new Map(filed.map(({ file, record }) => [file, canonicalJson(record)]));

const SET_ASIDE = /^(future|unsigned|unverified|other-project|bad-signature)$/;

/** Its author's word on it stands in the change: the rejection itself, or something later. */
const isAnswered = (rejection: JudgedSignOff, results: BoundResult[]) =>
  results.some(({ signOff }) =>
    signOff?.given.some(({ by, state, date }) => {
      if (by !== rejection.by) return false;
      return state === 'rejected' || state === 'unverified' || (date > rejection.date && !SET_ASIDE.test(state));
    }),
  );

/** Each rule of the base that is eased or dropped, and each standing rejection that is deleted or shut out. */
export function signOffSetbacks(
  base: SignOffSide,
  now: SignOffSide,
  requirements: Requirement[],
  targets: string[],
): SignOffSetback[] {
  const heirs = heirsOf(requirements);
  const [before, kept] = [contentsOf(base), new Set(contentsOf(now).values())];
  const resultsById = groupBy(now.results, ({ requirements: [id] }) => id);

  function compare(earlier: BoundResult, id: string, target: string | undefined): SignOffSetback[] {
    const results = (resultsById.get(id) ?? []).filter((one) => one.target === undefined || one.target === target);
    const subject = { id, check: earlier.name, ...(target && { target }) };
    const setbacks: SignOffSetback[] = [];
    const demanded = termsOf(earlier, base);
    if (!results.some((one) => isAsStrict(termsOf(one, now), demanded))) {
      const heir = results.find(({ name }) => name === earlier.name) ?? results[0];
      const [from, to] = [describeTerms(demanded), heir ? describeTerms(termsOf(heir, now)) : 'gone'];
      const message = heir
        ? `Its sign-off rule is eased from (${from}) to (${to}).`
        : `Its sign-off rule (${from}) is gone.`;
      setbacks.push({ ...subject, from, to, message });
    }
    for (const rejection of earlier.signOff?.given.filter(({ state }) => state === 'rejected') ?? []) {
      const isKept = kept.has(before.get(rejection.file) ?? '');
      if (isKept && (results.length === 0 || isAnswered(rejection, results))) continue;
      const message = `The rejection by ${rejection.by} in ${rejection.file} ${isKept ? 'no longer counts' : 'is deleted or edited'}.`;
      setbacks.push({ ...subject, from: `rejected by ${rejection.by} at ${rejection.date}`, to: 'lifted', message });
    }
    return setbacks;
  }

  // A requirement or a target that is removed is a finding of its own.
  const all = base.results.flatMap((earlier) => {
    const id = heirs.get(earlier.requirements[0] ?? '');
    if (id === undefined || (earlier.target !== undefined && !targets.includes(earlier.target))) return [];
    const isSplit = earlier.target === undefined && resultsById.get(id)?.some(({ target }) => target !== undefined);
    return (isSplit ? targets : [earlier.target]).flatMap((target) => compare(earlier, id, target));
  });
  return [...new Map(all.map((setback) => [JSON.stringify(setback), setback])).values()];
}

/** The sign-offs, and the signatures of waivers and exclusions, that the base lacks. */
export function signOffChanges(base: SignOffSide, now: SignOffSide): Change[] {
  const known = new Set(contentsOf(base).values());
  const fresh = new Set([...contentsOf(now)].filter(([, content]) => !known.has(content)).map(([file]) => file));
  const signOffs = now.results.flatMap(({ requirements: [id = ''], signOff, target }) =>
    (signOff?.given ?? [])
      .filter(({ file }) => fresh.has(file))
      .map((one): Change => ({ id, kind: 'signed', message: describeSignOff(one), ...(target && { target }) })),
  );
  const entries = now.filed
    .filter(isSignedConfig)
    .filter(({ file, signature }) => fresh.has(file) && signature === 'good')
    .flatMap(({ record: { by, waivers, notApplicable } }) => [
      ...waivers.map(({ requirement }) => ({ ids: [requirement], message: `${by} signed its waiver.` })),
      ...notApplicable.map((one) => ({ ids: Object.keys(one.requirements), message: `${by} signed its exclusion.` })),
    ])
    .flatMap(({ ids: [id, ...also], message }): Change[] =>
      id === undefined ? [] : [{ id, kind: 'signed', message, ...(also.length > 0 && { also }) }],
    );
  return [...new Map([...signOffs, ...entries].map((change) => [JSON.stringify(change), change])).values()];
}
