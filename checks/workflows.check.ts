import { artifactRetention, check, workflowPermissions, workflowTriggers } from 'upheld';

const GATE = '.github/workflows/upheld.yml';
const ATTESTATION = '.github/workflows/upheld-attest.yml';
const CARELESS = 'checks/bad/careless-workflow.yml';

interface Workflow {
  jobs: Record<string, { if?: string; steps: { run?: string; uses?: string }[] }>;
}

const pullRequests = { covers: ['Each pull request'], rejects: [{ [GATE]: CARELESS }] };

check('workflows.gate', 'pull requests are gated', pullRequests, async ({ evidence, expect }) => {
  const workflow = await evidence.yaml<Workflow>(GATE);
  expect(workflowTriggers(workflow).sort(), 'triggers').toEqual(['merge_group', 'pull_request', 'push']);
  expect(workflow.jobs.gate?.if, 'condition').toBe("github.event_name != 'push'");
  expect(workflow.jobs.gate?.steps.at(-1), 'last step').toEqual({
    name: 'Gate',
    env: { TARGET: '${{ github.base_ref || github.event.merge_group.base_ref }}' },
    run: 'upheld check --ci --frozen --base "refs/remotes/origin/${TARGET#refs/heads/}" --sandbox bubblewrap',
  });
});

const privilege = { covers: ['Only the job that publishes'], rejects: [{ [GATE]: CARELESS }] };

check('workflows.gate', 'only publishing may write', privilege, async ({ evidence, expect }) => {
  const workflow = await evidence.yaml<Workflow>(GATE);
  expect(workflowPermissions(workflow), 'permissions').toEqual({
    gate: { contents: 'read' },
    site: { contents: 'read' },
    publish: { pages: 'write', 'id-token': 'write' },
  });
  const steps = workflow.jobs.publish?.steps.map(({ uses }) => uses?.split('@')[0]);
  expect(steps, 'steps of publishing').toEqual(['actions/deploy-pages']);
});

check('workflows.attestation', 'it is manual and read-only', { rejects: [{ [ATTESTATION]: CARELESS }] }, async (t) => {
  const workflow = await t.evidence.yaml(ATTESTATION);
  t.expect(workflowTriggers(workflow), 'triggers').toEqual(['workflow_dispatch']);
  t.expect(workflowPermissions(workflow), 'permissions').toEqual({ attest: { contents: 'read' } });
  t.expect(artifactRetention(workflow), 'artifacts').toEqual([{ job: 'attest', name: 'attestation', days: 30 }]);
});
