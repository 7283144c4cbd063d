import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { problem, warning } from '../../../model/diagnostic.ts';
import {
  checkResult,
  failedGate,
  failing,
  passing,
  regression,
  reportOf,
  unchecked,
} from '../../../tooling/testing/sample-report.ts';
import { renderDiagnostics } from './diagnostics.ts';
import { renderList } from './list.ts';
import { renderTerminal } from './terminal.ts';

const render = (report) => renderTerminal(report, picocolors.createColors(false));
const many = (length, make) => Array.from({ length }, (_, index) => make(`r.${index}`));

test('a failure shows expected against actual, its places, the verdict and the next command', () => {
  const report = reportOf([passing('a'), failing('b')], { gate: failedGate(regression('b')) });
  expect(render(report)).toBe(`Not passing (1)
  ✗ gap  b  Title  spec/a.md:7
    fail: holds  checks/a.check.ts:3
      ✗ mode  checks/a.check.ts:5
        expected: "none"
        actual:   "host"

2 requirements: 1 pass, 0 partial, 1 gap (1 failing)
Sandbox: node

The gate fails: 1 finding.
  ✗ b: It passed before.

Next: upheld explain b  # see what would make it pass
  or: upheld accept b --reason "…"  # only if the change is intended
`);
  const coloured = renderTerminal(report, picocolors.createColors(true));
  expect(coloured).not.toBe(render(report));
  expect(stripVTControlCharacters(coloured)).toBe(render(report));
});

test('a new regression shows in full among accepted failures and 10,000 unchecked requirements', () => {
  const requirements = [...many(10_000, unchecked), ...many(30, (id) => failing(`old.${id}`)), failing('new')];
  const output = render(reportOf(requirements, { gate: failedGate(regression('new')) }));
  expect(output).toMatch(/^Not passing \(31\)\n {2}✗ gap {2}new /);
  expect(output).toContain('… and 9,992 more');
  expect(output.split('\n').length).toBeLessThan(130);
});

test('findings past the cap are counted', () => {
  const output = render(reportOf(many(75, failing), { gate: failedGate(...many(75, regression)) }));
  expect(output.slice(output.indexOf('The gate fails'))).toMatch(/75 findings[^]*… and 55 more/);
});

test('blocked requirements are listed apart, and lead to preflight', () => {
  const checks = [checkResult({ outcome: 'blocked', blocked: 'network' })];
  const blocked = { ...unchecked('b'), checks, reasons: [{ kind: 'blocked', message: 'network' }] };
  const gate = { verdict: 'cannot-tell', exitCode: 3, findings: [regression('b', { environmental: true })] };
  const output = render(reportOf([blocked], { gate }));
  expect(output).toMatch(
    /^Blocked by the environment \(1\)[^]*denied: network[^]*Cannot tell[^]*Next: upheld preflight/,
  );
});

test('an invalid report shows its errors and no counts', () => {
  const diagnostics = [problem('duplicate-id', 'a is used twice.', 'Rename one.', { file: 'spec/a.md', line: 9 })];
  const report = reportOf([passing('a')], { gate: { verdict: 'invalid', exitCode: 2, findings: [] }, diagnostics });
  expect(render(report)).toBe(
    'spec/a.md:9: error: a is used twice. [duplicate-id]\n  hint: Rename one.\n\nNothing was judged: 1 error.\n',
  );
});

test('an added waiver leads the changes, and a rewording shows its words and its reason', () => {
  const diff = [
    { kind: 'same', text: 'It ' },
    { kind: 'removed', text: 'MUST' },
    { kind: 'added', text: 'SHOULD' },
    { kind: 'same', text: ` hold${' on'.repeat(40)}.` },
  ];
  const changes = [
    { id: 'a', kind: 'weakened', message: 'A MUST is gone.', diff, reason: 'Agreed' },
    { id: 'b', kind: 'waiver-added', message: 'By ana.', reason: 'Pilot' },
  ];
  expect(render(reportOf([passing('a')], { changes }))).toContain(`  ! WAIVER ADDED  b  By ana.
    reason: Pilot
  weakened  a  A MUST is gone.
    It [-MUST-]{+SHOULD+} hold on on on on …
    accepted: Agreed`);
});

test('a decision names each blocker with its owner and action', () => {
  const blockers = [
    { id: 'b', status: 'gap', reason: 'No recording.', owner: 'ops', action: 'Send it', waived: false },
  ];
  const decisions = [
    {
      id: 'ship',
      title: 'Ship it',
      verdict: 'waiting',
      atLeast: 'pass',
      requirements: ['b'],
      enforce: false,
      blockers,
    },
  ];
  expect(render(reportOf([unchecked('b')], { decisions }))).toContain(
    '  waiting  Ship it  ship\n    b (gap): No recording.\n      owner: ops; action: Send it\n',
  );
});

test('a flood of one warning hides no other diagnostic', () => {
  const flood = many(500, (id) => warning('dead-link', id, 'Fix it.'));
  const output = renderDiagnostics([...flood, warning('other', 'Rare.', '')], picocolors.createColors(false));
  expect(output).toMatch(/490 more warnings \[dead-link\].*\nwarning: Rare\./);
});

test('a list has every requirement, and admits when errors may have cost some', () => {
  const listing = { requirements: many(200, unchecked), diagnostics: [problem('unclosed', 'Open.', 'Close it.')] };
  const output = renderList(listing, picocolors.createColors(false));
  expect(output.match(/^r\.\d+ +spec\/a\.md:7 +Title$/gm)).toHaveLength(200);
  expect(output).toContain('200 requirements in 1 file, and 1 error: this list may be incomplete.');
});
