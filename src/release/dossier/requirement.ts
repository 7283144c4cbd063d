import { describeExpected } from '../../model/assertion-words.ts';
import type { Assertion, CheckResult, Receipt } from '../../model/check.ts';
import { formatPlace } from '../../model/diagnostic.ts';
import { PACKED } from '../../model/pack.ts';
import type { JudgedRequirement, Standing } from '../../model/report.ts';
import { describeSignOff } from '../../model/sign-off.ts';
import { markup, type Value } from '../../outputs/site/markup/markup.ts';
import { describeReceipt, remarksOn } from '../../outputs/wording/checks.ts';
import {
  describeItem,
  describeUnproven,
  failuresOf,
  type ShownFailure,
  stateSuffix,
  subjectsSuffix,
  titleOf,
  unprovenSubjects,
} from '../../outputs/wording/failures.ts';
import { ruleWords } from '../../outputs/wording/rules.ts';
import { describeNextSignature, signOffParticulars } from '../../outputs/wording/sign-offs.ts';
import { describeWaiver } from '../../outputs/wording/wording.ts';
import { describeNextSteps, reportedLines } from '../../outputs/wording/targets.ts';
import { anchorOf, badge, code, type FileLinks, linkTo, list, quotation, table } from './parts.ts';

export const statusBadge = ({ status, failing, signed }: Standing): Value => [
  badge(status, failing ? 'failing' : status),
  failing ? ' (a check failed)' : signed && ' (by sign-off alone)',
];

function receiptRow(receipt: Receipt, links: FileLinks): Value[] {
  const { verb, subject, result } = describeReceipt(receipt);
  const isEvidence = receipt.kind === 'read' || (receipt.kind === 'exists' && receipt.exists);
  const screenshot = receipt.kind === 'page' && receipt.screenshot;
  const found = [
    result,
    receipt.kind === 'read' && [', SHA-256\n', code(receipt.sha256)],
    receipt.kind === 'run' && [receipt.stdout, receipt.stderr].map((text) => text && ['\n', code(text.trimEnd())]),
    screenshot && markup`<img alt="The page as the check left it" src="data:image/jpeg;base64,${screenshot}">`,
  ];
  return [[`${verb} `, isEvidence ? links.evidence(subject) : code(subject)], found];
}

const notesOn = ({ missing, error, notes = [], signOff }: CheckResult): Value[] => [
  ...(signOff?.given ?? []).map((one) => [describeSignOff(one), list(signOffParticulars(one))]),
  ...missing.map((item) => `Missing: ${item}`),
  ...(signOff ? describeNextSignature(signOff) : []),
  ...(error ? [`Error: ${error.message}`] : []),
  ...notes.map(({ label, value }) => `Noted, not proven: ${label}: ${value}`),
];

function failedRow(failure: ShownFailure): Value[] {
  const { title, items, at, assertion } = failure;
  const notes = [assertion?.message, at && formatPlace(at)].map((note) => note && `\n${note}`);
  const actual = items.length > 0 ? items.map(describeItem).join('\n') : assertion?.actual;
  return [
    badge('failed'),
    [title, items.length === 0 && stateSuffix(failure), notes],
    assertion && code(describeExpected(assertion)),
    actual !== undefined && code(actual),
  ];
}

const heldRow = (assertion: Assertion): Value[] => [
  badge('held'),
  [titleOf(assertion), assertion.message && `\n${assertion.message}`],
  code(describeExpected(assertion)),
  code(assertion.actual),
];

function checkPart(check: CheckResult, links: FileLinks): Value {
  const { name, outcome, target, source, signOff, assertions, receipts } = check;
  const subject = signOff
    ? `Sign-off by ${signOff.quorum} of: ${signOff.by.join(', ')}`
    : `${source === 'junit' ? 'Test' : 'Check'}: ${name}`;
  const place = (source === 'junit' || source === 'report' ? links.evidence : links.proof)(
    check.file,
    formatPlace(check),
  );
  const receiptRows = receipts.map((receipt) => receiptRow(receipt, links));
  const held = assertions.filter(({ passed }) => passed).map(heldRow);
  const asserted = signOff ? [] : [...failuresOf(check).map(failedRow), ...held];
  return markup`<p class="check lead">${badge(outcome)} <b>${subject}</b>${target && ` on ${target}`}${subjectsSuffix(check)} <small>${place}</small></p>
    ${table({ Result: 10, Assertion: 28, Expected: 31, Actual: 31 }, asserted)}
    ${table({ Receipt: 38, Found: 62 }, receiptRows)}
    ${list([...unprovenSubjects(check).map(describeUnproven), ...notesOn(check), ...remarksOn(check), ...reportedLines(check)])}`;
}

export function requirementPart(requirement: JudgedRequirement, links: FileLinks): Value {
  const { id, title, text, hash, url, clauses, checks, children, waivers, targets = {}, accepted = [] } = requirement;
  const remarks = [
    ...requirement.reasons.map(({ message }) => message),
    ...Object.entries(targets).map(([name, one]) => [
      `On ${name}: `,
      'excluded' in one ? `not applicable: ${one.excluded.reason}` : statusBadge(one),
    ]),
    ...(children.length > 0
      ? [['It rests on: ', children.map((child, index) => [index > 0 && ', ', linkTo(child)])]]
      : []),
    ...waivers.map(describeWaiver),
    ...accepted.map(({ date, rule, reason }) => `Accepted on ${date} (${ruleWords(rule)}): ${reason}`),
    ...(requirement.status === 'pass' ? [] : [describeNextSteps(requirement)].filter(Boolean)),
  ];
  return markup`<article id="${anchorOf(id)}">
    <h3>${id}${title && `: ${title}`}</h3>
    <p class="lead">${statusBadge(requirement)} <small>${formatPlace(requirement)}, text ${code(hash.slice(0, 12))} <a class="onward" href="${PACKED.site}${url.replace(/#|$/, 'index.html$&')}">see it in the site</a></small></p>
    ${quotation(text)}
    ${list(remarks)}
    ${
      clauses.length > 1 &&
      table(
        { State: 14, Clause: 86 },
        clauses.map((one) => [badge(one.state), one.text]),
      )
    }
    ${checks.map((check) => checkPart(check, links))}
  </article>`;
}
