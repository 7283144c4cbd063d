import type { Change, DiffPart, JudgedRequirement } from '../../../model/report.ts';
import { count } from '../../wording/layout.ts';
import type { Look } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';
import { requirementLink, requirementLinks } from './links.ts';
import { markup, withCode, type Markup } from './markup.ts';
import { ruleWords } from '../../wording/rules.ts';
import { label, targetLabel } from './status.ts';

/** Any other kind wants a reviewer's eye, and is amber. */
const LOOKS: Partial<Record<Change['kind'], Look>> = {
  'waiver-added': 'waived',
  regressed: 'failing',
  weakened: 'failing',
  removed: 'failing',
  renamed: 'gap',
  signed: 'signed',
  'waiver-removed': 'gap',
  included: 'gap',
  added: 'gap',
  improved: 'pass',
  'evidence-changed': 'gap',
};

const diffPart = ({ kind, text }: DiffPart) =>
  kind === 'same' ? text : kind === 'added' ? markup`<ins>${text}</ins>` : markup`<del>${text}</del>`;

export const diffBlock = (diff: DiffPart[], isCode = false) =>
  markup`<p class="upheld-diff${isCode && ' upheld-code'}">${diff.map(diffPart)}</p>`;

export function changeNote(page: SitePage, change: Change, subject?: Markup) {
  const { kind, message, diff, reason, target, also = [], shownWith } = change;
  return markup`<div class="upheld-change" data-change="${kind}">
    <p class="upheld-line">${label(LOOKS[kind] ?? 'partial', kind.replace('-', ' '))} ${subject} ${targetLabel(page, target)}</p>
    <p>${withCode(message)}</p>
    ${diff && diffBlock(diff, kind.startsWith('check-') || kind === 'config-changed')}
    ${also.length > 0 && markup`<p class="upheld-quiet">It reaches ${count(also.length, 'other requirement')}: ${requirementLinks(page, also)}</p>`}
    ${shownWith && markup`<p class="upheld-quiet">The difference is shown with ${requirementLink(page, shownWith)}</p>`}
    ${reason && markup`<p class="upheld-quiet"><b>Reason given:</b> ${reason}</p>`}
  </div>`;
}

/** What the lock records, latest first. One reason may have been given for several steps at once. */
export function acceptedNotes(page: SitePage, { accepted }: JudgedRequirement): Markup[] {
  if (!accepted) return [];
  return [...groupBy(accepted.toReversed(), ({ date, reason }) => `${date} ${reason}`).values()].map((records) => {
    const steps = new Set(records.map(({ rule, check }) => `${ruleWords(rule)}${check ? ` “${check}”` : ''}`));
    const targets = [...new Set(records.map(({ target }) => target))].map((name) => targetLabel(page, name));
    return markup`<p class="upheld-quiet" data-accepted>
      <b>Accepted on ${records[0]?.date.slice(0, 10)}</b> (${[...steps].join(', ')}): ${records[0]?.reason} ${targets}
    </p>`;
  });
}
