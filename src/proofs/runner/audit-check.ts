import { sha256 } from '../../platform/project-files.ts';
import type { AuditedCheck } from '../../model/audit.ts';
import type { Assertion } from '../../model/check.ts';
import { isEmptiness } from '../../model/emptiness.ts';
import type { Secret } from '../../model/secret.ts';
import type { Mutation } from '../../model/worker-protocol.ts';
import type { FoundCheck, Lane } from './lane.ts';
import { outcomeOf } from './outcome.ts';
import { runControl } from './run-checks.ts';
import { groupBy } from '../../model/group-by.ts';

/** A standard's check may read a whole repository for each change, and its author has audited it in full. */
const MOST_FOR_A_STANDARD = 10;

export interface AuditBounds {
  seed: number;
  /** The most changes to try for one check. */
  limit: number;
}

type AuditFindings = Pick<AuditedCheck, 'verdict' | 'reason' | 'changes' | 'unguarded'> & { secrets: Secret[] };

export const unaudited = (verdict: AuditedCheck['verdict'], reason: string, secrets: Secret[] = []): AuditFindings => ({
  verdict,
  reason,
  changes: { possible: 0, tried: 0, noticed: 0 },
  unguarded: [],
  secrets,
});

const pointerOf = ({ keys }: Mutation) =>
  keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** The changes for each value, with the values in an order that depends on the seed alone. */
function byValue(mutations: Mutation[], seed: number): Mutation[][] {
  const groups = groupBy(mutations, ({ path, keys }) => sha256(JSON.stringify([seed, path, keys])));
  return [...groups.keys()].sort().map((key) => groups.get(key) ?? []);
}

/** No change adds a key, so only a control can show that a check guards against one. */
async function failsOnControl(check: FoundCheck, lane: Lane): Promise<boolean> {
  for (const swaps of check.options.rejects ?? []) {
    if (outcomeOf((await runControl(check, lane, swaps)).observation) === 'fail') return true;
  }
  return false;
}

const assertsNone = ({ matcher, actual }: Assertion) =>
  /^(\[\]|0|false)$/.test(actual) || /^(toBeUndefined|not\.toContain(Equal)?)$/.test(matcher);

const forbids = (assertion: Assertion) => assertsNone(assertion) || /^(not\.|toBeFalsy)/.test(assertion.matcher);

/** It read a field of an item, or a list that has no item yet. */
function searchesList(mutations: Mutation[]): boolean {
  const place = (path: string, keys: string[]) => JSON.stringify([path, keys]);
  const lists = new Set(mutations.filter(({ to }) => Array.isArray(to)).map(({ path, keys }) => place(path, keys)));
  return mutations.some(
    ({ path, keys, kind, to }) =>
      (kind === 'fill' && to === null) ||
      ((kind === 'alter' || kind === 'flip') && keys.some((_, depth) => lists.has(place(path, keys.slice(0, depth))))),
  );
}

/** Reruns a passing check once for each change to the evidence that it reads. */
export async function auditCheck(check: FoundCheck, lane: Lane, { seed, limit }: AuditBounds): Promise<AuditFindings> {
  if (check.invalid) return unaudited('not-passing', check.invalid);
  const { observation, mutations, secrets } = await lane.run(check, { trace: true });
  const outcome = outcomeOf(observation);
  if (outcome !== 'pass') return unaudited('not-passing', `Its outcome is ${outcome}.`, secrets);
  if (!mutations) return unaudited('not-auditable', 'It reads no structured evidence.', secrets);

  const changes = { possible: mutations.length, tried: 0, noticed: 0 };
  const unguarded: AuditFindings['unguarded'] = [];
  const most = check.standard && check.options.rejects?.length ? Math.min(limit, MOST_FOR_A_STANDARD) : limit;
  let complete = true;
  let examinesItems = false;
  for (const group of byValue(mutations, seed)) {
    complete = changes.tried < most;
    if (!complete) break;
    let noticed = false;
    let emptied = false;
    for (const mutation of group) {
      changes.tried++;
      const changed = (await lane.run(check, { mutations: [mutation] })).observation;
      const lacks = ['partial', 'missing'].includes(outcomeOf(changed));
      // Neither a crash nor an empty list is a judgement: both would "catch out" a check that asserts nothing.
      noticed = outcomeOf(changed) === 'fail' || (lacks && !changed.missing.every(isEmptiness));
      emptied ||= lacks;
      if (noticed) break;
    }
    const [first] = group as [Mutation];
    // A mapping is read on the way to its values, so it is not listed beside them.
    const isLeaf = group.some(({ kind, to }) => kind !== 'drop' && (kind !== 'empty' || Array.isArray(to)));
    if (noticed) changes.noticed++;
    else if (emptied) examinesItems = true;
    else if (isLeaf) unguarded.push({ path: first.path, pointer: pointerOf(first) });
  }
  unguarded.sort((a, b) => `${a.path}${a.pointer}`.localeCompare(`${b.path}${b.pointer}`, 'en', { numeric: true }));
  if (changes.noticed > 0 || (await failsOnControl(check, lane)))
    return { verdict: 'sound', changes, unguarded, secrets };
  // An item made up to match its filter would also match a mistyped one.
  const findsNothing =
    (observation.assertions.some(assertsNone) && searchesList(mutations)) ||
    (examinesItems && observation.assertions.some(forbids));
  if (!check.options.rejects?.length && findsNothing) {
    const reason =
      'It searches a list and finds nothing. Add `rejects` with a bad file, to show that it would find something.';
    return { verdict: 'not-auditable', reason, changes, unguarded: [], secrets };
  }

  const reason = mutations.every(({ keys, kind, to }) => keys.length === 0 && kind === 'empty' && !Array.isArray(to))
    ? 'It reads only fields that its evidence does not have. Is one misspelled? If the field must be absent, add `rejects` with a file that has it.'
    : `None of ${changes.tried} changes to its evidence made it fail.${complete ? '' : ' Raise --limit to try more.'}`;
  return { verdict: 'cannot-fail', reason, changes, unguarded, secrets };
}
