import { type Difference, DIFFERENCE_KINDS } from '../../model/difference.ts';
import type {
  ExcludedRequirement,
  Exclusion,
  JudgedDecision,
  JudgedRequirement,
  Report,
  Standing,
} from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import { wordDiff } from './text-diff.ts';
import { editOf, weakening } from './texts.ts';
import { waiverChanges } from './waivers.ts';
import { STATUS_RANK } from '../ranks.ts';
import { checkDifferences, fileDifferences, type Release } from '../releases/check-differences.ts';

type Listed = JudgedRequirement | ExcludedRequirement;
type Place = Standing | { excluded: Exclusion };

const listedIn = ({ requirements, excluded = [] }: Report): Listed[] => [...requirements, ...excluded];
const judged = (one?: Listed) => (one && 'status' in one ? one : undefined);
const placeOf = (one: Listed): Place => judged(one) ?? { excluded: one as Exclusion };

/** Only where both have a status are their clauses known. */
const asWritten = (one: Listed, other: Listed): Requirement => ({
  ...one,
  clauses: (judged(other) && judged(one)?.clauses.map(({ text }) => text)) ?? [],
});

function specDifferences(before: Listed, now: Listed): Difference[] {
  const { id } = now;
  const [old, present] = [asWritten(before, now), asWritten(now, before)];
  const diff = before.hash === now.hash ? undefined : wordDiff(before.text, now.text);
  const weaker = diff && weakening(old, present, diff);
  return [
    ...(before.id === id ? [] : [{ id, kind: 'renamed', message: `It was ${before.id}.` } as const]),
    ...(diff ? [{ id, kind: 'reworded', message: 'Its text changed.', diff } as const] : []),
    ...(weaker ? [{ id, kind: 'weakened', message: weaker } as const] : []),
    ...[editOf(old, present) ?? []].flat(),
  ];
}

const labelOf = ({ status, failing, signed }: Standing) =>
  `${status}${failing ? ' (failing)' : signed ? ' (by sign-off alone)' : ''}`;
const rankOf = ({ status, failing, signed }: Standing) => STATUS_RANK[status] - (failing || signed ? 0.5 : 0);
const termsOf = ({ by, reason, signed }: Exclusion) => `by ${by}${signed ? ', signed' : ''}: ${reason}`;

function statusDifference(before: Place, now: Place): Pick<Difference, 'kind' | 'message'> | undefined {
  if ('excluded' in now) {
    if ('excluded' in before && termsOf(before.excluded) === termsOf(now.excluded)) return undefined;
    const was = 'excluded' in before ? `It was excluded ${termsOf(before.excluded)}.` : `It was ${labelOf(before)}.`;
    return { kind: 'excluded', message: `${was} It is excluded ${termsOf(now.excluded)}` };
  }
  if ('excluded' in before) return { kind: 'included', message: `It applies again; its status is ${labelOf(now)}.` };
  if (rankOf(before) === rankOf(now)) return undefined;
  const why = now.reasons[0] ? ` ${now.reasons[0].message}` : '';
  return {
    kind: rankOf(now) > rankOf(before) ? 'improved' : 'regressed',
    message: `It went from ${labelOf(before)} to ${labelOf(now)}.${why}`,
  };
}

function statusDifferences(before: Listed, now: Listed): Difference[] {
  const { id } = now;
  const [earlier = {}, targets = {}] = [judged(before)?.targets, judged(now)?.targets];
  const byTarget = Object.keys({ ...earlier, ...targets }).flatMap((target): Difference[] => {
    const [old, present] = [earlier[target], targets[target]];
    if (!judged(before) || !judged(now)) return [];
    if (!present) return [{ id, target, kind: 'excluded', message: `It is no longer judged for ${target}.` }];
    const found = old && statusDifference(old, present);
    if (!old)
      return 'excluded' in present
        ? []
        : [{ id, target, kind: 'included', message: `It is now judged for ${target}, as ${labelOf(present)}.` }];
    return found ? [{ id, target, ...found }] : [];
  });
  const whole = statusDifference(placeOf(before), placeOf(now));
  const isAlike =
    byTarget.length === Object.keys(targets).length && byTarget.every(({ message }) => message === whole?.message);
  return [...(whole ? [{ id, ...whole }] : []), ...(isAlike ? [] : byTarget)];
}

function waiverDifferences(id: string, before?: Listed, now?: Listed): Difference[] {
  const earlier = (judged(before)?.waivers ?? []).map((waiver) => ({ ...waiver, requirement: id }));
  const waivers = judged(now)?.waivers ?? [];
  const restated = waivers.flatMap(({ by, reason, expires, state, signed }): Difference[] => {
    const old = earlier.find((one) => one.by === by && one.reason === reason && one.expires === expires);
    if (!old || (old.state === state && old.signed === signed)) return [];
    const message = `The waiver by ${by} until ${expires} was ${old.state}, and is ${state}${old.signed === signed ? '' : signed ? ' and signed' : ' and unsigned'}.`;
    return [state === 'active' ? { id, kind: 'waiver-added', message, reason } : { id, kind: 'edited', message }];
  });
  return [...waiverChanges(waivers, earlier), ...restated];
}

function decisionDifferences(before: JudgedDecision[], now: JudgedDecision[]): Difference[] {
  const terms = ({ atLeast, enforce, targets = [], requirements }: JudgedDecision) =>
    `at least ${atLeast}${enforce ? ', enforced' : ''}${targets.map((name) => `, on ${name}`).join('')}: ${requirements.toSorted().join(' ')}`;
  return [...new Set([...now, ...before].map(({ id }) => id))].flatMap((id): Difference[] => {
    const [old, present] = [before, now].map((all) => all.find((one) => one.id === id));
    const said = (message: string): Difference => ({
      id,
      kind: 'decision-changed',
      message: `"${(present ?? old)?.title}" ${message}`,
    });
    if (!old || !present)
      return [said(present ? `is new; it is ${present.verdict}.` : `is gone; it was ${old?.verdict}.`)];
    return [
      ...(old.verdict === present.verdict ? [] : [said(`went from ${old.verdict} to ${present.verdict}.`)]),
      ...(terms(old) === terms(present)
        ? []
        : [{ ...said('requires something else.'), diff: wordDiff(terms(old), terms(present)) }]),
    ];
  });
}

/** A target's params are part of the proof of each check that runs for it. */
function paramDifferences(before: Report, now: Report): Difference[] {
  return Object.entries(now.targets ?? {}).flatMap(([target, { params = {} }]): Difference[] => {
    const [from, to] = [canonicalJson(before.targets?.[target]?.params ?? {}), canonicalJson(params)];
    const [id, ...also] = now.requirements
      .filter(({ checks }) => checks.some((one) => one.target === target))
      .map((one) => one.id);
    if (!before.targets?.[target] || from === to || id === undefined) return [];
    const message = `The params of the target changed, from ${from} to ${to}.`;
    return [{ id, target, kind: 'check-changed', message, ...(also.length > 0 && { also }) }];
  });
}

function addition(one: Listed): Difference[] {
  const place = placeOf(one);
  const state = 'excluded' in place ? `it is excluded ${termsOf(place.excluded)}` : `its status is ${labelOf(place)}.`;
  const signOffs = checkDifferences(one.id, [], judged(one)?.checks ?? []).filter(({ kind }) => kind === 'signed');
  return [
    { id: one.id, kind: 'added', message: `A new requirement; ${state}` },
    ...waiverDifferences(one.id, undefined, one),
    ...signOffs,
  ];
}

/** What differs between two reports. What a partial one leaves out is taken neither for added nor for removed. */
export function compareReleases(before: Release, now: Release): Difference[] {
  const [old, present] = [before.report, now.report];
  const earlier = new Map(listedIn(old).map((one) => [one.id, one]));
  const heirs = new Map<string, string>();
  const found = listedIn(present).flatMap((one) => {
    const formers = [one.id, ...one.was].flatMap((id) => earlier.get(id) ?? []);
    if (formers.length === 0) return old.run.partial ? [] : addition(one);
    for (const { id } of formers) heirs.set(id, one.id);
    return formers.flatMap((former) => [
      ...specDifferences(former, one),
      ...statusDifferences(former, one),
      ...waiverDifferences(one.id, former, one),
      ...(judged(former) && judged(one)
        ? checkDifferences(one.id, judged(former)?.checks ?? [], judged(one)?.checks ?? [])
        : []),
    ]);
  });
  const removed = [...earlier.keys()]
    .filter((id) => !heirs.has(id) && !present.run.partial)
    .map((id): Difference => {
      const reason = present.removed.find((one) => one.id === id)?.reason;
      return { id, kind: 'removed', message: 'It is in no spec any more.', ...(reason && { reason }) };
    });
  const isWhole = !old.run.partial && !present.run.partial;
  const gate = `The gate went from ${old.gate.verdict} to ${present.gate.verdict}.`;
  return [
    ...(isWhole && old.gate.verdict !== present.gate.verdict
      ? [{ id: 'gate', kind: 'gate-changed', message: gate } as const]
      : []),
    ...(isWhole ? decisionDifferences(old.decisions, present.decisions) : []),
    ...[...found, ...removed, ...fileDifferences(before, now, heirs), ...paramDifferences(old, present)],
  ].sort((a, b) => DIFFERENCE_KINDS.indexOf(a.kind) - DIFFERENCE_KINDS.indexOf(b.kind));
}
