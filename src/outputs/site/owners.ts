import type { JudgedRequirement } from '../../model/report.ts';
import { viewerOf } from '../../model/targets.ts';

/** A requirement that is someone's, on these targets. */
export interface Holding {
  requirement: JudgedRequirement;
  /** Absent where it is theirs on every target. */
  targets: string[] | undefined;
}

/** Its owner, and whoever has to sign it next. */
export const peopleOf = ({ owner, checks }: JudgedRequirement): string[] => [
  ...new Set([...(owner ? [owner] : []), ...checks.flatMap(({ signOff }) => signOff?.next?.who ?? [])]),
];

function peopleByTarget(requirement: JudgedRequirement): Map<string, string[] | undefined> {
  const { targets = {}, checks } = requirement;
  const isShared =
    checks.every(({ signOff }) => !signOff?.next) && Object.values(targets).every((one) => !('owner' in one));
  if (isShared || !requirement.targets) return new Map(peopleOf(requirement).map((person) => [person, undefined]));
  const seenOn = viewerOf(requirement);
  const people = new Map<string, string[]>();
  for (const name of Object.keys(targets)) {
    const seen = seenOn(name);
    for (const person of seen ? peopleOf(seen) : []) {
      if (!people.get(person)?.push(name)) people.set(person, [name]);
    }
  }
  return people;
}

/** What each person owns or has to sign, in the order given. */
export function holdingsOf(requirements: JudgedRequirement[]): Map<string, Holding[]> {
  const holdings = new Map<string, Holding[]>();
  for (const requirement of requirements) {
    for (const [person, targets] of peopleByTarget(requirement)) {
      const holding = { requirement, targets };
      if (!holdings.get(person)?.push(holding)) holdings.set(person, [holding]);
    }
  }
  return holdings;
}
