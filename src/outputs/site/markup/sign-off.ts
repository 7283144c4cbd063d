import type { CheckResult } from '../../../model/check.ts';
import { describeSignOff, type JudgedSignOff } from '../../../model/sign-off.ts';
import { count } from '../../wording/layout.ts';
import { describeNextSignature, signOffParticulars } from '../../wording/sign-offs.ts';
import { OUTCOME_LOOKS } from '../appearance.ts';
import { capitalised } from '../excerpt.ts';
import type { SitePage } from '../page.ts';
import { diffBlock } from './change.ts';
import { markup } from './markup.ts';
import { label, targetLabel } from './status.ts';

function givenItem(given: JudgedSignOff) {
  const { diff, state } = given;
  return markup`<div data-sign-off="${state}">
    <p class="upheld-message">${describeSignOff(given)}</p>
    ${diff && diffBlock(diff)}
    <ul class="upheld-receipts">${signOffParticulars(given).map((line) => markup`<li>${capitalised(line)}</li>`)}</ul>
  </div>`;
}

export function whoMustSign({ signOff }: CheckResult) {
  if (!signOff?.next) return false;
  const { command } = signOff.next;
  const who = describeNextSignature(signOff).join('').slice(0, -command.length).trim();
  return markup`<p class="upheld-next"><b>${who}</b> <code>${command}</code></p>`;
}

/** It stands outside the folded evidence, since a reader has to see whose word a status rests on. */
export function signOffCard(page: SitePage, check: CheckResult) {
  const { signOff, outcome, target, error, blocked } = check;
  if (!signOff) return false;
  const { by, quorum, validDays, given } = signOff;
  return markup`<div class="upheld-check" data-outcome="${outcome}">
    <p class="upheld-quiet">
      ${label(outcome === 'pass' ? 'signed' : OUTCOME_LOOKS[outcome], `sign-off: ${outcome}`)}${' '}
      This needs approval by ${by.length > 1 ? `${quorum} of ${by.join(', ')}` : by}${validDays && `. An approval lasts ${count(validDays, 'day')}`}.${' '}
      ${targetLabel(page, target)}
    </p>
    ${given.map(givenItem)}
    ${given.length === 0 && (error || blocked) && markup`<p>${error?.message ?? blocked}</p>`}
    ${whoMustSign(check)}
  </div>`;
}
