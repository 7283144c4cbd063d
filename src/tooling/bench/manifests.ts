import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Report } from '../../model/report.ts';
import { type Rule, RULES } from './manifest-rules.ts';
import { measure, type Sample } from './measure.ts';
import { installConftest } from './peers.ts';
import type { Files } from './projects.ts';
import { lazy, warmCheck } from './warm-check.ts';
import { upheldProgram, workspaceOf } from './workspace.ts';

const BUBBLEWRAP = ['--sandbox', 'bubblewrap'];
const FAILING_ONE_IN = 10;

const deployment = (name: string) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  labels:
    app: ${name}
spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      hostNetwork: false
      securityContext:
        runAsNonRoot: true
      containers:
        - name: app
          image: registry.example/${name}:1.4.2
          ports:
            - containerPort: 8080
          env:
            - name: LOG_LEVEL
              value: info
          resources:
            limits:
              memory: 256Mi
            requests:
              cpu: 100m
          readinessProbe:
            httpGet:
              path: /ready
              port: 8080
          securityContext:
            privileged: false
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
`;

const READERS = {
  yaml: (assertion: string) => `for (const file of await evidence.glob('deploy/**/*.yaml')) {
    const pod = (await evidence.yaml(file)).spec.template.spec;
    for (const container of pod.containers) ${assertion};
  }`,
  kubernetes: (assertion: string) => `const { containers } = await evidence.kubernetes('deploy/**/*.yaml');
  await each('container', containers, (container) => {
    const { pod } = container;
    ${assertion};
  });`,
};

const denial = ({ rego }: Rule, index: number) => `deny contains message if {
  pod := input.spec.template.spec
  some container in pod.containers
  ${rego}
  message := sprintf("rule ${index}: %s", [container.name])
}`;

/** With `failing`, a tenth of the manifests each break one rule, so that every check fails. */
function manifestProject(size: number, reader: keyof typeof READERS, failing = false): Files {
  const manifests = Array.from({ length: size }, (_, index): [string, string] => {
    const text = deployment(`service-${index}`);
    const broken = failing && index % FAILING_ONE_IN === 0 ? RULES[(index / FAILING_ONE_IN) % RULES.length] : undefined;
    return [`deploy/team-${index % 20}/service-${index}.yaml`, broken ? text.replace(...broken.breach) : text];
  });
  const checks = RULES.map(
    ({ assertion }, index) =>
      `check('rule.n${index}', 'holds', async ({ evidence, each, expect }) => {\n  ${READERS[reader](assertion)}\n});`,
  );
  return [
    ['spec/a.md', RULES.map((_, index) => `r[rule.n${index}]\nRule ${index} MUST hold.\n`).join('\n')],
    ['checks/a.check.ts', ["import { check } from 'upheld';", ...checks].join('\n\n')],
    ['policy/rules.rego', ['package main', ...RULES.map(denial)].join('\n\n')],
    ...manifests,
  ];
}

function failingChecks(size: number): () => Promise<Sample> {
  const prepared = lazy(async () => {
    const { surroundings } = workspaceOf(manifestProject(size, 'kubernetes', true));
    await measure([upheldProgram, 'accept', '--reason', 'Known', ...BUBBLEWRAP], surroundings);
    await measure([upheldProgram, 'check', ...BUBBLEWRAP, '--reporter', 'json=.upheld/report.json'], surroundings);
    const report = JSON.parse(readFileSync(path.join(surroundings.cwd, '.upheld/report.json'), 'utf8')) as Report;
    const failures = report.requirements.flatMap(({ checks }) => checks).flatMap((check) => check.failures ?? []);
    const placed = failures.filter(({ at }) => at).length;
    if (placed !== size / FAILING_ONE_IN) throw new Error(`Only ${placed} failures have a place.`);
    return surroundings;
  });
  return async () => measure([upheldProgram, 'check', '--ci', ...BUBBLEWRAP], await prepared());
}

/** Ten rules on Kubernetes manifests, by Upheld and by conftest. */
export function manifestSubjects() {
  const passing = (size: number, reader: keyof typeof READERS) =>
    warmCheck(() => workspaceOf(manifestProject(size, reader)), RULES.length, ...BUBBLEWRAP);
  const forConftest = lazy(() => workspaceOf(manifestProject(2000, 'yaml')));
  return {
    '2,000 manifests, yaml()': passing(2000, 'yaml'),
    '2,000 manifests, kubernetes()': passing(2000, 'kubernetes'),
    '2,000 manifests, failing': failingChecks(2000),
    '20,000 manifests, kubernetes()': passing(20_000, 'kubernetes'),
    conftest: () => measure(['test', 'deploy'], forConftest().surroundings, installConftest()),
  };
}
