import path from 'node:path';
import { check } from 'upheld';
import { acceptedFixture, covering, fixture } from './fixture.ts';
import { checkFile, checkOf, passing, requirement, stateCheck } from './samples.ts';

check('status.pass', 'only a requirement whose checks all passed is a pass', covering(), async (t) => {
  const seconds = { fails: 't.expect(1).toBe(2)', lacks: "t.missing('a log')", denied: "t.blocked('a port')" };
  const ids = ['passes', ...Object.keys(seconds)];
  const { report } = await fixture(t, {
    ...passing(...ids),
    'spec/unchecked.md': requirement('unchecked'),
    'checks/seconds.check.ts': checkFile(
      ...Object.entries(seconds).map(([id, body]) => `check('${id}', 'second', (t) => ${body});`),
    ),
  }).json('check');
  const standings = report.requirements.map(({ id, status, reasons }) => [id, status, reasons[0]?.kind]);
  t.expect(standings, 'statuses and reasons').toEqual([
    ['passes', 'pass', undefined],
    ['fails', 'gap', 'failed'],
    ['lacks', 'partial', 'missing'],
    ['denied', 'partial', 'blocked'],
    ['unchecked', 'gap', 'unchecked'],
  ]);
});

check('status.refines', 'a failing child makes its passing parent a gap', covering(), async (t) => {
  const { requirement: judged } = await fixture(t, {
    ...passing('parent', 'child'),
    'spec/main.md': requirement('parent') + requirement('child', undefined, 'refines="parent"'),
    'state.json': { parent: true, child: false },
  }).json('check');
  t.expect(judged('parent'), 'the parent').toMatchObject({ status: 'gap', reasons: [{ kind: 'child' }] });
});

check('gate.regression', 'spoiled evidence is exit 1', covering('falls below'), async (t) => {
  const project = await acceptedFixture(t, passing('network'));
  t.expect((await project.upheld('check')).exitCode, 'exit code before').toBe(0);
  project.write({ 'state.json': { network: false } });
  const { exitCode, stdout } = await project.upheld('check');
  t.expect(exitCode, 'exit code after').toBe(1);
  t.expect(stdout, 'terminal').toContain('network');
});

check('gate.regression', 'a lost check or requirement is exit 1', covering('the removal'), async (t) => {
  const project = await acceptedFixture(t, passing('a', 'b'));
  project.write({ 'spec/main.md': requirement('a'), checks: null });
  const { exitCode, report } = await project.json('check');
  t.expect(exitCode, 'exit code').toBe(1);
  t.expect(report.gate.findings, 'findings').toMatchObject([
    { id: 'a', rule: 'check-removed' },
    { id: 'b', rule: 'removed' },
  ]);
});

check('gate.stale', 'new words fail the gate, and new line breaks do not', covering(), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  project.write({ 'spec/main.md': requirement('a', 'It MUST\nwork.') });
  t.expect((await project.upheld('check')).exitCode, 're-wrapped').toBe(0);
  project.write({ 'spec/main.md': requirement('a', 'It MUST work at night.') });
  t.expect((await project.upheld('check')).exitCode, 'reworded').toBe(1);
  await project.upheld('accept', '--reason', 'The check holds at night too');
  t.expect((await project.upheld('check')).exitCode, 'accepted').toBe(0);
});

check('gate.accept', 'a step down takes a reason', covering(), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  const before = project.read('upheld.lock');
  project.write({ 'state.json': { a: false } });
  t.expect((await project.upheld('accept')).exitCode, 'exit code without a reason').toBe(2);
  t.expect(project.read('upheld.lock') === before, 'the lock is unchanged').toBe(true);
  await project.upheld('accept', '--reason', 'Off for the migration');
  t.expect(project.read('upheld.lock'), 'the lock').toContain('Off for the migration');
});

check('gate.frozen', 'a new passing check fails only a frozen gate', covering(), async (t) => {
  const project = await acceptedFixture(t, { ...passing('a'), 'spec/b.md': requirement('b') });
  project.write({ 'checks/b.check.ts': checkFile(stateCheck('b')), 'state.json': { a: true, b: true } });
  t.expect((await project.upheld('check')).exitCode, 'exit code').toBe(0);
  t.expect((await project.upheld('check', '--frozen')).exitCode, 'exit code when frozen').toBe(1);
});

check('gate.blocked', 'a denied write is exit 3', covering(), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  const write = "(await import('node:fs')).writeFileSync('state.json', '');";
  project.write({ 'checks/a.check.ts': checkFile(checkOf('a', write)) });
  t.expect((await project.upheld('check', '--ci')).exitCode, 'exit code').toBe(3);
});

check('gate.shards', 'two shards merge into the whole, and one is refused', covering(), async (t) => {
  const project = await acceptedFixture(t, {
    ...passing('a', 'b', 'c'),
    'checks/b2.check.ts': checkFile("check('c', 'is approved', (t) => t.missing('admin approval'));"),
    'checks/c.check.ts': checkFile(
      checkOf('c', "t.expect(await t.evidence.json('login.json', { redact: ['password'] })).toBeDefined();"),
    ),
    'login.json': { password: 'admin' },
  });
  project.write({ 'state.json': { a: true, b: false, c: true } });
  for (const shard of [1, 2])
    await project.upheld('check', '--shard', `${shard}/2`, '--reporter', `json=${shard}.json`);
  const [whole, merged] = [await project.json('check'), await project.json('merge', '1.json', '2.json')];
  t.expect(whole.report.summary, 'the whole run').toEqual({ pass: 1, partial: 1, gap: 1 });
  t.expect(merged.report.summary, 'merged counts').toEqual(whole.report.summary);
  const standings = ({ report }: typeof whole) => report.requirements.map(({ id, status }) => [id, status]);
  t.expect(standings(merged), 'merged statuses').toEqual(standings(whole));
  t.expect(whole.report.gate.findings, 'findings').toMatchObject([{ id: 'b', rule: 'regressed' }]);
  t.expect(merged.report.gate, 'the merged gate').toEqual(whole.report.gate);
  t.expect((await project.upheld('merge', '1.json')).exitCode, 'exit code for one shard').toBe(2);
});

check('gate.saved', 'an edited report, and one of other evidence, are exit 2', covering(), async (t) => {
  const project = fixture(t, { ...passing('a'), 'spec/b.md': requirement('b') });
  await project.commit();
  await project.upheld('check', '--reporter', 'json=saved.json');
  const build = async (file: string) => (await project.upheld('build', '--no-search', '--report', file)).exitCode;
  t.expect(await build('saved.json'), 'as it was saved').toBe(0);
  project.write({ 'edited.json': project.read('saved.json').replace('"status": "gap"', '"status": "pass"') });
  t.expect(await build('edited.json'), 'edited').toBe(2);
  project.write({ 'state.json': { a: false } });
  t.expect(await build('saved.json'), 'with other evidence').toBe(2);
});

check('gate.softened', 'a lowered bar is a finding, and a raised one is not', covering(), async (t) => {
  const asking = (least: number, tls: number) => ({
    'checks/a.check.ts': checkFile(
      checkOf('a', `t.expect(await t.evidence.json('tls.json')).toBeGreaterThanOrEqual(${least});`),
    ),
    'tls.json': String(tls),
  });
  const project = await acceptedFixture(t, { ...passing('a'), ...asking(1.2, 1.3) });
  await project.commit();
  project.write(asking(1.3, 1.3));
  t.expect((await project.upheld('check', '--base', 'main')).exitCode, 'tightened').toBe(0);
  project.write(asking(1, 1));
  const { report } = await project.json('check', '--base', 'main');
  t.expect(report.gate, 'softened').toMatchObject({ exitCode: 1, findings: [{ rule: 'check-softened' }] });
});

check('gate.deletion', 'both rises are findings, and both decisions wait', covering(), async (t) => {
  const project = fixture(t, {
    ...passing('a', 'parent'),
    'spec/child.md': requirement('child', undefined, 'refines="parent"'),
    'checks/hard.check.ts': checkFile("check('a', 'is hard', (t) => t.expect(1).toBe(2));"),
    'upheld.yaml': { decisions: ['a', 'parent'].map((id) => ({ id, requires: [id] })) },
  });
  await project.upheld('accept', '--reason', 'Not built yet');
  project.write({ 'checks/hard.check.ts': null, 'spec/child.md': requirement('child') });
  const { report } = await project.json('check');
  t.expect(report.gate, 'the gate').toMatchObject({
    exitCode: 1,
    findings: [{ rule: 'check-removed' }, { rule: 'unlinked' }],
  });
  t.expect(report.decisions, 'decisions').toMatchObject([{ verdict: 'waiting' }, { verdict: 'waiting' }]);
});

check('gate.upgrade', "the first release's project passes, and keeps its reasons", covering(), async (t) => {
  const project = fixture(t);
  await t.run('cp', ['-R', `${path.resolve('src/tooling/testing/released/5727b12/project')}/.`, project.root]);
  const reasons = () => project.read('upheld.lock').match(/^ {2}accepted .*/gm);
  const before = reasons();
  t.expect(before, 'reasons before').toHaveLength(2);
  t.expect((await project.upheld('check', '--frozen')).exitCode, 'exit code').toBe(0);
  await project.upheld('accept');
  t.expect(project.read('upheld.lock'), 'the lock').toContain('upheld-lock 3');
  t.expect(reasons(), 'reasons after').toEqual(before);
});

check('gate.api', 'a program gets what the command prints', covering(), async (t) => {
  const project = fixture(t, { ...passing('a', 'b'), 'state.json': { a: true, b: false } });
  const program = `const { check } = await import('upheld/api');
    const { summary, gate } = await check({ root: process.argv[1] });
    console.log(JSON.stringify({ summary, gate }));`;
  const { stdout } = await t.run(process.execPath, ['--input-type=module', '-e', program, project.root], {
    env: { XDG_CACHE_HOME: path.join(t.scratch, 'cache') },
  });
  const { summary, gate } = (await project.json('check')).report;
  t.expect(gate.verdict, 'the verdict').toBe('fails');
  t.expect(JSON.parse(stdout), 'from the API').toEqual({ summary, gate });
});
