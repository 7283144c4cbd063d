import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';
import { passing } from './samples.ts';

check('outputs.safe', 'reporters onto files of the project are refused', covering(), async (t) => {
  const project = fixture(t, { ...passing('lamp'), 'upheld.lock': 'upheld-lock 3\nend\n' });
  const files = ['upheld.lock', 'spec/main.md', 'checks/lamp.check.ts', 'state.json'];
  const before = new Map(files.map((file) => [file, project.read(file)]));
  const { exitCode, stderr } = await project.upheld('check', ...files.map((file) => `--reporter=json=${file}`));
  t.expect(exitCode, 'exit code').toBe(2);
  await t.each('file', files, (file) => {
    t.expect(stderr, 'the refusal').toContain(`${file} cannot be used as an output`);
    t.expect(project.read(file), 'its content').toBe(before.get(file));
  });
});

check('outputs.withdrawn', '--frozn makes the earlier site and report invalid', covering(), async (t) => {
  const project = fixture(t, { 'spec/main.md': passing('lamp')['spec/main.md'] });
  const verdicts = () => ['out.json', 'dist/report.json'].map((file) => JSON.parse(project.read(file)).gate.verdict);
  const build = (...flags: string[]) => project.upheld('build', '--no-search', '--reporter=json=out.json', ...flags);
  await build();
  t.expect(verdicts(), 'verdicts before').toEqual(['holds', 'holds']);
  t.expect((await build('--frozn')).exitCode, 'exit code').toBe(2);
  t.expect(verdicts(), 'verdicts after').toEqual(['invalid', 'invalid']);
});
