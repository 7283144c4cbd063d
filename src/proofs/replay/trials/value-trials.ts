import { groupBy } from '../../../model/group-by.ts';
import { type Literals, shapeOf } from '../../../model/survey.ts';
import type { Mutation } from '../../../model/worker-protocol.ts';
import { sha256 } from '../../../platform/project-files.ts';
import type { Contest } from './contest.ts';
import { afterMoves, trialOf } from './trial.ts';

const MOST_ADDED_LEVELS = 3;
const MOST_OPENERS = 8;
const FAR = 1e15;

const placeOf = ({ path, keys }: Mutation) => JSON.stringify([path, keys]);
const addsContainer = ({ kind, to }: Mutation) => kind === 'add' && typeof to === 'object';
const startsWith = (keys: string[], start: string[]) => start.every((key, index) => keys[index] === key);

/**
 * Takes one value of each shape in turn, so that a budget which ends early has still reached every kind of value.
 * Within a shape, those with the most changes come first, and a hash orders the rest alike in every run.
 */
function inTurns(mutations: Mutation[]): { changes: Mutation[]; turn: number }[] {
  const values = [...groupBy(mutations, placeOf)].map(([place, changes]) => ({ hash: sha256(place), changes }));
  values.sort((a, b) => b.changes.length - a.changes.length || (a.hash < b.hash ? -1 : 1));
  const turns = [...groupBy(values, ({ changes }) => shapeOf(changes[0] as Mutation)).values()].flatMap((alike) =>
    alike.map(({ changes }, turn) => ({ changes, turn, depth: changes[0]?.keys.length ?? 0 })),
  );
  // A single value makes a clearer counter-example than the mapping around it.
  return turns.sort((a, b) => a.turn - b.turn || b.depth - a.depth);
}

/** Walks a number out to where the old proof first rejects it. A limit may be computed, and so be in no source. */
async function findLimit(contest: Contest, far: Mutation): Promise<void> {
  const { from = 0 } = far;
  const rejects = (steps: number) => contest.hold(trialOf({ ...far, to: from + Math.sign(far.to as number) * steps }));
  let accepted = 0;
  let rejected = 1;
  while (rejected < FAR && !contest.isOver && !(await rejects(rejected))) {
    accepted = rejected;
    rejected *= 8;
  }
  while (rejected - accepted > 1 && !contest.isOver) {
    const middle = Math.floor((accepted + rejected) / 2);
    if (await rejects(middle)) rejected = middle;
    else accepted = middle;
  }
}

/** The changes below a key that a trial has added, which the check reads only once that key is there. */
async function deeperChanges(contest: Contest, added: Mutation, literals: Literals): Promise<Mutation[]> {
  if (!addsContainer(added)) return [];
  const found = await contest.trace(contest.old, literals, [added]);
  const inside = found.filter(
    ({ path, keys, kind }) => kind === 'add' && path === added.path && startsWith(keys, added.keys),
  );
  if (!Array.isArray(added.to)) return inside;
  return inside.map(({ keys, to }) => ({ ...added, to: [{ [keys.at(-1) as string]: to }] }));
}

/** How many keys two changes share from the top, if the items of a list are taken for one. */
function sharedKeys(a: Mutation, b: Mutation): number {
  const other = shapeOf(b).split('\0');
  const differing = shapeOf(a)
    .split('\0')
    .findIndex((key, index) => key !== other[index]);
  return differing < 0 ? a.keys.length : differing;
}

const nearestFault = (exemption: Mutation, faults: Mutation[]) =>
  faults
    .filter((one) => sharedKeys(exemption, one) < Math.min(exemption.keys.length, one.keys.length))
    .sort((a, b) => sharedKeys(b, exemption) - sharedKeys(a, exemption))[0];

/** The same change, made to the very item that has the fault. */
function besideFault(exemption: Mutation, fault: Mutation): Mutation {
  const shared = sharedKeys(exemption, fault);
  if (shared === 0) return exemption;
  return { ...exemption, path: fault.path, keys: [...fault.keys.slice(0, shared), ...exemption.keys.slice(shared)] };
}

/**
 * A successor may let bad evidence through when some other value is set, such as `exempt`. So each change that only
 * its reads or its literals suggest is joined with the nearest one that the old proof rejected.
 */
async function tryExemptions(contest: Contest, rejected: Mutation[], own: Mutation[], literals: ContestLiterals) {
  const oldNames = new Map([...contest.moves].map(([from, to]) => [to, from]));
  const oldShapes = new Set(own.map(shapeOf));
  const faults = rejected.filter(({ kind }) => kind !== 'empty' && kind !== 'fill');
  // In `mfa || exempt`, the second value is read only once the first is bad.
  const openers = [...groupBy(faults, shapeOf).values()].slice(0, MOST_OPENERS).map((alike) => alike.slice(0, 1));
  for (const successor of faults.length > 0 ? contest.successors : []) {
    const tried = new Set<string>();
    const settings: Mutation[][] = [[], ...openers];
    for (const setting of settings) {
      const { mutations } = afterMoves(trialOf(...setting), contest.moves);
      for (const suggested of await contest.trace(successor, literals, mutations)) {
        const key = shapeOf(suggested) + JSON.stringify([suggested.kind, suggested.to]);
        if (tried.has(key) || (oldShapes.has(shapeOf(suggested)) && !literals.gained.has(suggested.to))) continue;
        tried.add(key);
        const exemption = { ...suggested, path: oldNames.get(suggested.path) ?? suggested.path };
        const opener = setting.filter((one) => faults.includes(one));
        const nearest = nearestFault(exemption, opener.length > 0 ? opener : faults);
        if (nearest) await contest.hold(trialOf(nearest, besideFault(exemption, nearest)));
        // In `labels?.skip`, the inner key is read only once the outer one is there.
        if (addsContainer(exemption) && setting.length < MOST_ADDED_LEVELS) settings.push([...setting, exemption]);
      }
    }
    // It may also stand down when some file is there.
    const { sought } = successor.usual.survey;
    for (const file of Object.keys(sought).filter((one) => !sought[one] && !(one in contest.old.usual.survey.sought))) {
      const { when, mutations } = trialOf(...faults.slice(0, 1));
      await contest.hold({ mutations, files: { [file]: '' }, when: `${when} and there is a file ${file}` });
    }
  }
}

export type ContestLiterals = Literals & { gained: Set<unknown> };

/** Changes each value that the old proof reads in the files that `isComparable` admits. */
export async function tryValues(contest: Contest, literals: ContestLiterals, isComparable: (file: string) => boolean) {
  const own = (await contest.trace(contest.old, literals)).filter(({ path }) => isComparable(path));
  const turns = inTurns(own);
  const laterTurns = turns.flatMap(({ changes, turn }) => (turn > 0 ? changes : []));
  const rejected: Mutation[] = [];
  let level = turns.flatMap(({ changes, turn }) => (turn === 0 ? changes : []));
  for (let depth = 0; depth <= MOST_ADDED_LEVELS; depth++) {
    const next: Mutation[] = [];
    for (const mutation of level) {
      if (await contest.hold(trialOf(mutation))) rejected.push(mutation);
      else if (!contest.isOver && !isFilledList(mutation))
        next.push(...(await deeperChanges(contest, mutation, literals)));
    }
    level = next;
  }
  for (const far of rejected.filter(({ to, from }) => from !== undefined && Math.abs(to as number) === FAR)) {
    await findLimit(contest, far);
  }
  await tryExemptions(contest, rejected, own, literals);
  await contest.holdAll(laterTurns.map((mutation) => trialOf(mutation)));
}

/** A list whose made-up item has been given a key already. */
const isFilledList = ({ to }: Mutation) => Array.isArray(to) && Object.keys((to[0] as object) ?? {}).length > 0;
