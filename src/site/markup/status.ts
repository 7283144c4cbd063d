import type { JudgedRequirement, JudgedWaiver, Reason } from '../../model/report.ts';
import { describeTally, isWaived, lookOf, STATUS_LOOKS, totalOf, wordOf } from '../appearance.ts';
import type { Look, StatusLook, Tally } from '../appearance.ts';
import { markup } from './markup.ts';

export const badge = (look: Look, word: string) =>
  markup`<span class="upheld-badge" data-look="${look}">${word}</span>`;

export const label = (look: Look, word: string) =>
  markup`<span class="upheld-label" data-look="${look}">${word}</span>`;

export const mark = (look: StatusLook, word = wordOf(look)) =>
  markup`<span class="upheld-mark" data-look="${look}" role="img" aria-label="${word}"></span>`;

export function statusBadges(requirement: JudgedRequirement) {
  const look = lookOf(requirement);
  return markup`${badge(look, wordOf(look))}${isWaived(requirement) && badge('waived', 'waived')}`;
}

export const reasonList = (reasons: Reason[], shown = reasons.length) => markup`
  ${
    reasons.length > 0 &&
    markup`<ul class="upheld-reasons">
      ${reasons.slice(0, shown).map(({ kind, message }) => markup`<li data-reason="${kind}"><b>${kind.replace('-', ' ')}</b> ${message}</li>`)}
      ${reasons.length > shown && markup`<li>and ${reasons.length - shown} more</li>`}
    </ul>`
  }`;

export const nextStep = ({ owner, action }: { owner?: string; action?: string }) =>
  action
    ? markup`<p class="upheld-next"><b>Next${owner && ` for ${owner}`}:</b> ${action}</p>`
    : markup`${owner && markup`<p class="upheld-next"><b>Owner:</b> ${owner}</p>`}`;

export function waiverNote({ state, by, reason, expires }: JudgedWaiver) {
  const lead = {
    active: `Waived by ${by} through ${expires}.`,
    unneeded: `A waiver by ${by}, valid through ${expires}, has nothing to lift.`,
    expired: `A waiver by ${by} expired after ${expires} and lifts nothing.`,
    unauthorised: `A waiver by ${by}, who is not an approver, lifts nothing.`,
  }[state];
  return markup`<p class="upheld-waiver" data-waiver="${state}"><b>${lead}</b> ${reason}</p>`;
}

export function stackedBar(counts: Tally) {
  // One failure among thousands still has to be seen.
  const least = totalOf(counts) / 80;
  let end = 0;
  const parts = STATUS_LOOKS.filter((look) => counts[look] > 0).map((look) => {
    const width = Math.ceil(Math.max(counts[look], least));
    end += width;
    return markup`<rect data-look="${look}" x="${end - width}" width="${width}" height="1"/>`;
  });
  return markup`<svg class="upheld-bar" viewBox="0 0 ${end || 1} 1" preserveAspectRatio="none" role="img"
    aria-label="${describeTally(counts)}">${parts}</svg>`;
}
