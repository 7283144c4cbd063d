import { artifactRetention, check, dockerRun, seccompAllows, workflowPermissions, workflowTriggers } from 'upheld';

const WORKFLOW = '.github/workflows/attest.yml';
const PROFILE = 'deploy/seccomp.json';
const rejects = [{ [WORKFLOW]: 'checks/bad/careless-workflow.yml' }];

check('workflow.manual', 'only a person starts it', { covers: ['manual dispatch'], rejects }, async (t) => {
  t.expect(workflowTriggers(await t.evidence.yaml(WORKFLOW)), 'triggers').toEqual(['workflow_dispatch']);
});

check('workflow.manual', 'its token only reads', { covers: ['Its token'], rejects }, async (t) => {
  const permissions = workflowPermissions(await t.evidence.yaml(WORKFLOW));
  t.expect(permissions, 'permissions of each job').toEqual({ attest: { contents: 'read' } });
});

check('workflow.manual', 'the bundle is kept', { covers: ['30 days'], rejects }, async (t) => {
  const uploads = artifactRetention(await t.evidence.yaml(WORKFLOW));
  t.expect(uploads, 'uploads').toEqual([{ job: 'attest', name: 'attestation', days: 30 }]);
});

check(
  'workflow.container',
  'the container is locked down',
  { rejects: [...rejects, { [PROFILE]: 'checks/bad/open-seccomp.json' }] },
  async ({ evidence, each, expect }) => {
    const workflow = await evidence.yaml<{ jobs: { attest: { steps: { run?: string }[] } } }>(WORKFLOW);
    const script = workflow.jobs.attest.steps.map((step) => step.run ?? '').join('\n');
    const { network, readOnly, capAdd, capDrop, seccomp } = dockerRun(script);
    expect({ network, readOnly, capAdd, capDrop, seccomp }, 'isolation').toEqual({
      network: 'none',
      readOnly: true,
      capAdd: [],
      capDrop: ['ALL'],
      seccomp: PROFILE,
    });

    const profile = await evidence.json(PROFILE);
    await each('system call', ['socket', 'ptrace'], (syscall) => {
      expect(seccompAllows(profile, syscall), 'is allowed').toBe(false);
    });
  },
);
