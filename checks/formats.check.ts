import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

check('formats.reports', 'nothing that counts against a build is dropped', async ({ evidence, expect }) => {
  const rules = [{ id: 'leak', defaultConfiguration: { level: 'error' } }];
  const results = [{ ruleId: 'leak' }, { ruleId: 'leak', kind: 'review' }];
  const log = JSON.stringify({ runs: [{ tool: { driver: { name: 'scan', rules } }, results }] });
  expect((await evidence.of('scan', log).sarif('scan')).results, 'results').toMatchObject([
    { kind: 'fail', level: 'error' },
    { kind: 'review', level: 'none' },
  ]);

  const lcov = 'SF:a.c\nDA:1,1\nBRDA:1,0,0,1\nBRDA:1,f0,1,0\nend_of_record';
  expect((await evidence.of('lcov', lcov).coverage('lcov')).branches, 'branches').toEqual({ found: 2, hit: 1 });

  const components = [{ name: 'a', evidence: { licenses: [{ expression: 'GPL-3.0-only' }] } }];
  const { packages } = await evidence.of('bom', JSON.stringify({ bomFormat: 'CycloneDX', components })).sbom('bom');
  expect(packages[0]?.licences, 'licences').toEqual(['GPL-3.0-only']);
});

check('formats.csv', 'an export gives its clean rows, or an error', covering(), async (t) => {
  const files = {
    padded: 'host,open\ndb, 1 \nhost,open\n',
    titled: 'Ports\n\nhost;open\ndb;1\n',
    summed: 'host,open\ndb,1\nTotal,1\n',
    bare: 'db,1\nweb,2\n',
    renamed: 'host,Open\ndb,1\n',
  };
  const { requirement } = await fixture(t, {
    ...files,
    'spec/a.md': 'r[a]\nIt MUST hold.\n',
    'checks/a.check.ts': `import { check } from 'upheld';
      for (const file of ${JSON.stringify(Object.keys(files))})
        check('a', file, async (t) => t.expect((await t.evidence.csv(file)).map((row) => row.open)).toEqual(['1']));`,
  }).json('check');
  const said = requirement('a')?.checks.map(({ name, outcome, error }) => [name, error?.message ?? outcome]);
  t.expect(Object.fromEntries(said ?? []), 'results').toEqual({
    padded: 'pass',
    titled: t.expect.stringContaining('{ header: 3 }'),
    summed: t.expect.stringContaining('a row of totals'),
    bare: t.expect.stringContaining('{ header: false'),
    renamed: t.expect.stringContaining('The nearest is "Open"'),
  });
});

const DOCKERFILE = 'checks/formats/app.dockerfile';
const asRoot = { rejects: [{ [DOCKERFILE]: 'checks/bad/root.dockerfile' }] };

check('formats.dockerfile', 'the user comes through an earlier stage', asRoot, async ({ evidence, expect }) => {
  expect((await evidence.dockerfile(DOCKERFILE)).final.user, 'user').toBe('app');
});

check('formats.hcl', 'only literals have values', async ({ evidence, expect }) => {
  const text = 'wall {\n dynamic "rule" {\n for_each = var.all\n content { ports = [22, var.port] }\n }\n}';
  const { blocks } = await evidence.of('main.tf', text).hcl('main.tf', { unresolved: 'keep' });
  expect(blocks[0]?.blocks, 'rules').toMatchObject([
    { type: 'rule', attributes: { ports: [22, { unresolved: 'var.port' }] } },
  ]);
});

check('formats.settings', 'each format gives its values', async ({ evidence, expect }) => {
  const over = (text: string) => evidence.of('settings', text);
  expect(await over('[log]\nlevel = info ; why').ini('settings'), 'INI').toEqual({ log: { level: 'info' } });
  expect(await over('export LEVEL="info" # why').dotenv('settings'), '.env').toEqual({ LEVEL: 'info' });
  expect(await over('log.level: in\\\n  fo').properties('settings'), 'properties').toEqual({ 'log.level': 'info' });
  expect(await over('{"n":1}\n{"n":2}').jsonLines('settings'), 'JSON Lines').toEqual([{ n: 1 }, { n: 2 }]);
});

check('formats.tracked', 'only the .env file that git tracks is listed and read', covering(), async (t) => {
  const project = fixture(t, {
    '.gitignore': '.env\n',
    '.env': 'LEVEL=info',
    '.env.example': 'LEVEL=info',
    'spec/a.md': 'r[a]\nIt MUST hold.\n',
    'checks/a.check.ts': `import { check } from 'upheld';
      check('a', 'listed', async (t) => t.expect(await t.evidence.tracked('.env*')).toMatchObject([{ path: '.env.example' }]));
      for (const file of ['.env', '.env.example'])
        check('a', file, async (t) => t.expect((await t.evidence.dotenv(file)).LEVEL).toBe('info'));`,
  });
  await project.commit();
  const outcomes = (await project.json('check')).requirement('a')?.checks.map(({ name, outcome }) => [name, outcome]);
  t.expect(Object.fromEntries(outcomes ?? []), 'outcomes').toEqual({
    listed: 'pass',
    '.env': 'blocked',
    '.env.example': 'pass',
  });
});
