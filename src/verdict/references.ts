import type { BoundResult } from '../model/check.ts';
import { type Diagnostic, formatPlace, type Place, problem } from '../model/diagnostic.ts';
import type { Requirement } from '../model/requirement.ts';
import { didYouMean } from '../model/nearest.ts';
import { childrenByParent, childrenFirst } from './case/family.ts';

const LIST_HINT = 'Run `upheld list` to see the IDs.';
/** Each suggestion reads every ID, which a wholesale rename would make slow. */
const MOST_SUGGESTIONS = 200;

export function createSuggester(requirements: Requirement[]): (id: string) => string {
  const ids = requirements.map(({ id }) => id);
  let given = 0;
  return (id) => {
    if (given++ >= MOST_SUGGESTIONS) return LIST_HINT;
    const heir = requirements.find(({ was }) => was.includes(id));
    return heir ? `It is now "${heir.id}".` : didYouMean(id, ids, LIST_HINT);
  };
}

function cycleProblems(requirements: Requirement[]): Diagnostic[] {
  const sound = new Set(childrenFirst(requirements));
  const children = childrenByParent(requirements);
  // Each requirement that is left has a child that is left too, so a walk down must come round.
  const walk = new Set<string>();
  let id = requirements.find((requirement) => !sound.has(requirement.id))?.id;
  for (; id !== undefined && !walk.has(id); id = children.get(id)?.find((child) => !sound.has(child))) walk.add(id);
  if (id === undefined) return [];
  const cycle = [...[...walk].slice([...walk].indexOf(id)), id].reverse();
  const place = requirements.find((requirement) => requirement.id === id);
  return [
    problem('refines-cycle', `\`refines\` goes in a cycle: ${cycle.join(' → ')}.`, 'Remove one of these links.', place),
  ];
}

/** Faults in how requirements name one another through `refines` and `was`. */
export function relationProblems(requirements: Requirement[]): Diagnostic[] {
  if (requirements.every(({ refines, was }) => refines.length + was.length === 0)) return [];
  const ids = new Set(requirements.map(({ id }) => id));
  const holders = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const suggest = createSuggester(requirements);
  const problems = cycleProblems(requirements);
  for (const requirement of requirements) {
    for (const parent of requirement.refines.filter((id) => !ids.has(id))) {
      const message = `${requirement.id} refines "${parent}", but no requirement has that ID.`;
      problems.push(problem('unknown-parent', message, suggest(parent), requirement));
    }
    for (const former of requirement.was) {
      const holder = holders.get(former) ?? requirement;
      holders.set(former, holder);
      if (holder === requirement && former !== requirement.id) continue;
      const message = `${requirement.id} lists "${former}" as a former ID, but ${holder.id} at ${formatPlace(holder)} has that ID too.`;
      problems.push(
        problem('was-conflict', message, 'An ID, present or former, can lead to one requirement only.', requirement),
      );
    }
  }
  return problems;
}

/** Faults in how checks name requirements. */
export function checkProblems(
  checks: Pick<BoundResult, 'requirements' | 'name' | 'file' | 'line' | 'target'>[],
  { requirements, unselected = [] }: { requirements: Requirement[]; unselected?: Requirement[] | undefined },
): Diagnostic[] {
  const ids = new Set([...requirements, ...unselected].map(({ id }) => id));
  const named = new Map<string, (Place & { target?: string })[]>();
  const suggest = createSuggester(requirements);
  const problems: Diagnostic[] = [];
  for (const check of checks) {
    for (const id of check.requirements) {
      if (!ids.has(id)) {
        const message = `The check "${check.name}" names "${id}", but no requirement has that ID.`;
        problems.push(problem('unknown-id', message, suggest(id), check));
        continue;
      }
      const key = `${id}\0${check.name}`;
      const namesakes = named.get(key) ?? [];
      const twin = namesakes.find(({ target }) => !target || !check.target || target === check.target);
      named.set(key, [...namesakes, check]);
      if (!twin) continue;
      const message = `${id} has two checks named "${check.name}": here and at ${formatPlace(twin)}.`;
      const hint = 'Rename one. If one check file imports another, move what they share to a third file.';
      problems.push(problem('duplicate-check', message, hint, check));
    }
  }
  return problems;
}
