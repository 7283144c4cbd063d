import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

const SPEC = 'r[scan]\nIt MUST be scanned.\n';

check('safety.refs', 'a tag named origin/main is refused', covering(), async (t) => {
  const project = fixture(t, { 'spec/a.md': SPEC });
  await project.commit();
  await project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  await project.git('tag', 'origin/main');
  const { exitCode, report } = await project.json('check', '--base', 'origin/main');
  t.expect(exitCode, 'exit code').toBe(2);
  t.expect(report.diagnostics, 'diagnostics').toMatchObject([{ code: 'ambiguous-ref' }]);
});

check(['safety.lfs', 'safety.svg'], 'a build blocks on a pointer, and drops a script', covering(), async (t) => {
  const svg = (inside: string) => `<svg xmlns="http://www.w3.org/2000/svg">${inside}</svg>`;
  const project = fixture(t, {
    'spec/a.md': `${SPEC}\n![The plan](plan.svg)\n`,
    'spec/plan.svg': svg('<script>alert(1)</script><g/>'),
    'scan.txt': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`,
    'checks/a.check.ts': `import { check } from 'upheld';
      check('scan', 'is clean', async (t) => t.expect(await t.evidence.text('scan.txt')).not.toContain('HIGH'));`,
  });
  const { requirement } = await project.json('build', '--no-search');
  t.expect(requirement('scan')?.checks, 'the check').toMatchObject([{ outcome: 'blocked' }]);
  t.expect(project.read('dist/spec/plan.svg'), 'the image').toBe(svg('<g/>'));
});

const WORKFLOW = '.github/workflows/upheld.yml';
const careless = { rejects: [{ [WORKFLOW]: 'checks/bad/careless-workflow.yml' }] };

check('safety.publishing', 'publishing waits for an opt-in', careless, async ({ evidence, expect }) => {
  const { jobs } = await evidence.yaml(WORKFLOW);
  expect(jobs.publish?.if ?? '', 'condition').toMatch(
    /^[^|]*&& \(github\.event\.repository\.visibility == 'public' \|\| vars\.UPHELD_PUBLISH == 'true'\)$/,
  );
});
