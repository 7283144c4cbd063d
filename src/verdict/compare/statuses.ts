import type { BaselineEntry } from '../../model/baseline.ts';
import { broke, held } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import { memoize } from '../../model/memoize.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Assessed, View } from '../status/assess.ts';
import { lacksLess, lockedForm } from '../baseline/check-states.ts';
import { type Locked, lockedSide } from '../baseline/locked.ts';
import { OUTCOME_RANK, STATUS_RANK } from '../case/ranks.ts';
import { requirementsOn, type TargetName } from '../case/case.ts';
import { grownClaim } from './claims.ts';
import { checkSteps, exchanges, unlockedFalls } from './checks.ts';
import { type Difference, type EarlierState, type Found, type State, stepDown } from './difference.ts';
import { exclusionDifferences } from './exclusions.ts';
import { failureGains, mendedWhole } from './failures.ts';
import { isAsLocked, type Pairing, pairChecks } from './pairing.ts';
import { editedToGreen, proofEdits } from './proof-edits.ts';
import { indexProofs, proofSteps, successionsOf } from './proofs.ts';
import { releaseComparer } from './release-rules.ts';

const SHOWN_CHILDREN = 3;

/** `explained` says that a check has dropped or gone, which already accounts for the unproven clauses. */
function clauseSteps({ requirement, clauses }: Assessed, entries: BaselineEntry[], explained: boolean): Found[] {
  const step = (rule: 'uncovered' | 'known-gap', from: string, message: string) =>
    stepDown({ rule, from, to: rule }, message);
  const unproven = explained ? [] : clauses.filter(({ state }) => state === 'unproven').map(({ text }) => text);
  if (entries.some(({ status }) => status === 'pass')) {
    const uncovered = `It passed, and now no passing check covers ${unproven.length} of its clauses.`;
    const marked = 'It passed, and is now marked as a known gap.';
    return [
      ...(unproven.length > 0 ? [step('uncovered', 'pass', uncovered)] : []),
      ...(requirement.gap === undefined ? [] : [step('known-gap', 'pass', marked)]),
    ];
  }
  const proven = entries.flatMap((entry) => entry.proven ?? []).map(({ clause }) => clause);
  return unproven
    .filter((text) => proven.some((known) => known.includes(text) || text.includes(known)))
    .map((text) => step('uncovered', `proven: ${text}`, `No passing check covers "${text}" any more.`));
}

/** What has got better than its entry says, apart from new checks. */
function improvementOf({ requirement, clauses, own }: Assessed, pairing: Pairing, entry?: BaselineEntry) {
  const { kept } = pairing;
  const status = entry?.status ?? 'gap';
  // A failing check that is now blocked raises the status, though nothing has been mended.
  const masked = kept.some(([before, now]) => now.outcome === 'blocked' && broke(before.outcome));
  if (!masked && STATUS_RANK[own.status] > STATUS_RANK[status]) return `It went from ${status} to ${own.status}.`;
  for (const [before, now] of kept.filter(([, { outcome }]) => outcome !== 'blocked')) {
    if (OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome]) {
      return `"${now.name}" went from ${before.outcome} to ${now.outcome}.`;
    }
    if (lacksLess(before, lockedForm(now))) return `"${now.name}" lacks less than it did.`;
  }
  if (entry?.status !== 'partial' || !entry.proven || entry.hash !== requirement.hash) return undefined;
  const known = entry.proven.map(({ clause }) => clause);
  const gained = clauses.find(({ text, state }) => state === 'proven' && !known.includes(text));
  return gained && `"${gained.text}" is now proven.`;
}

const isNewTarget = ({ targets }: BaselineEntry, target: TargetName) => target !== undefined && !targets?.[target];

function gains(item: Assessed, pairing: Pairing, entry: BaselineEntry | undefined, target: TargetName): Found[] {
  if (entry?.status === 'excluded') {
    const message = `It applies again; its status is ${item.standing.status}.`;
    return [{ kind: 'included', message, gain: 'It applies again.' }];
  }
  // A check that stands in for one that passed is no news.
  const heirs = pairing.replaced.filter(([before]) => before.outcome === 'pass').map(([, heir]) => heir);
  const holding = pairing.added.filter((check) => held(check.outcome) && !heirs.includes(check));
  const improvement = improvementOf(item, pairing, entry);
  const gain = improvement ?? (holding[0] && `The new check "${holding[0].name}" holds.`);
  const gainedBy = entry && isNewTarget(entry, target) ? 'target' : improvement ? undefined : holding;
  if (!gain) return [];
  const mended = mendedWhole(pairing);
  const told = mended ? { message: `${gain} ${mended.text}`, check: mended.check } : { message: gain };
  return [{ kind: 'improved', ...told, gain, gainedBy }];
}

function fallThroughChildren({ standing: { status, reasons } }: Assessed, entry: BaselineEntry, locked: Locked) {
  const children = reasons.filter(({ kind }) => kind === 'child').map(({ message }) => message);
  const from = children.length > 0 ? locked.statusOf(entry.id) : status;
  if (STATUS_RANK[status] >= STATUS_RANK[from]) return [];
  const message = `It went from ${from} to ${status}. ${children.slice(0, SHOWN_CHILDREN).join('. ')}.`;
  return [{ kind: 'regressed', message } satisfies Found];
}

const hasRisen = ({ own, standing }: Assessed, entry: BaselineEntry, locked: Locked) =>
  STATUS_RANK[own.status] > STATUS_RANK[entry.status] ||
  STATUS_RANK[standing.status] > STATUS_RANK[locked.statusOf(entry.id)];

/** Returns a function that says what became of a requirement's checks and status for one target. */
export function statusComparer(before: EarlierState, now: State, signOffs: Difference[]) {
  const proofsOf = indexProofs(before.replayed);
  const triedOf = indexProofs({ before: before.tried });
  const signOffsById = groupBy(signOffs, ({ id }) => id);
  const compareReleases = releaseComparer(before, now);
  const knowsOnlyOutcomes = !before.replayed?.before?.length && !compareReleases;
  const passedAtBase = groupBy(
    (before.replayed?.reexamined ?? []).filter((one) => one.passedAtBase),
    ({ name }) => name,
  );
  const earlierOn = memoize(
    (target: TargetName) => before.side && new Map(requirementsOn(before.side, target).map((one) => [one.id, one])),
  );

  return (requirement: Requirement, view: View): Found[] => {
    const locked = lockedSide(before.baseline, view.target);
    const item = view.assessed.get(requirement.id);
    if (!item) return exclusionDifferences(requirement, view, before);
    const entries = locked.entriesFor(requirement);
    if (knowsOnlyOutcomes && item.children.length === 0 && isAsLocked(item, entries)) return [];

    const pairing = pairChecks(entries, item.checks, !!now.hasUnboundFailure);
    const proofs = proofsOf(item, view.target);
    const successions = successionsOf(item, proofs, pairing);
    const rose = pairing.gone.length > 0 && entries.some((entry) => hasRisen(item, entry, locked));
    const tried = item.checks.length > 0 ? triedOf(item, view.target).before : [];
    const found = checkSteps(item, pairing, rose, before, tried);
    found.push(...clauseSteps(item, entries, found.some(({ step }) => step) || item.checks.length === 0));
    found.push(...proofSteps(item, successions, pairing, found));
    found.push(...unlockedFalls(item, pairing, passedAtBase));
    const [entry] = entries;
    if (entry && !isNewTarget(entry, view.target) && !found.some(({ step }) => step)) {
      const written = earlierOn(view.target)?.get(entry.id);
      found.push(...grownClaim(item, { entry, written, changedFiles: before.changedFiles }, pairing, proofs));
    }

    const eased = (signOffsById.get(requirement.id) ?? []).filter(({ target = view.target }) => target === view.target);
    const steps = [...found, ...eased.filter(({ step }) => step)];
    const has = (rule: string) => steps.some(({ step }) => step?.rule === rule);
    // A status that rose because less is asked has not improved.
    const gained =
      has('check-removed') || has('check-softened') || has('rules-eased')
        ? []
        : [...gains(item, pairing, entry, view.target), ...failureGains(requirement.id, pairing, before)];
    found.push(...gained);
    if (!entry) return found;

    if (!has('check-softened') && !has('rules-eased'))
      found.push(...editedToGreen(item, entry, now.checkFiles, before.changedFiles));
    if (steps.every(({ check }) => check === undefined)) found.push(...fallThroughChildren(item, entry, locked));
    const isNamed = (name: string) =>
      [...steps, ...found].some(({ check, gain, step }) => check === name && (step ?? gain)) ||
      gained.some(({ message }) => message.includes(`"${name}"`));
    found.push(...proofEdits(successions), ...exchanges(pairing, successions, isNamed));
    return compareReleases ? [...found, ...compareReleases(item, entry.id, view.target, found, isNamed)] : found;
  };
}
