import type { JudgedRequirement } from '../../../model/report.ts';
import { alikeTargets } from '../../../model/targets.ts';
import { count } from '../../wording/layout.ts';
import { requirementLine } from '../markup/links.ts';
import { markup, type Value } from '../markup/markup.ts';
import { whoMustSign } from '../markup/sign-off.ts';
import { nextStep, reasonList, reportedNotes } from '../markup/standing.ts';
import { statusBadges, targetLabels } from '../markup/status.ts';
import type { SitePage } from '../page.ts';

const MOST_GROUPS = 3;

export const isOpen = ({ status, checks }: JudgedRequirement): boolean =>
  status !== 'pass' || checks.some(({ signOff }) => signOff?.next);

/** While a check falls short, that its clauses are unproven goes without saying. */
function explained(page: SitePage, seen: JudgedRequirement, showsChildren: boolean): Value {
  const isWaiting = seen.reasons.some(({ kind }) => kind === 'missing' || kind === 'blocked');
  const told = seen.reasons.filter(
    ({ kind }) => !(kind === 'uncovered' && isWaiting) && !(kind === 'child' && showsChildren),
  );
  return [reasonList(page, told, seen), reportedNotes(seen), nextStep(seen), seen.checks.map(whoMustSign)];
}

/**
 * A requirement's line, why it falls short and who acts next. Each group of targets that stand alike has its own part.
 * `notice` goes right under the first line. `showsChildren` says that the children which hold it back are listed after it.
 */
export function shortfallItem(page: SitePage, requirement: JudgedRequirement, notice?: Value, showsChildren = false) {
  const groups = alikeTargets(requirement).filter(({ seen }) => isOpen(seen));
  const [only] = groups;
  if (groups.length < 2) {
    const line = requirementLine(page, requirement, targetLabels(page, only?.targets));
    return markup`${line}${notice}${explained(page, only?.seen ?? requirement, showsChildren)}`;
  }
  const parts = groups
    .slice(0, MOST_GROUPS)
    .map(
      ({ targets, seen }) =>
        markup`<li><p>${targetLabels(page, targets)}${statusBadges(seen)}</p>${explained(page, seen, showsChildren)}</li>`,
    );
  const others = groups.slice(MOST_GROUPS).flatMap(({ targets }) => targets).length;
  const more = markup`<li><a href="${page.root}${requirement.url}">It falls short on ${count(others, 'more target')}</a></li>`;
  return markup`${requirementLine(page, requirement)}${notice}<ul class="upheld-tree">${parts}${others > 0 && more}</ul>`;
}
