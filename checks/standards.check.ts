import { check, type CheckContext } from 'upheld';
import { acceptedFixture, covering, fixture } from './fixture.ts';

const table = (...rows: string[]) => ['| ID | Text | Level |', '|---|---|---|', ...rows, ''].join('\n');
const TURN = '| **1.1** | It MUST turn. | 1 |';
const STOP = '| **1.2** | It MUST stop. | 2 |';
const checkOf = (id: string, actual = "'on'") =>
  `import { check } from 'upheld';\ncheck('${id}', 'is on', (t) => t.expect(${actual}).toBe('on'));`;

/** A project in `team/` of the repository that it imports from. */
async function importing(t: CheckContext) {
  const project = fixture(t, { 'text/fans.md': table(TURN, STOP), LICENSE: 'Free.' });
  await project.commit();
  project.write({ 'team/checks/a.check.ts': checkOf('fans:1.1') });
  const team = (...args: string[]) => project.upheld(...args, '--root', 'team');
  t.expect((await team('import', 'fans', '.')).exitCode, 'exit code of the import').toBe(0);
  return { ...project, team };
}

check('standards.import', 'the copy is pinned, outlasts a bad ref, and warns when edited', covering(), async (t) => {
  const { team, read, write, git } = await importing(t);
  const state = () =>
    ['text/fans.md', 'LICENSE', 'upheld-pin.json', '../../upheld.yaml'].map((file) =>
      read(`team/standards/fans/${file}`),
    );
  const before = state();
  const commit = (await git('rev-parse', 'HEAD')).stdout.trim();
  t.expect(before.slice(0, 3), 'the copy').toEqual([table(TURN, STOP), 'Free.', t.expect.stringContaining(commit)]);
  t.expect([(await team('import', 'fans', '--ref', 'none')).exitCode, state()], 'after a bad ref').toEqual([2, before]);
  write({ 'team/standards/fans/text/fans.md': table(TURN) });
  t.expect((await team('list', '--json')).stdout, 'the listing').toContain('standard-edited');
});

check('standards.update', 'a new version is named and gated', covering(), async (t) => {
  const { team, write, commit } = await importing(t);
  await team('accept');
  write({ 'text/fans.md': table(TURN.replace('turn', 'spin'), STOP.replace('1.2', '1.3')), '.gitignore': 'team' });
  await commit();
  t.expect((await team('import', 'fans', '--ref', 'main')).stdout, 'the summary').toMatch(
    /Reworded.*\s+fans:1\.1[^]*check: is on[^]*Removed.*\s+fans:1\.2[^]*Added.*\s+fans:1\.3/,
  );
  t.expect((await team('check')).exitCode, 'with no reason').toBe(1);
  await team('accept', '--reason', 'Read');
  t.expect((await team('check')).exitCode, 'with a reason').toBe(0);
});

const COPIED = { 'standards/fans/a.md': table(TURN, STOP) };
const standards = { fans: { conventions: [{ table: { text: 'Text', tags: ['Level'] } }] } };

check('standards.selectors', 'owners go by ID and by level', covering(), async (t) => {
  const annotate = [
    { match: ['fans:*'], owner: 'motors' },
    { match: ['fans:* tag=level-2'], owner: 'brakes' },
  ];
  const { report } = await fixture(t, { ...COPIED, 'upheld.yaml': { standards, annotate } }).json('list');
  const owners = report.requirements.map(({ owner }) => owner);
  t.expect(owners, 'owners').toEqual(['motors', 'brakes']);
});

check('standards.excluded', 'an exclusion is counted apart, and needs a reason', covering(), async (t) => {
  const config = { standards, approvers: ['owner'] };
  const project = await acceptedFixture(t, { ...COPIED, 'upheld.yaml': config });
  project.write({
    'upheld.yaml': { ...config, notApplicable: [{ match: ['fans:1.2'], reason: 'No brake', by: 'owner' }] },
  });
  const { report, exitCode } = await project.json('check');
  t.expect([exitCode, report.summary], 'with no reason').toMatchObject([1, { pass: 0, gap: 1, excluded: 1 }]);
  await project.upheld('accept', '--reason', 'It has no brake');
  t.expect((await project.upheld('check')).exitCode, 'with a reason').toBe(0);
});

check('standards.targets', 'one check gives two statuses', covering(), async (t) => {
  const target = (power: string) => ({ checks: ['checks/*.check.ts'], params: { power } });
  const { requirement } = await fixture(t, {
    ...COPIED,
    'checks/a.check.ts': checkOf('fans:1.1', 't.target.params.power'),
    'upheld.yaml': { standards, targets: { desk: target('on'), wall: target('off') } },
  }).json('check');
  const expected = { status: 'gap', targets: { desk: { status: 'pass' }, wall: { status: 'gap' } } };
  t.expect(requirement('fans:1.1'), 'the requirement').toMatchObject(expected);
});
