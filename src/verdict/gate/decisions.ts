import type { Decision } from '../../model/config.ts';
import type { Blocker, Finding, JudgedDecision } from '../../model/report.ts';
import { isNegated, selectorMatcher, termsOf } from '../../model/selector.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Assessed, View } from '../status/assess.ts';
import { earlierBaseline } from '../baseline/before.ts';
import { type Case, isFor, requirementsOn, type TargetName } from '../case/case.ts';
import { heirsOf, reachable, withDescendants } from '../case/family.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import type { Setback } from '../compare/since.ts';
import { wholeReachOf } from '../case/reach.ts';
import type { Waive } from '../case/waivers.ts';

const MOST_CAUSES = 20;
/** While one of these stands, a status may be better than the product is. */
const DOUBTS: Finding['rule'][] = [
  'check-removed',
  'check-softened',
  'examines-less',
  'rules-eased',
  'proof-updated',
  'blocked-failure',
  'stale',
  'unlinked',
  'uncovered',
  'removed',
  'excluded',
];

interface Shortfall {
  item: Assessed;
  view: View;
}

function blockerOf(shortfalls: Shortfall[], waive: Waive): Blocker {
  const rank = ({ item: { standing } }: Shortfall) => (standing.failing ? -1 : STATUS_RANK[standing.status]);
  const [{ item }] = shortfalls.toSorted((a, b) => rank(a) - rank(b)) as [Shortfall];
  const { id, owner, action } = item.requirement;
  const targets = shortfalls.map(({ view }) => view.target);
  const named = targets.filter((target) => target !== undefined);
  return {
    id,
    status: item.standing.status,
    reason: item.standing.reasons[0]?.message ?? '',
    ...(owner && { owner }),
    ...(action && { action }),
    waived: !!waive(id, targets),
    ...(named.length > 0 && { targets: named }),
  };
}

function byRequirement(shortfalls: Shortfall[]): Shortfall[][] {
  const failingFirst = shortfalls.toSorted(
    (a, b) => Number(!a.item.standing.failing) - Number(!b.item.standing.failing),
  );
  return [...groupBy(failingFirst, ({ item }) => item.requirement.id).values()];
}

/** The descendants that fall short by something of their own, where someone can act. */
const causesOf = ({ item, view }: Shortfall): Shortfall[] =>
  [...reachable(item.children, (id) => view.assessed.get(id)?.children)]
    .flatMap((id) => view.assessed.get(id) ?? [])
    .filter(({ standing }) => standing.reasons.some(({ kind }) => kind !== 'child'))
    .map((cause) => ({ item: cause, view }));

const made = new WeakMap<Waive, Map<string, Blocker>>();

/** Decisions that wait for the same thing share one object, and each is worked out once. */
function sharedBlocker(shortfalls: Shortfall[], waive: Waive): Blocker {
  const known = made.get(waive) ?? new Map<string, Blocker>();
  const key = `${shortfalls[0]?.item.requirement.id} ${shortfalls.map(({ view }) => view.target)}`;
  let blocker = known.get(key);
  if (!blocker) {
    const causes = byRequirement(shortfalls.flatMap(causesOf)).slice(0, MOST_CAUSES);
    blocker = blockerOf(shortfalls, waive);
    if (causes.length > 0) blocker.causes = causes.map((cause) => blockerOf(cause, () => undefined));
    made.set(waive, known.set(key, blocker));
  }
  return blocker;
}

/** All that it rests on, or rested on before this change. */
function dependenciesOf(decision: Decision, given: Case): Set<string> {
  const heirs = heirsOf(given.requirements);
  const locked = [...(earlierBaseline(given)?.values() ?? [])];
  const before = given.base?.config.decisions.find(({ id }) => id === decision.id);
  // Without a base, all that is known of a requirement that is gone is its ID, so any other term may have held.
  const byId = decision.requires.flatMap((selector) => {
    const terms = termsOf(selector);
    if (isNegated(selector)) return terms.some(({ key }) => key) ? [] : selector;
    return ['*', ...terms.filter(({ key }) => !key).map(({ value }) => `"${value}"`)].join(' ');
  });
  const gone = given.base ? [] : locked.filter(({ id }) => !heirs.has(id)).filter(selectorMatcher(byId));
  const ids = [
    ...wholeReachOf(decision, given),
    ...[decision, before].flatMap((one) => (one && given.base ? [...wholeReachOf(one, given.base)] : [])),
    ...gone.map(({ id }) => id),
  ];
  return new Set([...withDescendants(ids, locked)].map((id) => heirs.get(id) ?? id));
}

function doubtsOn(decision: Decision, views: View[], setbacks: Setback[], waive: Waive, given: Case): Blocker[] {
  const concerns = (target: TargetName) => isFor(decision, target) || !views.some((view) => view.target === target);
  const open = setbacks.filter(
    ({ rule, accepted, on }) => DOUBTS.includes(rule) && accepted === undefined && (!on.length || on.some(concerns)),
  );
  if (open.length === 0) return [];
  const dependencies = dependenciesOf(decision, given);
  const onEach = (one: Setback) => (one.reaches ?? [...dependencies]).map((id) => ({ ...one, id }));
  return open
    .flatMap((one) => (one.rule === 'proof-updated' ? onEach(one) : one))
    .filter(
      (one) =>
        one.decision === decision.id ||
        (!(one.decision && one.rule === 'rules-eased') && dependencies.has(one.keptBy ?? one.id)),
    )
    .map(({ id, rule, message, on }) => {
      const concerned = views.filter(({ target }) => on.includes(target) && isFor(decision, target));
      const item = [...concerned, ...views].map(({ assessed }) => assessed.get(id)).find(Boolean);
      const { owner } = item?.requirement ?? {};
      return {
        id,
        status: item?.standing.status ?? 'gap',
        reason: message,
        ...(owner && { owner }),
        waived: rule !== 'proof-updated' && !!waive(id, on),
      };
    });
}

export function judgeDecision(
  decision: Decision,
  all: View[],
  setbacks: Setback[],
  waive: Waive,
  given: Case,
): JudgedDecision {
  const { id, title, requires, atLeast, enforce, targets } = decision;
  const matches = selectorMatcher(requires);
  const views = all.filter(({ target }) => isFor(decision, target));
  const required = views.flatMap((view) =>
    [...view.assessed.values()].filter(({ requirement }) => matches(requirement)).map((item) => ({ item, view })),
  );
  const isShort = ({ item }: Shortfall) => STATUS_RANK[item.standing.status] < STATUS_RANK[atLeast];
  const short = required.filter(isShort);
  const blockers = byRequirement(short).map((shortfalls) => sharedBlocker(shortfalls, waive));
  const listed = new Map(blockers.map((blocker) => [blocker.id, blocker]));
  for (const doubt of doubtsOn(decision, all, setbacks, waive, given)) {
    // A requirement is listed once, and as open if anything about it is.
    const known = listed.get(doubt.id);
    if (!known || (known.waived && !doubt.waived)) listed.set(doubt.id, doubt);
  }

  const ids = new Set(required.map(({ item }) => item.requirement.id));
  let verdict: JudgedDecision['verdict'] = 'waiting';
  if (short.some(({ item, view }) => item.standing.failing && !waive(item.requirement.id, [view.target])))
    verdict = 'no-go';
  else if (ids.size > 0 && [...listed.values()].every(({ waived }) => waived))
    verdict = listed.size > 0 ? 'go-with-waivers' : 'go';

  const exclusions = views
    .filter(({ excluded }) => excluded.size > 0)
    .flatMap(({ target, excluded }) =>
      requirementsOn(given, target)
        .filter((one) => excluded.has(one.id) && matches(one))
        .map((one) => ({ id: one.id, reported: excluded.get(one.id)?.reported })),
    );
  const excludedIds = [...new Set(exclusions.map((one) => one.id))].filter((one) => !ids.has(one));
  const caveats = required.filter((one) => !isShort(one) && one.item.checks[0]?.reported?.caveats).length;
  const selfExcluded = exclusions.filter(({ reported }) => reported).length;
  const unselected = given.unselected?.filter(matches).length ?? 0;
  return {
    id,
    title,
    verdict,
    atLeast,
    enforce,
    requirements: [...ids],
    blockers: [...listed.values()].sort((a, b) => Number(a.waived) - Number(b.waived)),
    ...(excludedIds.length > 0 && { excluded: excludedIds.length, excludedIds }),
    ...(selfExcluded > 0 && { selfExcluded }),
    ...(caveats > 0 && { caveats }),
    ...(unselected > 0 && { unselected }),
    ...(targets && { targets }),
  };
}
