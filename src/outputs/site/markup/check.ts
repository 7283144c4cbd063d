import { count } from '../../wording/layout.ts';
import { type CheckResult, type Control, type Need, denialOf, type Receipt } from '../../../model/check.ts';
import { describeSubjects } from '../../../model/subjects.ts';
import { STOPPED } from '../../wording/failures.ts';
import { OUTCOME_LOOKS } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { assertionTables, unprovenNotes } from './failures.ts';
import { checkPlace } from './links.ts';
import { markup } from './markup.ts';
import { badge, label } from './status.ts';
import { describeHidden } from '../../wording/hidden.ts';

function receiptText({ site, root }: SitePage, receipt: Receipt) {
  switch (receipt.kind) {
    case 'read': {
      const hash = markup`<span title="${receipt.sha256}">SHA-256 ${receipt.sha256.slice(0, 12)}</span>`;
      return markup`Read <samp>${receipt.path}</samp> (${count(receipt.size, 'byte')}, ${hash})`;
    }
    case 'exists':
      return markup`Looked for <samp>${receipt.path}</samp> (${receipt.exists ? 'found' : 'not there'})`;
    case 'glob':
      return markup`Searched for <samp>${receipt.pattern}</samp> (${count(receipt.matches, 'file')})`;
    case 'run': {
      const output = [receipt.stdout, receipt.stderr].filter(Boolean).map((text) => markup`<pre>${text}</pre>`);
      const end = receipt.exitCode === null ? 'stopped' : `exit ${receipt.exitCode}`;
      return markup`Ran <samp>${receipt.command.join(' ')}</samp> (${end})
        ${output.length > 0 && markup`<details><summary>Output</summary>${output}</details>`}`;
    }
    case 'page': {
      const file = site.screenshots.get(receipt.screenshot ?? '');
      const image = markup`<img src="${root}${file}" alt="${receipt.path}, as the check left it" loading="lazy">`;
      return markup`Opened <samp>${receipt.path}</samp>
        ${file && markup`<details><summary>Screenshot</summary>${image}</details>`}`;
    }
  }
}

const NEED_NAMES: Record<Need, string> = {
  exec: 'permission to start programs',
  browser: 'a browser',
  loopback: 'local ports',
  network: 'network access',
  processes: 'permission to list processes',
};

function describeControl({ swaps, outcome }: Control): string {
  const swapped = Object.entries(swaps).map(
    ([file, other]) => `${other}, in place of ${file.replace(/^(.*)!\/(.*)$/, '$2 inside $1')}`,
  );
  const result =
    outcome === 'fail'
      ? 'The check rejected that, as it should'
      : `The check should have failed, but its outcome was ${outcome}`;
  return `Upheld also gave this check a file that is wrong on purpose (${swapped.join(' and ')}). ${result}.`;
}

const remarksOn = ({ covers, present, blocked, needs, source, omitted, stopped, controls = [] }: CheckResult) => [
  stopped && STOPPED,
  blocked && `This check could not run: ${denialOf(blocked)}`,
  present && `${present.found} of ${present.of} required items are present.`,
  covers && `It proves only the clauses with the words ${covers.map((quote) => `“${quote}”`).join(', ')}.`,
  needs && needs.length > 0 && `This check needs ${needs.map((need) => NEED_NAMES[need]).join(' and ')}.`,
  source === 'junit' && 'This result comes from a test report.',
  ...controls.map(describeControl),
  omitted &&
    `Another ${count(omitted.assertions, 'assertion')} and ${count(omitted.receipts, 'receipt')} are not shown.`,
];

export function checkCard(page: SitePage, check: CheckResult) {
  const { name, outcome, subjects, error, output, controls = [] } = check;
  const catchesBadEvidence = controls.length > 0 && controls.every((control) => control.outcome === 'fail');
  const receipts = check.receipts.map((receipt) => markup`<li>${receiptText(page, receipt)}</li>`);
  return markup`<div class="upheld-check" data-outcome="${outcome}">
    <p class="upheld-line">
      ${badge(OUTCOME_LOOKS[outcome], outcome)} <b>${name}</b> ${subjects && markup`<span data-subjects>${describeSubjects(subjects)}</span> `}
      ${catchesBadEvidence && label('holds', 'rejects a wrong sample')}
      ${checkPlace(page, check.written ?? check)}
    </p>
    ${error && markup`<pre>${error.message}</pre>${error.file && checkPlace(page, error)}`}
    ${[...remarksOn(check), ...describeHidden(check)].map((remark) => remark && markup`<p class="upheld-quiet">${remark}</p>`)}
    ${check.proofData && markup`<p class="upheld-quiet">Supporting files of this check:${check.proofData.map((file) => markup` ${checkPlace(page, { file })}`)}</p>`}
    ${check.notes?.map((note) => markup`<p class="upheld-quiet" data-note>${note.label}: <samp>${note.value}</samp></p>`)}
    ${unprovenNotes(page, check)}
    ${assertionTables(page, check)}
    ${receipts.length > 0 && markup`<ul class="upheld-receipts" aria-label="Receipts">${receipts}</ul>`}
    ${output && markup`<details><summary>What it printed</summary><pre>${output}</pre></details>`}
  </div>`;
}
