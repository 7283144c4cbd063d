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

const FAN_CHECKS = 'node_modules/fans/checks/a.check.ts';
const speedCheck = (actual: string) => `import { check } from 'upheld';
check('slow', 'is slow', async (t) => t.expect(${actual}).toBeLessThanOrEqual(t.params.most));
check('online', 'is online', { needs: ['network'] }, (t) => t.expect(1).toBe(1));`;

const withPackage = (entry: object = {}) => ({
  'node_modules/fans/package.json': { name: 'fans' },
  'node_modules/fans/upheld.yaml': {
    params: { most: { type: 'number', default: 3 } },
    sandbox: { allow: ['network'] },
  },
  'node_modules/fans/spec/a.md': 'r[slow]\nIt MUST turn at {{most}} or less.\n\nr[online]\nIt MUST be online.\n',
  [FAN_CHECKS]: speedCheck("(await t.evidence.json('fan.json')).speed"),
  'fan.json': { speed: 2 },
  'upheld.yaml': { standards: { fans: { package: 'fans', ...entry } } },
});

check('standards.checks', "a package's checks take the project's values, and no more", covering(), async (t) => {
  const { requirement } = await fixture(t, withPackage({ params: { most: 1 } })).json('check');
  t.expect(requirement('fans:slow')?.checks[0]?.assertions, 'assertions').toMatchObject([
    { actual: '2', expected: '1' },
  ]);
  t.expect(requirement('fans:online')?.checks[0]?.outcome, 'the check that wants the network').toBe('blocked');
});

check('standards.updated-package', 'a gutted check needs a reason', covering(), async (t) => {
  const project = await acceptedFixture(t, withPackage());
  project.write({ [FAN_CHECKS]: speedCheck('0') });
  t.expect((await project.json('check')).report.gate.findings, 'findings').toMatchObject([{ rule: 'proof-updated' }]);
  await project.upheld('accept', '--reason', 'Read');
  t.expect((await project.upheld('check')).exitCode, 'with a reason').toBe(0);
});

check('standards.select', 'what is left out is removed', covering(), async (t) => {
  const project = await acceptedFixture(t, withPackage());
  project.write(withPackage({ select: ['slow'] }));
  const { summary, gate } = (await project.json('check')).report;
  t.expect(summary, 'counts').toEqual({ pass: 1, partial: 0, gap: 0 });
  t.expect(gate, 'the gate').toMatchObject({ exitCode: 1, findings: [{ rule: 'removed', id: 'fans:online' }] });
});

check('standards.built-in', 'one command gives findings', covering(), async (t) => {
  const project = fixture(t, { Dockerfile: 'FROM scratch\nUSER root\n' });
  const { stdout } = await project.upheld('init', '--standard', 'upheld:containers');
  t.expect(stdout, 'what init says').toMatch(/containers:non-root .* Dockerfile:2/);
  const { exitCode, requirement } = await project.json('check');
  t.expect(exitCode, 'the next run').toBe(0);
  t.expect(requirement('containers:privileged')?.status, 'with no compose file').toBe('gap');
});

check('standards.own-workflows', 'every requirement passes', covering(), async (t) => {
  const project = fixture(t, { 'upheld.yaml': { standards: { ci: { package: 'upheld:workflows' } } } });
  for (const file of await t.evidence.glob('.github/workflows/*'))
    project.write({ [file]: await t.evidence.text(file) });
  t.expect((await project.json('check')).report.summary, 'counts').toEqual({ pass: 5, partial: 0, gap: 0 });
});
