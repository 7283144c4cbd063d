import type { Change, DiffPart } from '../../model/report.ts';
import type { Look } from '../appearance.ts';
import { markup, type Markup } from './markup.ts';
import { label } from './status.ts';

const LOOKS: Record<Change['kind'], Look> = {
  'waiver-added': 'waived',
  regressed: 'failing',
  weakened: 'failing',
  removed: 'failing',
  'check-edited': 'partial',
  reworded: 'partial',
  renamed: 'gap',
  added: 'gap',
  improved: 'pass',
};

const diffPart = ({ kind, text }: DiffPart) =>
  kind === 'same' ? text : kind === 'added' ? markup`<ins>${text}</ins>` : markup`<del>${text}</del>`;

export const changeNote = ({ kind, message, diff, reason }: Change, subject?: Markup) => markup`
  <div class="upheld-change" data-change="${kind}">
    <p class="upheld-line">${label(LOOKS[kind], kind.replace('-', ' '))} ${subject} <span>${message}</span></p>
    ${diff && markup`<p class="upheld-diff">${diff.map(diffPart)}</p>`}
    ${reason && markup`<p class="upheld-quiet"><b>Reason given:</b> ${reason}</p>`}
  </div>`;
