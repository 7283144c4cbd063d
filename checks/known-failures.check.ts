import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

const POD_CHECK = `import { check } from 'upheld';
check('a', 'no pod runs as root', async ({ evidence, each, expect }) => {
  await each('pod', await evidence.json('pods.json'), (pod) => { expect(pod.root, 'root').toBe(false); });
});`;

const rootPods = (...names: string[]) => ({
  'pods.json': ['api', 'db', 'web'].map((name) => ({ name, root: names.includes(name) })),
});

check('failures.new', 'mending one failure and adding another regresses', covering(), async (t) => {
  const project = fixture(t, {
    'spec/main.md': ':::requirement{id="a"}\nA pod MUST NOT run as root.\n:::\n',
    'checks/a.check.ts': POD_CHECK,
    ...rootPods('api', 'db'),
  });
  await project.upheld('accept', '--reason', 'Known');
  project.write(rootPods('db', 'web'));
  const { report, requirement } = await project.json('check');
  t.expect(report.gate, 'the gate').toMatchObject({ exitCode: 1, findings: [{ rule: 'regressed' }] });
  t.expect(requirement('a')?.checks[0]?.failures, 'the failures').toMatchObject([
    { subject: 'db', state: 'known' },
    { subject: 'web', state: 'new' },
  ]);
});
