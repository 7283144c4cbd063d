import { check, type CheckContext } from 'upheld';
import { covering, fixture } from './fixture.ts';
import { checkFile, checkOf, passing, requirement } from './samples.ts';

/** A fixture whose lock is committed on main. */
async function withBase(t: CheckContext, files: Parameters<typeof fixture>[1]) {
  const project = fixture(t, files);
  await project.upheld('accept', '--reason', 'Start');
  await project.commit();
  async function findings() {
    const { report } = await project.json('check', '--ci', '--frozen', '--base', 'main');
    return report.gate.findings.filter(({ lifted }) => !lifted);
  }
  return { ...project, findings };
}

check('change.counter-example', 'a check that asserts a constant is found', covering(), async (t) => {
  const project = await withBase(t, passing('a'));
  project.write({ 'checks/a.check.ts': checkFile(checkOf('a', 't.expect(true).toBe(true);')) });
  t.expect(await project.findings(), 'findings').toMatchObject([
    { rule: 'check-softened', message: t.expect.stringContaining('when `a` is false in state.json') },
  ]);
});

check('change.examines-less', 'a new extension is a finding, and a deletion is none', covering(), async (t) => {
  const body =
    "for (const file of await t.evidence.glob('pods/*.yaml')) t.expect(await t.evidence.yaml(file)).toEqual({ root: false });";
  const project = await withBase(t, {
    'spec/main.md': requirement('a'),
    'checks/a.check.ts': checkFile(checkOf('a', body)),
    'pods/web.yaml': 'root: false',
    'pods/db.yaml': 'root: false',
  });
  project.write({ 'pods/db.yaml': null });
  t.expect(await project.findings(), 'after the deletion').toEqual([]);
  project.write({ 'pods/db.yml': 'root: true' });
  t.expect(await project.findings(), 'after the move').toMatchObject([{ rule: 'examines-less', file: 'pods/db.yml' }]);
});

check('change.config', 'both edits are findings that one reason lifts', covering(), async (t) => {
  const project = await withBase(t, {
    ...passing('done'),
    'spec/open.md': requirement('open'),
    'upheld.yaml': { redact: ['pin'], decisions: [{ id: 'ship', requires: ['*'] }] },
  });
  project.write({ 'upheld.yaml': { decisions: [{ id: 'ship', requires: ['done'] }] } });
  t.expect(await project.findings(), 'findings').toMatchObject([{ rule: 'rules-eased' }, { rule: 'guard-eased' }]);
  await project.upheld('accept', '--base', 'main', '--reason', 'Agreed');
  t.expect(await project.findings(), 'with a reason').toEqual([]);
});

check('change.unbound', 'it is exit 1 until it is accepted', covering(), async (t) => {
  const project = fixture(t, {
    'upheld.yaml': { tests: ['unit.xml'] },
    'spec/main.md': requirement('a'),
    'unit.xml': '<testsuite><testcase name="[a] works"/><testcase name="other"><failure/></testcase></testsuite>',
  });
  t.expect((await project.upheld('check')).exitCode, 'at first').toBe(1);
  await project.upheld('accept', '--reason', 'Known');
  t.expect((await project.upheld('check')).exitCode, 'with a reason').toBe(0);
});

check('change.quiet', 'a split passes, and nothing is said in few lines', covering(), async (t) => {
  const on = (key: string) => `t.expect((await t.evidence.json('state.json')).${key}).toBe(true);`;
  const project = await withBase(t, {
    'spec/main.md': ['a', ...'bcdefghijklm'].map((id) => requirement(id)).join(''),
    'checks/a.check.ts': checkFile(checkOf('a', on('one') + on('two'))),
    'state.json': { one: true, two: true },
  });
  const { stdout } = await project.upheld('check', '--base', 'main');
  t.expect(stdout.trimEnd().split('\n').length, 'lines of the summary').toBeLessThanOrEqual(10);
  project.write({
    'checks/a.check.ts': checkFile(checkOf('a', on('one')), checkOf('a', on('two')).replace('holds', 'holds too')),
  });
  t.expect(await project.findings(), 'after the split').toEqual([]);
});
