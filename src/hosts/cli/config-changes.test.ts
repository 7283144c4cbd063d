import { expect, test } from 'vitest';
import { pullRequest } from '../../tooling/testing/pull-request.ts';
import { checkFile, markdownRequirement, stateCheck } from '../../tooling/testing/specs.ts';

const TWO = 'It MUST encrypt. It MUST sign.';
const covering = (id, more = '') =>
  stateCheck(id, 'on').replace('async', `{ covers: ['encrypt'] }, async`).replace('; }', `; ${more}}`);
const report = (inner = '') => `<testsuite name="s"><testcase name="[tested] works">${inner}</testcase></testsuite>`;
const waiver = { requirement: 'open', by: 'owner', reason: 'Pilot', expires: '2999-01-01' };

const CONFIG = {
  approvers: ['owner'],
  redact: ['pin'],
  tests: ['smoke.xml'],
  targets: { a: { tests: ['a.xml'] }, b: { tests: ['b.xml'], params: { token: 'zq-made-up-81236' } } },
  annotate: [{ match: ['annotated'], gap: 'Not built' }],
  notApplicable: [{ match: ['excluded'], by: 'owner', reason: 'No such part' }],
  decisions: [
    { id: 'ship', requires: ['plain', 'open'] },
    { id: 'beta', requires: ['plain'], enforce: true },
    { id: 'trial', requires: ['plain'] },
  ],
};

const spec = (gap, ...more) =>
  [
    ...['plain', 'open', 'tested', 'annotated', 'excluded'].map((id) => markdownRequirement(id)),
    markdownRequirement('gapped', undefined, gap),
    markdownRequirement('covered', TWO),
    markdownRequirement('extended', TWO),
    ...more,
  ].join('');
const checks = (...more) => checkFile(...['plain', 'annotated', 'gapped'].map((id) => stateCheck(id, 'on')), ...more);

const BASE = {
  'upheld.yaml': CONFIG,
  'spec/a.md': spec('gap="Not built"', markdownRequirement('joined')),
  'checks/a.check.ts': checks(covering('covered'), covering('extended')),
  'state.json': { on: true, signs: true },
  'smoke.xml': report().replace('[tested]', 'smoke'),
  'a.xml': report(),
  'b.xml': report(),
};

test('a change is judged by the rules of the base, and each easing needs a reason', async () => {
  const signs = `t.expect((await t.evidence.json('state.json')).signs).toBeTruthy();`;
  const { gate, upheld, read, write } = await pullRequest(BASE, {
    'upheld.yaml': {
      ...CONFIG,
      approvers: ['owner', 'other'],
      redact: [],
      reveal: ['token'],
      sandbox: { allow: ['network'] },
      annotate: [],
      tests: [],
      targets: { a: { tests: ['a.xml'] }, b: { tests: [{ files: ['a.xml'], unboundFailures: 'warn' }] } },
      notApplicable: [{ ...CONFIG.notApplicable[0], reason: 'Too hard' }],
      decisions: [
        { id: 'ship', requires: ['plain'] },
        { id: 'beta', requires: ['plain'] },
      ],
    },
    'spec/a.md': spec('').replace('id="plain"', 'id="plain" was="joined"'),
    'checks/a.check.ts': checks(
      stateCheck('covered', 'on'),
      stateCheck('extended', 'on').replace('; }', `; ${signs} }`),
    ),
    'b.xml': report('<failure/>'),
    'smoke.xml': report('<failure/>').replace('[tested]', 'smoke'),
  });
  expect((await upheld('accept')).exitCode).toBe(0);
  const { open, report: judged } = await gate();
  expect(open.map(({ rule, id, message }) => `${rule} ${id ?? message.split(',')[0]}`).sort()).toEqual([
    'guard-eased The decision "beta" is no longer enforced',
    'guard-eased `approvers` now has "other"',
    'guard-eased `decisions` no longer has "trial"',
    'guard-eased `redact` no longer has "pin"',
    'guard-eased `reveal` now has "token"',
    'guard-eased `sandbox.allow` now has "network"',
    'guard-eased `tests` no longer names smoke.xml',
    'guard-eased `unboundFailures` is now warn for a.xml',
    'removed joined',
    ...['annotated', 'covered', 'gapped', 'open', 'tested'].map((id) => `rules-eased ${id}`),
  ]);
  expect(judged.decisions[0]).toMatchObject({ id: 'ship', verdict: 'waiting' });
  expect(judged.changes).toContainEqual(
    expect.objectContaining({ id: 'excluded', message: expect.stringContaining('Too hard') }),
  );

  await upheld('build', '--base', 'main', '--no-search');
  expect(read('dist/index.html')).toMatch(/data-change="config-changed".*?<del>.*?pin/s);
  expect(read('dist/index.html')).not.toContain('zq-made-up');

  expect((await upheld('accept', 'open', '--base', 'main', '--reason', 'Later')).output).toContain('Accepted open');
  await upheld('accept', '--base', 'main', '--reason', 'Agreed');
  await upheld('accept');
  expect(read('upheld.lock')).toMatch(/^config\n {2}accepted \S+ guard-eased from "redact has pin"/m);
  expect(await gate()).toMatchObject({ exitCode: 0, report: { decisions: [{ verdict: 'go' }, {}] } });

  write({ 'upheld.yaml': read('upheld.yaml').replace('"other"', '"other", "third"') });
  expect((await gate()).open).toMatchObject([{ rule: 'guard-eased', file: 'upheld.yaml', line: 2 }]);
});

test('adding to the config needs nothing, and the summary tells only what the change did', async () => {
  const many = Array.from({ length: 30 }, (_, index) => `failing-${index}`);
  const { gate, upheld, write, read, env } = await pullRequest(
    {
      ...BASE,
      'upheld.yaml': { ...CONFIG, waivers: [{ ...waiver, requirement: 'plain', expires: '2020-01-01' }] },
      'spec/b.md': many.map((id) => markdownRequirement(id)).join(''),
      'checks/b.check.ts': checkFile(...many.map((id) => stateCheck(id, 'signs').replace('toBe(true)', 'toBe(false)'))),
    },
    { 'notes.txt': 'Nothing that a check reads.' },
  );
  Object.assign(env, { GITHUB_ACTIONS: 'true' });
  const { stdout } = await upheld('check', '--frozen', '--base', 'main', '--reporter', 'markdown=summary.out');
  const lines = stdout.trimEnd().split('\n');
  expect(lines.length, stdout).toBeLessThanOrEqual(10);
  expect(lines.filter((line) => line.startsWith('::'))).toHaveLength(1);
  expect(read('summary.out').trimEnd().split('\n').length).toBeLessThanOrEqual(10);
  expect(stdout).toMatch(/38 requirements: .*30 failing.*"ship" is waiting.*1 warning/);

  delete env.GITHUB_ACTIONS;
  write({
    'upheld.yaml': {
      ...CONFIG,
      redact: ['pin', 'code'],
      waivers: [waiver],
      targets: { ...CONFIG.targets, b: { tests: ['out/b.xml'] }, c: { tests: ['a.xml'] } },
      decisions: [...CONFIG.decisions, { id: 'later', requires: ['open'] }],
    },
    'b.xml': null,
    'out/b.xml': report(),
  });
  const { open, report: judged } = await gate();
  expect(open).toEqual([]);
  expect(judged.changes.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['config-changed', 'waiver-added', 'waiver-removed']),
  );
});
