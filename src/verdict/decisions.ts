import type { Decision } from '../model/config.ts';
import { idMatcher } from '../model/id-glob.ts';
import type { JudgedDecision } from '../model/report.ts';
import type { Assessed } from './assess.ts';
import { STATUS_RANK } from './compare.ts';

export function judgeDecision(
  { id, title, requires, atLeast, enforce }: Decision,
  all: Map<string, Assessed>,
  isWaived: (id: string) => boolean,
): JudgedDecision {
  const matches = idMatcher(requires);
  const required = [...all.values()].filter(({ requirement }) => matches(requirement.id));
  const short = required
    .filter(({ standing }) => STATUS_RANK[standing.status] < STATUS_RANK[atLeast])
    .sort((a, b) => Number(!a.standing.failing) - Number(!b.standing.failing));
  const open = short.filter(({ requirement }) => !isWaived(requirement.id));

  let verdict: JudgedDecision['verdict'] = 'waiting';
  if (open.some(({ standing }) => standing.failing)) verdict = 'no-go';
  else if (required.length > 0 && open.length === 0) verdict = short.length > 0 ? 'go-with-waivers' : 'go';

  const blockers = short.map(({ requirement: { id, owner, action }, standing }) => ({
    id,
    status: standing.status,
    reason: standing.reasons[0]?.message ?? '',
    ...(owner && { owner }),
    ...(action && { action }),
    waived: isWaived(id),
  }));
  return {
    id,
    title,
    verdict,
    atLeast,
    enforce,
    requirements: required.map(({ requirement }) => requirement.id),
    blockers,
  };
}
