import { expect, test } from 'vitest';
import { readersOn } from '../../../../tooling/testing/evidence.ts';

const FILE = '.github/workflows/ci.yml';
const workflow = `on: [push, pull_request]
permissions: { contents: read, issues: none }
jobs:
  test:
    steps:
      - uses: actions/checkout@v4
      - uses: docker://registry.example:5000/tool:1@sha256:abc
      - uses: ./local
      - { id: setup, name: Set up, run: make }
      - { name: Lint, run: make lint, if: yes }
      - run: |
          make test
          make report
  publish:
    permissions: write-all
    uses: acme/shared/.github/workflows/publish.yml@main
`;

test('workflows, jobs and steps are listed under IDs with no index and no version', async () => {
  const { evidence } = readersOn({ [FILE]: workflow, '.github/workflows/off.yml': '# on: push' });
  const { workflows, jobs, steps } = await evidence.workflows();
  expect(workflows).toMatchObject([{ id: FILE, on: ['push', 'pull_request'], triggers: ['pull_request', 'push'] }]);
  expect(jobs.map(({ id, permissions, ref }) => [id, permissions, ref])).toEqual([
    [`${FILE} test`, { contents: 'read' }, undefined],
    [`${FILE} publish`, 'write-all', 'main'],
  ]);
  expect(steps).toMatchObject([
    { id: `${FILE} test actions/checkout`, uses: 'actions/checkout@v4', action: 'actions/checkout', ref: 'v4' },
    { id: `${FILE} test docker://registry.example:5000/tool`, ref: 'sha256:abc' },
    { id: `${FILE} test ./local` },
    { id: `${FILE} test setup`, key: 'setup' },
    { id: `${FILE} test Lint`, if: 'yes' },
    { id: `${FILE} test make test` },
  ]);
  expect(steps[0].job.workflow).toBe(workflows[0]);
});

test('files of other tools are passed over, and with no workflow the evidence is missing', async () => {
  const { evidence, missing } = readersOn({ 'circle.yml': 'jobs: { a: { steps: [checkout] } }' });
  await expect(evidence.workflows('*.yml')).rejects.toMatchObject({ stopped: 'stop' });
  expect(missing).toEqual([expect.stringContaining('GitHub workflows in *.yml')]);
});

test.each([
  ['write-all', 'all', 15],
  ['- uses: ./local', '- ./local', 8],
  ['jobs:', 'job:', 1],
])('a workflow with %j as %j is an error on line %i', async (right, wrong, line) => {
  const { evidence } = readersOn({ [FILE]: workflow.replace(right, wrong) });
  await expect(evidence.workflows()).rejects.toMatchObject({ stopped: 'error', file: FILE, line });
});
