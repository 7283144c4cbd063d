import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const CHECKS = {
  'bad.true': ['t.expect(true).toBe(true)', 'cannot-fail'],
  'bad.empty-list': ['t.expect(data.ports.every((port) => port.closed)).toBe(true)', 'cannot-fail'],
  'bad.empty-loop': [
    'for (const port of data.ports) t.expect(port.closed).toBe(true); t.expect(1).toBe(1)',
    'cannot-fail',
  ],
  'bad.wrong-field': [`t.expect(data.netwrok).not.toBe('open')`, 'cannot-fail'],
  'bad.crashes-only': ['data.limits.pids.toFixed(); t.expect(1).toBe(1)', 'cannot-fail'],
  'good.equal': [`t.expect(data.network).toBe('none')`, 'sound'],
  'good.negated': [`t.expect(data.network).not.toBe('host')`, 'sound'],
  'good.bound': ['t.expect(data.limits.pids).toBeLessThan(1000)', 'sound'],
  'good.none': ['t.expect(data.ports).toEqual([])', 'sound'],
  'good.excludes': [`t.expect(data.users).not.toContain('root')`, 'sound'],
  'good.keys': [`t.expect(Object.keys(data.limits)).toEqual(['pids'])`, 'sound'],
  'good.half': [
    `t.expect(data.network === 'none' || data.locked).toBe(true); t.expect(data.limits).toEqual({ pids: 64 })`,
    'sound',
  ],
  'bad.wrong-item-field': [`t.expect(data.found.filter((one) => one.rlue === 'x')).toEqual([])`, 'cannot-fail'],
  'good.large': ['t.expect(data.serials[0]).toBe(9007199254740993n)', 'sound'],
  'other.filter': [`t.expect(data.found.filter((one) => one.rule === 'x')).toEqual([])`, 'not-auditable'],
  'other.filter-empty': [`t.expect(data.ports.some((port) => port.open)).toBe(false)`, 'not-auditable'],
  'other.failing': ['t.expect(data.locked).toBe(false)', 'not-passing'],
};

const audited = () =>
  project({
    'spec/a.md': [...Object.keys(CHECKS), 'other.no-evidence'].map((id) => markdownRequirement(id)).join(''),
    'checks/a.check.ts': checkFile(
      ...Object.entries(CHECKS).map(
        ([id, [body]]) =>
          `check('${id}', 'it', async (t) => { const data = await t.evidence.yaml('data.yaml'); ${body}; });`,
      ),
      `check('other.no-evidence', 'it', (t) => t.expect(1).toBe(1));`,
    ),
    'data.yaml':
      'network: none\nlocked: true\nports: []\nusers: [app]\nlimits: { pids: 64 }\nfound: [{ rule: z }]\nserials: [9007199254740993]\n',
  });

test('checks that cannot fail are caught, sound ones pass, and no file is touched', async () => {
  const { json, upheld, commit, git } = audited();
  commit();
  const { report, exitCode } = await json('audit');
  expect(exitCode).toBe(1);
  expect(Object.fromEntries(report.checks.map(({ requirements, verdict }) => [requirements[0], verdict]))).toEqual({
    ...Object.fromEntries(Object.entries(CHECKS).map(([id, [, verdict]]) => [id, verdict])),
    'other.no-evidence': 'not-auditable',
  });
  const sound = await upheld('audit', 'good.*', 'other.*');
  expect([sound.exitCode, sound.stdout.match(/still passes after.*/g)]).toEqual([
    0,
    ['still passes after a change to data.yaml /network'],
  ]);
  expect(git('status', '--porcelain')).toBe('');
});

test('each is sound only by what it asserts, and what Upheld reads for itself is not reported', async () => {
  const bodies = [
    ['t.expect(one.effective.runAsNonRoot, one.file).toBe(true)', 'sound'],
    ['t.expect(one.pod.hostNetwork).not.toBe(true)', 'sound'],
    ['t.expect(one.effective.privileged).not.toBe(true)', 'not-auditable'],
    ['t.expect(true).toBe(true)', 'cannot-fail'],
  ];
  const { json } = project({
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      ...bodies.map(
        ([body], at) => `check('a', 'c${at}', async (t) => {
          const { containers } = await t.evidence.kubernetes('pod.yaml');
          await t.each('container', containers, { name: (one) => one.name }, (one) => ${body});
        });`,
      ),
    ),
    'pod.yaml': `{ apiVersion: v1, kind: Pod, spec: { hostNetwork: false, securityContext: { runAsNonRoot: true }, containers: [{ name: app }] } }`,
  });
  const { checks } = (await json('audit')).report;
  expect(checks).toMatchObject(bodies.map(([, verdict]) => ({ verdict, unguarded: [] })));
});

test('a bounded audit tries the same changes for the same seed', async () => {
  const { json } = audited();
  const run = async () => (await json('audit', 'good.half', '--limit', '1', '--seed', '7')).report.checks;
  const [check] = await run();
  expect(check.changes.tried).toBeLessThan(check.changes.possible);
  expect(await run()).toEqual([check]);
});

test('a check that guards an absence is sound once a control shows it failing', async () => {
  const absence = (name, bad) =>
    `check('a', '${name}', { rejects: [{ 'good.json': '${bad}' }] }, async (t) => {
      t.expect((await t.evidence.json('good.json')).privileged).toBeUndefined();
    });`;
  const { json } = project({
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(absence('shown', 'bad.json'), absence('not shown', 'other.json')),
    'good.json': { user: 'app' },
    'bad.json': { privileged: true },
    'other.json': { user: 'root' },
  });
  expect((await json('audit')).report.checks.map(({ verdict }) => verdict)).toEqual(['sound', 'cannot-fail']);
});

test("a tool's output is changed as other data is, for each target", async () => {
  const bodies = {
    csv: `(await t.evidence.csv('a.csv'))[0].state).toBe('done')`,
    xml: `(await t.evidence.xml('a.xml')).attributes.on).toBe('no')`,
    sarif: `(await t.evidence.sarif('a.sarif')).results).toEqual([])`,
    sbom: `(await t.evidence.sbom('bom.json')).packages[0].licences).not.toContain('GPL-3.0')`,
    coverage: `(await t.evidence.coverage('lcov.info')).lines.hit).toBeGreaterThan(t.target.params.least)`,
  };
  const target = (least) => ({ checks: ['checks/*.ts'], params: { least } });
  const { json } = project({
    'upheld.yaml': { targets: { strict: target(1), web: target(0) } },
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      ...Object.entries(bodies).map(([name, body]) => `check('a', '${name}', async (t) => t.expect(${body});`),
    ),
    'a.csv': 'state\ndone\n',
    'a.xml': '<debug on="no"/>',
    'a.sarif': { runs: [{ tool: { driver: { name: 'lint' } }, results: [] }] },
    'bom.json': { bomFormat: 'CycloneDX', components: [{ name: 'left' }] },
    'lcov.info': 'SF:a.c\nDA:1,1\nend_of_record\n',
  });
  const { checks } = (await json('audit')).report;
  expect(checks).toHaveLength(10);
  expect(checks.filter(({ verdict }) => verdict !== 'sound')).toMatchObject([
    { name: 'coverage', target: 'strict', verdict: 'not-passing' },
  ]);
});

test('the error of a check file that does not load shows no secret', async () => {
  const site = project({
    'spec/a.md': markdownRequirement('a.one'),
    'checks/a.check.ts': `const password = 'own-pw-4711';\nthrow new Error('No login with ' + password);`,
    'checks/b.check.ts': `throw new Error(['postgres://app', 'url-pw-4711@db'].join(':'));`,
    'checks/c.check.ts': `import db from '../db.json';\nthrow new Error('Refused: ' + db.password);`,
    'db.json': { password: 'data-pw-4711' },
  });
  for (const command of ['check', 'audit', 'check checks/a.check.ts checks/b.check.ts checks/c.check.ts']) {
    const { stdout, stderr } = await site.upheld(...command.split(' '));
    expect(stdout + stderr, command).toContain('No login with [redacted]');
    expect(stdout + stderr, command).toContain('Refused: [redacted]');
    expect(stdout + stderr, command).not.toContain('pw-4711');
  }
});
