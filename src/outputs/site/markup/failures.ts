import { describeExpected } from '../../../model/assertion-words.ts';
import type { Assertion, CheckResult, Failure, ShortSubject } from '../../../model/check.ts';
import { failuresOf, type ShownFailure, titleOf, unprovenSubjects } from '../../wording/failures.ts';
import { number } from '../../wording/layout.ts';
import { OUTCOME_LOOKS } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { checkPlace, evidencePlace } from './links.ts';
import { markup, type Value } from './markup.ts';
import { label, mark } from './status.ts';

const UNFOLDED = 10;

/** The first few, and the rest in a disclosure, which a browser does not lay out until it is opened. */
function folded<T>(all: T[], what: string, render: (some: T[]) => Value): Value {
  const rest = all.slice(UNFOLDED);
  return [
    all.length > 0 && render(all.slice(0, UNFOLDED)),
    rest.length > 0 &&
      markup`<details class="upheld-more"><summary>${number(rest.length)} more ${what}</summary>${render(rest)}</details>`,
  ];
}

const stateLabel = ({ state }: Pick<Failure, 'state'>) =>
  state && markup` ${label(state === 'new' ? 'failing' : 'gap', state)}`;

const itemList = (page: SitePage, items: Failure[], check: CheckResult) =>
  markup`<ul>${items.map((one) => markup`<li><samp>${one.item}</samp>${one.count > 1 && ` ×${one.count}`}${stateLabel(one)} ${one.at && evidencePlace(page, one.at, check)}</li>`)}</ul>`;

const expectedCell = (assertion: Assertion) => markup`<td><samp>${describeExpected(assertion)}</samp></td>`;

function failedRow(page: SitePage, failure: ShownFailure, check: CheckResult) {
  const { title, items, at, assertion } = failure;
  const name = markup`${mark('failing', 'failed')}${title}${items.length === 0 && stateLabel(failure)}
    ${assertion?.message && markup`<small>${assertion.message}</small>`}
    ${at && !items[0]?.at && markup`<small>${evidencePlace(page, at, check)}</small>`}
    ${assertion?.file && markup`<small>${checkPlace(page, assertion)}</small>`}`;
  const found = folded(items, 'in this list', (some) => itemList(page, some, check));
  if (!assertion) return markup`<tr data-passed="false"><td colspan="3">${name}${found}</td></tr>`;
  return markup`<tr data-passed="false">
    <td>${name}</td>${expectedCell(assertion)}
    <td>${items.length > 0 ? found : markup`<samp>${assertion.actual}</samp>`}</td>
  </tr>`;
}

const heldRow = (assertion: Assertion) => markup`<tr data-passed="true">
  <td>
    ${mark('pass', 'held')}${titleOf(assertion)}
    ${assertion.message && markup`<small>${assertion.message}</small>`}
  </td>
  ${expectedCell(assertion)}<td><samp>${assertion.actual}</samp></td>
</tr>`;

const table = (rows: Value[]) => markup`
  <table class="upheld-assertions">
    <thead><tr><th>What was compared</th><th>Expected</th><th>Actual</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;

/** New failures, then known ones, then what held. */
export function assertionTables(page: SitePage, check: CheckResult): Value {
  const failed = failuresOf(check).map((failure) => failedRow(page, failure, check));
  const held = check.assertions.filter(({ passed }) => passed).map(heldRow);
  if (failed.length + held.length <= UNFOLDED) return folded([...failed, ...held], '', table);
  return [folded(failed, 'that failed', table), folded(held, 'that passed', table)];
}

/** What is missing, and the subjects that this or a denial left unproven. */
export function unprovenNotes(page: SitePage, check: CheckResult): Value {
  const missingNote = (item: string) => markup`<p class="upheld-quiet"><b>Missing:</b> ${item}</p>`;
  const subjectNote = ({ name, outcome, file, line }: ShortSubject) =>
    markup`<p class="upheld-quiet">${label(OUTCOME_LOOKS[outcome], outcome)} ${name} ${file && evidencePlace(page, { file, line }, check)}</p>`;
  return [
    folded(unprovenSubjects(check), 'not proven', (some) => some.map(subjectNote)),
    folded(check.missing, 'missing', (some) => some.map(missingNote)),
  ];
}
