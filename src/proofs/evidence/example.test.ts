import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { everythingIn, reporterFlags } from '../../tooling/testing/evidence.ts';
import { project } from '../../tooling/testing/project.ts';

function example() {
  const copy = project();
  const source = new URL('../../../docs/examples/sandbox-rollout', import.meta.url);
  cpSync(source, copy.root, { recursive: true, filter: (file) => !/[\\/](dist|\.upheld)$/.test(file) });
  return copy;
}

const verdicts = ({ decisions }) => Object.fromEntries(decisions.map(({ id, verdict }) => [id, verdict]));

test('every status and decision is as its README says, and its lock is up to date', async () => {
  const { json, read } = example();
  const { report, exitCode, requirement } = await json('check', '--frozen', '--ci', '--sandbox', 'node');
  const statuses = report.requirements.map(({ id, status, reasons }) => [
    id,
    [status, ...reasons.map(({ kind }) => kind)],
  ]);
  expect(Object.fromEntries(statuses)).toEqual({
    'sandbox.network': ['pass'],
    'sandbox.files': ['pass'],
    'sandbox.secrets': ['pass'],
    'sandbox.engine': ['pass'],
    'sandbox.processes': ['partial', 'missing', 'uncovered'],
    'workflow.manual': ['pass'],
    'workflow.container': ['pass'],
    'send.content': ['pass'],
    'send.target': ['pass'],
    'send.record': ['partial', 'missing', 'uncovered'],
    'send.production-off': ['pass'],
    'staging.relay': ['gap', 'blocked'],
    'review.independent': ['gap', 'missing'],
  });
  for (const { id, status } of report.requirements) {
    expect(read('README.md')).toMatch(new RegExp(`\`[a-z]*\\.${id.split('.')[1]}\`[^|]*\\| ${status} \\|`));
  }
  expect(requirement('send.record').checks).toMatchObject([
    { present: { found: 7, of: 10 }, missing: ['sent_at', 'confirmed_at', 'recordings/after-run.*'] },
  ]);
  expect(verdicts(report)).toEqual({ 'continue-engineering': 'go', 'enable-production': 'waiting' });
  expect([exitCode, report.diagnostics, report.changes]).toEqual([0, [], []]);
});

test('turning production on fails the gate and both decisions', async () => {
  const { json, read, write } = example();
  write({ 'deploy/sends.toml': read('deploy/sends.toml').replace('false', 'true') });
  const { report, exitCode } = await json('check');
  expect([exitCode, verdicts(report)]).toEqual([1, { 'continue-engineering': 'no-go', 'enable-production': 'no-go' }]);
});

test.for([
  ['matches', (target) => target, 0],
  ['differs', () => 'other-inbox-5e92@example.invalid', 1],
])('the target is nowhere to be found when it %s', async ([, change, expected]) => {
  const { upheld, read, write, root } = example();
  const approved = JSON.parse(read('evidence/approved-send.json'));
  write({ 'evidence/approved-send.json': { ...approved, target: change(approved.target) } });
  const built = await upheld('build', ...reporterFlags('out'));
  expect(built.exitCode).toBe(expected);
  const shown = built.output + (await upheld('explain', 'send.target')).output + everythingIn(root, 'dist', 'out');
  expect(shown).toContain('[redacted]');
  // A search index holds words, so each distinctive one is looked for.
  expect(approved.target).toContain('inbox-7c41');
  expect(shown.match(/inbox|7c41(?![\da-f]{6})|5e92(?![\da-f]{6})/g)).toBeNull();
});

test('an audit finds that every passing check can fail', async () => {
  const { report, exitCode } = await example().json('audit');
  expect(report.checks.filter(({ verdict }) => verdict === 'sound')).toHaveLength(11);
  expect(exitCode).toBe(0);
  expect(JSON.stringify(report)).not.toContain('inbox');
});
