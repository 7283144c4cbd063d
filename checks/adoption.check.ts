import { readdirSync } from 'node:fs';
import { check, type CheckOptions } from 'upheld';
import { fixture } from './fixture.ts';

const exec: CheckOptions = { needs: ['exec'] };

check('adoption.conventions', 'each of the seven finds its requirement', exec, async (t) => {
  const { report, exitCode } = await fixture(t, {
    'upheld.yaml': { conventions: ['openspec', 'spec-kit', 'oft', 'heading', 'table', 'anchor:norm:', 'ogc'] },
    'spec/pay/a.md': '### Requirement: Take cards\nOne.\n\n## More\n\n- **FR-001**: Two.\n\n`req~cash~1`\nThree.',
    'spec/pay/b.md': '## Requirement 1.2\nFour.\n\n## More\n\n| # | Text |\n|---|---|\n| **V1.3** | Five. |',
    'spec/pay/c.adoc':
      '[#norm:six]#Six.#\n\n[requirement]\n====\n[%metadata]\nidentifier:: /req/a/b\npart:: Seven.\n====',
  }).json('list');
  const ids = ['pay.take-cards', 'pay.FR-001', 'req.cash', '1.2', 'V1.3', 'norm:six', 'req/a/b'];
  t.expect([exitCode, report.requirements.map(({ id }) => id)], 'exit code and IDs').toEqual([0, ids]);
});

check('adoption.init', 'an OpenSpec repository is recognised', exec, async (t) => {
  const project = fixture(t, {
    'openspec/specs/pay/spec.md': '### Requirement: Cards\nOne.\n### Requirement: Cash\nTwo.',
  });
  const before = await project.json('list', '--spec', 'openspec/**/*.md');
  t.expect(before.report.diagnostics[0]?.hint, 'hint').toContain('--convention openspec');
  t.expect((await project.upheld('init')).stdout, 'summary').toContain('Found 2 requirements');
  const { report } = await project.json('list');
  t.expect(
    report.requirements.map(({ id }) => id),
    'IDs',
  ).toEqual(['pay.cards', 'pay.cash']);
});

check('adoption.no-guess', 'two specs, and one with no IDs, leave the folder as it is', exec, async (t) => {
  const project = fixture(t, { 'one/a.md': 'r[a]\nIt MUST go.', 'two/a.md': 'r[a]\nIt MUST stop.' });
  const { stdout } = await project.upheld('init');
  t.expect(stdout, 'the candidates').toMatch(/init --spec 'one[^]*init --spec 'two/);
  project.write({ one: null, 'two/a.md': 'It MUST stop.' });
  t.expect((await project.upheld('init')).stderr, 'the advice').toContain('two/a.md reads as a spec');
  t.expect(readdirSync(project.root), 'the folder').toEqual(['two']);
});

check('adoption.first-check', 'the scaffold runs, and proves nothing yet', exec, async (t) => {
  const project = fixture(t, { 'spec/a.md': 'r[pay]\nIt MUST take cards.' });
  await project.upheld('init', '--check', 'pay');
  t.expect(project.read('checks/pay.check.ts'), 'the check').toContain('It MUST take cards.');
  const { requirement } = await project.json('check');
  t.expect(requirement('pay'), 'the requirement').toMatchObject({ status: 'gap', checks: [{ outcome: 'missing' }] });
});

check(
  'adoption.nothing-lost',
  'broken markers are located',
  { ...exec, covers: ['looks like a marker'] },
  async (t) => {
    const { report, exitCode } = await fixture(t, {
      'spec/a.adoc': '[role=“requirement”, id=“a”]\nOne.\n\n* item\n[role="requirement", id="b"]\nTwo.',
      'spec/b.md': 'r[sound]\nThree.\n\nR[wrong.case]\nFour.\n\n:::requirement {id="c"}\nFive.\n:::',
    }).json('list');
    const places = report.diagnostics.map(({ file, line }) => `${file}:${line}`);
    t.expect([exitCode, places], 'faults').toEqual([
      2,
      ['spec/a.adoc:1', 'spec/a.adoc:5', 'spec/b.md:4', 'spec/b.md:7'],
    ]);
  },
);

check('adoption.nothing-lost', 'a stray clause is listed', { ...exec, covers: ['--unmarked'] }, async (t) => {
  const project = fixture(t, { 'spec/a.md': 'r[a]\nIt MUST count.\n\nThe door MUST shut.' });
  const { stdout } = await project.upheld('list', '--unmarked');
  t.expect(stdout, 'the list').toMatch(/spec\/a\.md:4.*The door MUST shut\./);
  t.expect(stdout, 'the list').not.toContain('It MUST count.');
});

check('adoption.saved-files', 'a file from Windows reads the same, and a twin is refused', exec, async (t) => {
  const project = fixture(t, { 'spec/a.md': 'r[größe]\nIt MUST\nfit.\n' });
  const { hash } = (await project.json('list')).requirement('größe') ?? { hash: 'none' };
  project.write({
    'spec/a.md': null,
    'spec/é #1%.MARKDOWN': '\uFEFF---\r\ntitle: Size\r\n---\r\nr[größe]  \r\nIt MUST  \r\nfit.',
    'spec/é #1%.adoc': 'Prose.',
  });
  const { requirement, report, exitCode } = await project.json('list');
  t.expect(requirement('größe')?.hash, 'hash').toBe(hash);
  t.expect([exitCode, report.diagnostics.map(({ code }) => code)], 'refusal').toEqual([2, ['url-clash']]);
});

check('adoption.code-tags', 'a tag links, and proves nothing', exec, async (t) => {
  const project = fixture(t, {
    'upheld.yaml': { sources: ['src/**'] },
    'spec/a.md': 'r[pay.card]\nIt MUST take cards.',
    'src/pay_test.py': '# @relation(pay.card, role=Verifies)\n# r[impl pay.crad]',
  });
  const { requirement, report } = await project.json('build', '--no-search');
  t.expect(project.read('dist/spec/a/index.html'), 'the page').toContain('src/pay_test.py');
  t.expect(requirement('pay.card')?.status, 'status').toBe('gap');
  const warning = report.diagnostics.find(({ code }) => code === 'unknown-tag');
  t.expect([warning?.severity, warning?.line], 'the warning').toEqual(['warning', 2]);
  t.expect(warning?.hint, 'its hint').toContain('pay.card');
});
