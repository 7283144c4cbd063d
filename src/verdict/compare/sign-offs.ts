import type { BoundResult } from '../../model/check.ts';
import { distinct, groupBy } from '../../model/group-by.ts';
import { describeSignOff, type JudgedSignOff, type SignOffDetail } from '../../model/sign-off.ts';
import { canonicalJson, isSignedConfig } from '../../model/sign-off-record.ts';
import { type SignOffSide, targetsOf } from '../case/case.ts';
import { heirsOf } from '../case/family.ts';
import { type Difference, type EarlierState, type State, stepDown } from './difference.ts';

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
function signOffSteps(base: SignOffSide, now: SignOffSide, { requirements, config }: State): Difference[] {
  const heirs = heirsOf(requirements);
  const targets = targetsOf({ config }).filter((target) => target !== undefined);
  const before = contentsOf(base);
  const kept = new Set(contentsOf(now).values());
  const resultsById = groupBy(now.results, ({ requirements: [id] }) => id);

  function compare(earlier: BoundResult, id: string, target: string | undefined): Difference[] {
    const results = (resultsById.get(id) ?? []).filter((one) => one.target === undefined || one.target === target);
    const steps: Difference[] = [];
    const subject = { check: earlier.name, ...(target && { target }) };
    const add = (from: string, to: string, message: string) =>
      steps.push({ id, ...stepDown({ rule: 'check-removed', from, to }, message, subject) });
    const demanded = termsOf(earlier, base);
    if (!results.some((one) => isAsStrict(termsOf(one, now), demanded))) {
      const heir = results.find(({ name }) => name === earlier.name) ?? results[0];
      const [from, to] = [describeTerms(demanded), heir ? describeTerms(termsOf(heir, now)) : 'gone'];
      const message = heir
        ? `Its sign-off rule is eased from (${from}) to (${to}).`
        : `Its sign-off rule (${from}) is gone.`;
      add(from, to, message);
    }
    for (const rejection of earlier.signOff?.given.filter(({ state }) => state === 'rejected') ?? []) {
      const content = before.get(rejection.file);
      const isKept = content === undefined || kept.has(content);
      if (isKept && (results.length === 0 || isAnswered(rejection, results))) continue;
      const message = `The rejection by ${rejection.by} in ${rejection.file} ${isKept ? 'no longer counts' : 'is deleted or edited'}.`;
      add(`rejected by ${rejection.by} at ${rejection.date}`, 'lifted', message);
    }
    return steps;
  }

  // A requirement or a target that is removed is a finding of its own.
  return base.results.flatMap((earlier) => {
    const id = heirs.get(earlier.requirements[0] ?? '');
    if (id === undefined || (earlier.target !== undefined && !targets.includes(earlier.target))) return [];
    const isSplit = earlier.target === undefined && resultsById.get(id)?.some(({ target }) => target !== undefined);
    return (isSplit ? targets : [earlier.target]).flatMap((target) => compare(earlier, id, target));
  });
}

/** The sign-offs, and the signatures of waivers and exclusions, that the base lacks. */
function newSignatures(base: SignOffSide, now: SignOffSide): Difference[] {
  // A report holds no files, only what was made of them.
  const asJudged = ({ file, diff, ...judged }: JudgedSignOff) => canonicalJson(judged);
  const judged = base.results.flatMap(({ signOff }) => signOff?.given ?? []);
  const known = new Set([...contentsOf(base).values(), ...judged.map(asJudged)]);
  const contents = contentsOf(now);
  const signOffs = now.results.flatMap(({ requirements: [id = ''], signOff, target }) =>
    (signOff?.given ?? [])
      .filter((one) => !known.has(contents.get(one.file) ?? asJudged(one)))
      .map((one): Difference => ({ id, kind: 'signed', message: describeSignOff(one), ...(target && { target }) })),
  );
  const entries = now.filed
    .filter(isSignedConfig)
    .filter(({ file, signature }) => !known.has(contents.get(file) ?? '') && signature === 'good')
    .flatMap(({ record: { by, waivers, notApplicable } }) => [
      ...waivers.map(({ requirement }) => ({ ids: [requirement], message: `${by} signed its waiver.` })),
      ...notApplicable.map((one) => ({ ids: Object.keys(one.requirements), message: `${by} signed its exclusion.` })),
    ])
    .flatMap(({ ids: [id, ...also], message }): Difference[] =>
      id === undefined ? [] : [{ id, kind: 'signed', message, ...(also.length > 0 && { also }) }],
    );
  return [...signOffs, ...entries];
}

export function signOffDifferences({ signOffs: base }: EarlierState, now: State): Difference[] {
  if (!base || !now.signOffs) return [];
  return distinct([...signOffSteps(base, now.signOffs, now), ...newSignatures(base, now.signOffs)]);
}
