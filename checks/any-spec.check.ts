import { check } from 'upheld';
import { acceptedFixture, covering, fixture } from './fixture.ts';

const junit = (name: string) => `<testsuite name="kiln"><testcase name="${name}"/></testsuite>`;
const DOOR = '## Door\n\nIt MUST lock. It MUST beep.\n\n';
const VENT = '## Vent\n\nIt MUST open.\n\n';

check('adoption.share', 'one marked demand of four is not adopted', covering(), async (t) => {
  const project = fixture(t, { 'kiln.md': `${DOOR}${VENT}r[lid]\nIt MUST shut.` });
  const { stdout, exitCode } = await project.upheld('init');
  t.expect(exitCode, 'exit code').toBe(2);
  t.expect(stdout, 'the offers').toMatch(/upheld init --convention sections[^]*25% of the demands/);
  const adopted = await project.upheld('init', '--convention', 'sections');
  t.expect(adopted.stdout, 'the summary').toMatch(/Found 3 requirements.*100% of the demands/);
});

check('adoption.sections', 'a test proves one clause, and a move is a rename', covering(), async (t) => {
  const project = await acceptedFixture(t, {
    'upheld.yaml': { conventions: [{ sections: { root: 'spec' } }], tests: ['tests.xml'] },
    'spec/kiln.md': `${DOOR}## Notes\n\nIt is hot.\n\n${VENT}`,
    'tests.xml': junit('beeps [kiln.door#2]'),
  });
  project.write({ 'spec/kiln.md': DOOR, 'spec/air.md': VENT });
  const { report, requirement, exitCode } = await project.json('check');
  t.expect(
    report.requirements.map(({ id }) => id),
    'IDs',
  ).toEqual(['air.vent', 'kiln.door']);
  t.expect(
    requirement('kiln.door')?.clauses.map(({ state }) => state),
    'clauses',
  ).toEqual(['unproven', 'proven']);
  t.expect([exitCode, report.changes], 'the move').toMatchObject([0, [{ id: 'air.vent', kind: 'renamed' }]]);
});

check('adoption.unmarked', 'a list is taken in, and a new stray demand is told', covering(), async (t) => {
  const project = await acceptedFixture(t, { 'spec/a.adoc': '[requirement#log]\nIt MUST log:\n\n* heat\n' });
  await project.commit();
  project.write({ 'spec/b.md': 'It MUST vent.' });
  const { report, requirement } = await project.json('check', '--base', 'main');
  t.expect(requirement('log')?.text, 'the text').toBe('It MUST log: heat');
  t.expect(report.changes, 'the changes').toMatchObject([{ id: 'spec/b.md', kind: 'unmarked' }]);
  t.expect((await project.upheld('check')).stdout, 'the summary').toContain('1 MUST sentence in no requirement');
});

const control = { id: 'kl-1', title: 'Heat', params: [{ id: 'top', label: 'a temperature' }] };
const OSCAL = {
  catalog: {
    metadata: { title: 'Kilns' },
    controls: [{ ...control, parts: [{ name: 'statement', prose: 'Stop at {{ insert: param, top }}.' }] }],
  },
};
const GEMARA = {
  controls: [
    { id: 'DO', title: 'Doors', 'assessment-requirements': [{ id: 'DO.1', text: 'It MUST shut.', applicability: [] }] },
  ],
};

check('standards.catalogues', 'three formats import, and a cut file changes nothing', covering(), async (t) => {
  const sheet = 'ID,Text\n1,"It shall hum.\n\nr[extra]\nIt shall fly."\n';
  const { upheld, json, write, read } = fixture(t, { 'a.json': OSCAL, 'b.yaml': GEMARA, 'c.csv': sheet });
  for (const file of ['a.json', 'b.yaml', 'c.csv']) await upheld('import', file.slice(0, 1), file);
  const { report } = await json('list');
  t.expect(
    report.requirements.map(({ id }) => id),
    'IDs',
  ).toEqual(['a:kl-1', 'b:DO', 'b:DO.1', 'c:1']);
  const page = read('standards/c/requirements.md');
  write({ 'c.csv': sheet.slice(0, 20) });
  const { exitCode, stderr } = await upheld('import', 'c');
  t.expect([exitCode, stderr], 'the refusal').toEqual([2, t.expect.stringContaining('c.csv:2')]);
  t.expect(read('standards/c/requirements.md'), 'the copy').toBe(page);
});

check('standards.blanks', 'a tested control passes only once its blank is filled', covering(), async (t) => {
  const project = fixture(t, { 'a.json': OSCAL, 'tests.xml': junit('stops [a:kl-1]') });
  await project.upheld('import', 'a', 'a.json');
  async function statusWith(params: object) {
    project.write({ 'upheld.yaml': { tests: ['tests.xml'], standards: { a: { params } } } });
    return (await project.json('check')).requirement('a:kl-1')?.status;
  }
  t.expect(await statusWith({}), 'with a blank').toBe('partial');
  t.expect(await statusWith({ top: '900 °C' }), 'with a value').toBe('pass');
});
