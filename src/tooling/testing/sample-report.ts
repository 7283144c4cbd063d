import { summarise } from '../../model/report.ts';
import { reportFault } from '../../outputs/reporters/report-schema.ts';

export const checkResult = (fields = {}) => ({
  name: 'holds',
  file: 'checks/a.check.ts',
  line: 3,
  outcome: 'pass',
  assertions: [],
  receipts: [],
  missing: [],
  ...fields,
});

export const passing = (id, fields = {}) => ({
  id,
  title: 'Title',
  file: 'spec/a.md',
  line: 7,
  hash: 'ab'.repeat(32),
  url: `spec/a/#${id}`,
  document: 'spec/a.md',
  text: 'It MUST hold.',
  status: 'pass',
  checks: [checkResult()],
  ...{ tags: [], was: [], refines: [], references: [], reasons: [], clauses: [] },
  ...{ children: [], waivers: [], codeTags: [] },
  ...fields,
});

export const unchecked = (id) =>
  passing(id, { status: 'gap', checks: [], reasons: [{ kind: 'unchecked', message: 'It has no check yet.' }] });

export function failing(id) {
  const assertion = { label: 'mode', passed: false, matcher: 'toBe', expected: '"none"', actual: '"host"' };
  const checks = [checkResult({ outcome: 'fail', assertions: [{ ...assertion, file: 'checks/a.check.ts', line: 5 }] })];
  return passing(id, { status: 'gap', failing: true, checks, reasons: [{ kind: 'failed', message: 'It failed.' }] });
}

export const regression = (id, fields = {}) => ({ rule: 'regressed', id, message: 'It passed before.', ...fields });

export const failedGate = (...findings) => ({ verdict: 'fails', exitCode: 1, findings });

/** So that no test rests on a report which Upheld could not write. */
function valid(report) {
  const fault = reportFault(JSON.parse(JSON.stringify(report)));
  if (fault) throw new Error(`The sample report departs from the schema: ${fault}`);
  return report;
}

export const reportOf = (requirements, { run = {}, ...fields } = {}) =>
  valid({
    version: 1,
    run: {
      upheld: '0.1.0',
      commit: null,
      dirty: false,
      startedAt: '2027-01-01T00:00:00Z',
      sandbox: { backend: 'node' },
      ...run,
    },
    summary: summarise(requirements),
    gate: { verdict: 'holds', exitCode: 0, findings: [] },
    requirements,
    ...{ removed: [], decisions: [], changes: [], checkFiles: [], diagnostics: [] },
    ...fields,
  });

/** A failing report that holds `text` in every field that a user or their evidence can fill. */
export function reportFilledWith(text) {
  const assertion = { label: text, passed: false, matcher: 'toBe', expected: text, actual: text, message: text };
  const receipts = [{ kind: 'run', command: [text], exitCode: 1, stdout: text, stderr: text }];
  const details = { name: text, file: text, missing: [text], blocked: text, error: { message: text }, covers: [text] };
  const people = { owner: text, action: text };
  const requirement = {
    ...failing('a'),
    ...{ title: text, text, file: text, document: text, gap: text, tags: [text], ...people },
    reasons: [{ kind: 'known-gap', message: text }],
    clauses: [{ text, state: 'failing' }],
    checks: [checkResult({ ...details, outcome: 'fail', assertions: [assertion], receipts })],
    waivers: [{ requirement: 'a', by: text, reason: text, expires: '2099-01-01', state: 'active' }],
  };
  const blockers = [{ id: 'a', status: 'gap', reason: text, waived: false, ...people }];
  const diff = ['same', 'removed', 'added', 'same'].map((kind) => ({ kind, text }));
  return reportOf([requirement], {
    run: { base: { ref: text, commit: 'c'.repeat(40) }, partial: true, filters: [text] },
    gate: failedGate(
      regression('a', { message: text, file: text }),
      regression('a', { lifted: { by: 'waiver', reason: text } }),
    ),
    decisions: [
      { id: text, title: text, verdict: 'no-go', atLeast: 'pass', enforce: true, requirements: ['a'], blockers },
    ],
    changes: ['reworded', 'waiver-added'].map((kind) => ({ id: 'a', kind, message: text, reason: text, diff })),
    diagnostics: [{ code: 'dead-link', severity: 'warning', message: text, hint: text, file: text, line: 1 }],
  });
}
