import { groupPairs } from '../../model/group-by.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import { viewerOf } from '../../model/targets.ts';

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
  return groupPairs(
    Object.keys(targets).flatMap((name) => {
      const seen = seenOn(name);
      return seen ? peopleOf(seen).map((person) => [person, name] as const) : [];
    }),
  );
}

const mayHavePeople = ({ owner, targets, checks }: JudgedRequirement) =>
  !!owner || !!targets || checks.some(({ signOff }) => signOff);

/** What each person owns or has to sign, in the order given. `targets` is absent where it is theirs on every target. */
export const holdingsOf = (requirements: JudgedRequirement[]) =>
  groupPairs(
    requirements
      .filter(mayHavePeople)
      .flatMap((requirement) =>
        [...peopleByTarget(requirement)].map(([person, targets]) => [person, { requirement, targets }] as const),
      ),
  );
