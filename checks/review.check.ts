import { check } from 'upheld';
import { acceptedFixture, covering, fixture } from './fixture.ts';
import { checkFile, checkOf, passing, requirement } from './samples.ts';

check('review.base', 'a rewritten lock hides nothing', covering('editing or deleting'), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  await project.commit();
  const lowered = project
    .read('upheld.lock')
    .replace('status pass', 'status gap')
    .replace(/check pass(.*)/, 'check fail$1\n    failure "toBe"');
  project.write({ 'state.json': { a: false }, 'upheld.lock': lowered });
  t.expect((await project.upheld('check')).exitCode, 'edited, with no base').toBe(0);
  t.expect((await project.upheld('check', '--base', 'main')).exitCode, 'edited').toBe(1);
  project.write({ checks: null, 'upheld.lock': null });
  t.expect((await project.upheld('check', '--base', 'main')).exitCode, 'deleted').toBe(1);
});

check('review.base', 'MUST turned into SHOULD is listed', covering('weakened'), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  await project.commit();
  project.write({ 'spec/main.md': requirement('a', 'It SHOULD work.') });
  const { report } = await project.json('check', '--base', 'main');
  t.expect(report.changes[0], 'the first change').toMatchObject({ id: 'a', kind: 'weakened' });
});

check('review.waivers', 'only a current waiver by an approver lifts', covering(), async (t) => {
  const project = await acceptedFixture(t, passing('a'));
  const waived = (by: string, expires: string) => {
    const waivers = [{ requirement: 'a', by, reason: 'For the pilot', expires }];
    project.write({ 'state.json': { a: false }, 'upheld.yaml': { approvers: ['owner'], waivers } });
    return project.json('check');
  };
  const valid = await waived('owner', '2999-01-01');
  t.expect([valid.exitCode, valid.requirement('a')?.status], 'valid').toEqual([0, 'gap']);
  t.expect((await waived('owner', '2000-01-01')).exitCode, 'expired').toBe(1);
  t.expect((await waived('author', '2999-01-01')).exitCode, 'unauthorised').toBe(1);
});

check('review.decisions', 'a decision waits on its blocker', covering('only when'), async (t) => {
  const decisions = [
    { id: 'pilot', requires: ['a'] },
    { id: 'launch', requires: ['*'] },
  ];
  const { report } = await fixture(t, {
    ...passing('a'),
    'spec/b.md': requirement('b', undefined, 'owner="operator" action="Return the log"'),
    'upheld.yaml': { decisions },
  }).json('check');
  t.expect(report.decisions, 'decisions').toMatchObject([
    { verdict: 'go', blockers: [] },
    { verdict: 'waiting', blockers: [{ id: 'b', owner: 'operator', action: 'Return the log' }] },
  ]);
});

check('review.decisions', 'requiring nothing is exit 2', covering('matches no requirement'), async (t) => {
  const project = fixture(t, { ...passing('a'), 'upheld.yaml': { decisions: [{ id: 'launch', requires: ['z.*'] }] } });
  const { exitCode, report } = await project.json('check');
  t.expect(exitCode, 'exit code').toBe(2);
  t.expect(report.diagnostics, 'diagnostics').toContainEqual(t.expect.objectContaining({ code: 'no-match' }));
});

check('review.citations', 'outdated and dead citations are told from current ones', covering(), async (t) => {
  const project = fixture(t, passing('a', 'b', 'c'));
  const review = (await project.upheld('cite', 'a', 'b', 'c')).stdout;
  project.write({ 'review.md': review, 'spec/main.md': requirement('a') + requirement('b', 'It MUST rest.') });
  const { exitCode, stdout } = await project.upheld('cite', '--verify', 'review.md', '--json');
  t.expect(exitCode, 'exit code').toBe(1);
  const states = [{ state: 'current' }, { state: 'outdated' }, { state: 'dead' }];
  t.expect(JSON.parse(stdout).citations, 'citations').toMatchObject(states);
});

check('review.reporters', 'a formula, a command and an escape are shown and not obeyed', covering(), async (t) => {
  const project = fixture(t, {
    'spec/main.md': requirement('a', '=1+1 MUST hold.', 'owner="=HYPERLINK(1)"'),
    'checks/a.check.ts': checkFile(checkOf('a', "throw new Error(await t.evidence.text('note.txt'));")),
    'note.txt': 'first\n::error::planted\n\u001b[2J ##vso[planted] \u202e',
  });
  const { stdout } = await project.upheld('check', '--reporter', 'csv=out.csv', '--reporter', 'github');
  t.expect(project.read('out.csv'), 'CSV').toContain("'=HYPERLINK(1)");
  const outputs = [
    { name: 'terminal', text: stdout },
    { name: 'JSON', text: (await project.upheld('check', '--json')).stdout },
  ];
  await t.each('output', outputs, ({ text }) => {
    const controls = ['\u001b', '\u202e'].filter((sign) => text.includes(sign));
    t.expect(text, 'text').toContain('planted');
    t.expect(text, 'commands').not.toMatch(/^\s*::error::planted|##vso\[/m);
    t.expect(controls, 'control characters').toEqual([]);
  });
});
