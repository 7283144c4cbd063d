import type { CheckResult, Failure } from '../../../model/check.ts';
import { describeSubjects } from '../../../model/subjects.ts';
import { titleOf } from '../../wording/failures.ts';
import { count } from '../../wording/layout.ts';
import { isWebAddress } from '../addresses.ts';
import { OUTCOME_LOOKS } from '../appearance.ts';
import { placeAt } from './links.ts';
import { markup } from './markup.ts';
import { badge, label } from './status.ts';

const failureItem = (failure: Failure) => {
  const { item, count: times, state, elsewhere } = failure;
  return markup`<li>
    ${titleOf(failure)}${item !== undefined && markup` <samp>${item}</samp>`}${times > 1 && ` ×${times}`}${' '}
    ${state && label(state === 'new' ? 'failing' : 'gap', state)} ${elsewhere && placeAt(elsewhere)}
  </li>`;
};

/** A status that another project reported. Its assertions and receipts are on that project's site. */
export function reportedCard({ outcome, file, subjects, failures, reported = {} }: CheckResult) {
  const { url, moreFailures } = reported;
  return markup`<div class="upheld-check" data-outcome="${outcome}">
    <p class="upheld-line">
      ${badge(OUTCOME_LOOKS[outcome], outcome)} ${subjects && markup`<span data-subjects>${describeSubjects(subjects)}</span> `}
      ${isWebAddress(url) && markup`<a href="${url}">See the evidence on its site</a> `}${placeAt({ file })}
    </p>
    ${failures && markup`<ul>${failures.map(failureItem)}${!!moreFailures && markup`<li>and ${count(moreFailures, 'more failure')}</li>`}</ul>`}
  </div>`;
}
