import { RULES } from '../manifest-rules.ts';

/** What each check examines, and what it asserts of one subject. */
const CONTAINER_RULES = [0, 1, 2, 4, 6, 7].map((index) =>
  // A real manifest leaves out the mappings that a generated one always has.
  (RULES[index]?.assertion ?? '')
    .replace(/\.(securityContext|resources|limits)\./g, '.$1?.')
    .replace('?.limits.', '?.limits?.'),
);

const WORKFLOW_RULES = [
  ['step', 'steps.filter((one) => one.uses)', "expect(step.uses, 'version').not.toMatch(/@(main|master)$/)"],
  [
    'step',
    'steps.filter((one) => one.run)',
    "expect(step.run, 'script').not.toMatch(/github\\.event\\.\\w+\\.(title|body)/)",
  ],
  ['job', 'jobs', "expect(job.permissions, 'permissions').not.toBe('write-all')"],
  ['workflow', 'workflows', "expect(workflow.triggers, 'triggers').not.toContain('pull_request_target')"],
];

/** An Upheld project of ten checks, for a repository with Kubernetes manifests and GitHub workflows. */
export function tenChecks(manifests: string[]): [string, string][] {
  const bodies = [
    ...CONTAINER_RULES.map(
      (assertion) => `const { containers } = await evidence.kubernetes(${JSON.stringify(manifests)});
  await each('container', containers, (container) => {
    const pod = container.pod.spec;
    ${assertion};
  });`,
    ),
    ...WORKFLOW_RULES.map(
      ([noun, items, assertion]) => `const { workflows, jobs, steps } = await evidence.workflows();
  await each('${noun}', ${items}, (${noun}) => {
    ${assertion};
  });`,
    ),
  ];
  const checks = bodies.map(
    (body, index) => `check('rule-${index + 1}', 'holds', async ({ evidence, each, expect }) => {\n  ${body}\n});`,
  );
  const spec = bodies.map((_, index) => `:::requirement{id="rule-${index + 1}"}\nRule ${index + 1} MUST hold.\n:::`);
  return [
    [
      'upheld.yaml',
      'spec: [upheld-replay/spec.md]\ndocs: []\nchecks: [upheld-replay/*.check.ts]\nproofs: [upheld-replay/**]\n',
    ],
    ['upheld-replay/spec.md', `${spec.join('\n\n')}\n`],
    ['upheld-replay/rules.check.ts', `import { check } from 'upheld';\n\n${checks.join('\n\n')}\n`],
  ];
}
