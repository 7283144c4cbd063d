import type { CheckResult, Receipt } from '../../../model/check.ts';
import { describeSubjects } from '../../../model/subjects.ts';
import { describeReceipt, remarksOn } from '../../wording/checks.ts';
import { OUTCOME_LOOKS } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { assertionTables, unprovenNotes } from './failures.ts';
import { checkPlace } from './links.ts';
import { markup } from './markup.ts';
import { badge, label } from './status.ts';

function receiptItem({ site, root }: SitePage, receipt: Receipt) {
  const { verb, subject, result } = describeReceipt(receipt);
  const hash =
    receipt.kind === 'read' && markup`, <span title="${receipt.sha256}">SHA-256 ${receipt.sha256.slice(0, 12)}</span>`;
  const output = receipt.kind === 'run' ? [receipt.stdout, receipt.stderr].filter(Boolean) : [];
  const file = receipt.kind === 'page' && site.screenshots.get(receipt.screenshot ?? '');
  return markup`<li>${verb} <samp>${subject}</samp>${result && markup` (${result}${hash})`}
    ${output.length > 0 && markup`<details><summary>Output</summary>${output.map((text) => markup`<pre>${text}</pre>`)}</details>`}
    ${file && markup`<details><summary>Screenshot</summary><img src="${root}${file}" alt="${subject}, as the check left it" loading="lazy"></details>`}
  </li>`;
}

export function checkCard(page: SitePage, check: CheckResult) {
  const { name, outcome, subjects, error, output, controls = [] } = check;
  const catchesBadEvidence = controls.length > 0 && controls.every((control) => control.outcome === 'fail');
  const receipts = check.receipts.map((receipt) => receiptItem(page, receipt));
  return markup`<div class="upheld-check" data-outcome="${outcome}">
    <p class="upheld-line">
      ${badge(OUTCOME_LOOKS[outcome], outcome)} <b>${name}</b> ${subjects && markup`<span data-subjects>${describeSubjects(subjects)}</span> `}
      ${catchesBadEvidence && label('holds', 'rejects a wrong sample')}
      ${checkPlace(page, check.written ?? check)}
    </p>
    ${error && markup`<pre>${error.message}</pre>${error.file && checkPlace(page, error)}`}
    ${remarksOn(check).map((remark) => markup`<p class="upheld-quiet">${remark}</p>`)}
    ${check.proofData && markup`<p class="upheld-quiet">Supporting files of this check:${check.proofData.map((file) => markup` ${checkPlace(page, { file })}`)}</p>`}
    ${check.notes?.map((note) => markup`<p class="upheld-quiet" data-note>${note.label}: <samp>${note.value}</samp></p>`)}
    ${unprovenNotes(page, check)}
    ${assertionTables(page, check)}
    ${receipts.length > 0 && markup`<ul class="upheld-receipts" aria-label="Receipts">${receipts}</ul>`}
    ${output && markup`<details><summary>What it printed</summary><pre>${output}</pre></details>`}
  </div>`;
}
