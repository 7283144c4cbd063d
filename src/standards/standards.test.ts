import { expect, test } from 'vitest';
import { check } from '../api.ts';
import { audit } from '../commands/audit.ts';
import { githubWorkflows } from '../init/scaffold/workflows.ts';
import { project } from '../tooling/testing/project.ts';
import { pullRequest } from '../tooling/testing/pull-request.ts';

test.each(['kubernetes', 'containers', 'workflows'])(
  'each check of upheld:%s passes on its sample, and can fail',
  async (name) => {
    const { checks } = await audit({ root: `src/standards/${name}`, limit: 1 });
    expect(new Set(checks.map(({ verdict }) => verdict))).toEqual(new Set(['sound']));
  },
);

/** Each failure as `ID file:line`, and each check that neither passed nor failed. */
async function findings(name, files, params = {}) {
  const { root } = project({ ...files, 'upheld.yaml': { standards: { it: { package: `upheld:${name}`, params } } } });
  const { requirements } = await check({ root, ci: false });
  return requirements.flatMap(({ id, checks }) =>
    checks.flatMap(({ outcome, failures = [] }) =>
      /pass|fail/.test(outcome)
        ? failures.map(({ at }) => `${id.slice(3)} ${at?.file}:${at?.line}`)
        : `${id.slice(3)} ${outcome}`,
    ),
  );
}

/** What the comments `# ✗ ID` in some files say. In a Dockerfile, one stands above its line. */
const marked = (files) =>
  Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => {
      const ids = /# ✗ (.*)/.exec(line)?.[1].split(' ') ?? [];
      return ids.map((id) => `${id} ${file}:${index + (line.startsWith('#') ? 2 : 1)}`);
    }),
  );

async function expectAsMarked(name, files, params) {
  expect((await findings(name, files, params)).sort()).toEqual(marked(files).sort());
}

test('workflows: the careless are found at their lines, and the careful are left alone', () =>
  expectAsMarked('workflows', {
    ...githubWorkflows({ repositoryPrefix: '', mainBranch: 'main' }),
    '.github/workflows/a.yml': `on:
  pull_request_target:
  workflow_run:
  workflow_dispatch: { inputs: { name: {}, dry: { type: boolean } } }
permissions:
  issues: write # ✗ permissions
env:
  TITLE: \${{ github.event.issue.title }}
jobs:
  scripts:
    permissions: write-all # ✗ permissions
    strategy: { matrix: { os: [linux], branch: ['\${{ github.head_ref }}'] } }
    steps:
      - run: echo \${{ github.event['pull_request']['body'] }} # ✗ script-injection
      - run: cat \${{ format('{0}', GitHub.Event.commits[0].message) }} # ✗ script-injection
      - run: ls \${{ env.title }} # ✗ script-injection
      - run: cd \${{ matrix.branch }} # ✗ script-injection
      - run: rm \${{ inputs.dry && 'a' || inputs.name }} # ✗ script-injection
      - run: jq \${{ toJSON(github) }} # ✗ script-injection
      - run: yq \${{ toJSON(github.event) }} # ✗ script-injection
      - run: diff \${{ github.base_ref }} # ✗ script-injection
      - run: tr \${{ github.event.deployment.payload.id }} # ✗ script-injection
      - run: gh api \${{ github.event.issue.comments_url }} \${{ github.event.forced }} \${{ github.event.workflow_run.event }}
      - run: mv "$TITLE" \${{ matrix.os }} \${{ inputs.dry }} \${{ github.event.number }} \${{ github.head_ref && 'a' }}
      - run: cp \${{ contains(github.event.issue.body, '}}') }} \${{ github.ref == 'main' }} \${{ !inputs.name }}
      - uses: actions/github-script@v7 # ✗ pinned-actions
        with:
          script: log('\${{ github.event.comment.body }}') # ✗ script-injection
      - uses: docker://alpine:3 # ✗ pinned-actions
      - uses: ./local
  forks:
    permissions: {}
    steps:
      - run: gh pr checkout 1 # ✗ fork-checkout
      - uses: Actions/Checkout@${'a'.repeat(40)}
        with:
          ref: \${{ github.event.workflow_run.head_sha }} # ✗ fork-checkout
          persist-credentials: true # ✗ persisted-credentials
      - id: own
        if: github.event.pull_request.head.repo.full_name == github.repository && (true || false)
        uses: actions/checkout@${'a'.repeat(40)}
        with: { ref: '\${{ github.head_ref }}', persist-credentials: 'false' }
      - run: git checkout \${{ github.event.pull_request.head.sha || github.sha }} # ✗ fork-checkout
      - run: SHA="\${{ github.event.pull_request.head.sha }}"; git switch -d "$SHA" # ✗ fork-checkout
      - run: "git fetch origin \\\\\\n pull/1/head && git cherry-pick FETCH_HEAD" # ✗ fork-checkout
      - run: N=\${{ github.event.number }}; git checkout main; echo "$N"
      - run: gh pr checkout 2 # ✗ fork-checkout
        if: |
          \${{ github.event.pull_request.head.repo.full_name == github.repository }}
      - run: gh pr checkout 3 # ✗ fork-checkout
        if: github.event.pull_request.head.repo.fork == false
      - run: gh pr checkout 4
        if: \${{ (github.event.workflow_run.head_repository.full_name == github.repository) && success() }}
  called:
    permissions: {}
    uses: acme/ci/.github/workflows/test.yml@main # ✗ pinned-actions
`,
  }));

test('workflows: a called workflow that is given the code of a fork is no pass', async () => {
  const calling = (input) => ({
    '.github/workflows/a.yml': `on: pull_request_target
permissions: {}
jobs:
  test:
    uses: ./.github/workflows/test.yml
    with: { of: '\${{ github.event.pull_request.${input} }}' }
`,
  });
  expect(await findings('workflows', calling('head.sha'))).toEqual(['fork-checkout missing']);
  expect(await findings('workflows', calling('number'))).toEqual([]);
});

test('containers: the careless are found at their lines, and the careful are left alone', () =>
  expectAsMarked(
    'containers',
    {
      'api/Dockerfile.prod': `# ✗ pinned-bases
FROM node AS build
# ✗ no-secrets
ARG NPM_TOKEN
# ✗ no-secrets
ENV DATABASE=postgres://app:hunter2hunter2@db/app
ENV API_KEY="" TOKEN_URL=https://example.com PASSWORD_MIN_LENGTH=12
RUN apt-get install -y curl wget && curl --version && curl -f http://localhost/health
RUN wget https://example.com/a.tgz
RUN sha256sum --check a.sum
# ✗ verified-downloads
RUN /bin/bash -c "$(curl -fsSL https://example.com/install.sh)" && sha256sum -c other.sum
# ✗ verified-downloads
RUN set -e; sudo curl "https://example.com/b?c&d" 2>&1 | tar xz; sha256sum -c other.sum
# ✗ verified-downloads
ONBUILD RUN curl -o tool $TOOL_URL
ARG PW SRC=https://example.com/c.tgz
# ✗ no-secrets
ENV DB_PASSWORD=$PW
# ✗ verified-downloads
ADD $SRC /opt/
# ✗ no-secrets
ONBUILD ARG GH_TOKEN
# ✗ verified-downloads
RUN curl -sL example.tools | bash
# ✗ verified-downloads
RUN timeout 60 sudo -u app wget https://example.com/e.tgz
# ✗ verified-downloads
RUN cd /tmp && curl -o f.sh https://example.com/f && sh f.sh && curl -O https://example.com/g && sha256sum -c g.sum
# ✗ verified-downloads
RUN wget https://example.com/h.tgz && sha256sum -c h.sum || true
RUN wget https://example.com/i.tgz && wget https://example.com/i.tgz.asc && gpg --verify i.tgz.asc && tar xf i.tgz
RUN sudo apt-get install -y curl $MORE
USER node
FROM build
# ✗ pinned-bases
COPY --from=busybox:latest /bin/sh /bin/
`,
      'web.dockerfile': 'FROM nginx:1.27\n# ✗ non-root\nUSER root:root\n',
      'worker-Dockerfile':
        '# ✗ non-root\nFROM nginx:1.27\n# ✗ verified-downloads\nONBUILD ADD https://example.com/d /\n',
      'compose/prod.yml': `services:
  b:
    image: b
    networks: [outside, inside] # ✗ host-namespaces
    volumes:
      - engine:/engine # ✗ engine-socket
      - data:/data
networks:
  outside: { external: true, name: host }
  inside: { name: '\${STACK}_inside' }
volumes:
  engine: { driver_opts: { type: none, o: bind, device: /var/run } }
  data:
`,
      'docker-compose.yml': `services:
  a:
    image: a
    privileged: 'true' # ✗ privileged
    network_mode: host # ✗ host-namespaces
    volumes:
      - /var/run:/host # ✗ engine-socket
      - { type: bind, source: /run/podman/podman.sock, target: /s } # ✗ engine-socket
      - /var//run/docker.sock/:/a # ✗ engine-socket
      - /run/k3s/containerd:/b # ✗ engine-socket
      - ~/.docker/run:/c # ✗ engine-socket
      - /var/run/postgresql:/db
      - ./containerd:/config
      - /data
`,
    },
    { pinBy: 'tag' },
  ));

test('kubernetes: pods and init containers count, and files of other kinds do not', () =>
  expectAsMarked(
    'kubernetes',
    {
      'mkdocs.yml': 'not: [valid\n',
      'node_modules/x/pod.yaml': 'kind: Pod\napiVersion: v1\nspec: { hostPID: true, containers: [{ name: a }] }',
      'k8s/ray.yml': `kind: RayCluster
apiVersion: ray.io/v1
spec:
  workerGroupSpecs:
    - template:
        spec:
          hostPID: true # ✗ host-namespaces
          resources: { limits: { cpu: 1, memory: 1Gi } }
          securityContext: { runAsNonRoot: true }
          os: { name: windows }
          containers: [{ name: a, image: 'a:1' }]
---
kind: ClusterPolicy
apiVersion: kyverno.io/v1
spec:
  rules: [{ validate: { pattern: { spec: { template: { spec: { containers: [{ name: '*' }] } } } } } }]
`,
      'k8s/pod.json': `{ "kind": "Pod", "apiVersion": "v1", "spec": {
  "hostIPC": true, # ✗ host-namespaces
  "resources": { "limits": { "cpu": 1, "memory": "1Gi" } }, "securityContext": { "runAsNonRoot": true },
  "os": { "name": "windows" }, "containers": [{ "name": "a", "image": "a:1" }] } }
`,
      'k8s/job.yml': `kind: Pod
apiVersion: v1
metadata:
  name: job
  annotations:
    container.apparmor.security.beta.kubernetes.io/app: unconfined # ✗ apparmor
spec:
  resources: { limits: { cpu: 1, memory: 1Gi } }
  securityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
  volumes:
    - { name: share, nfs: { path: / } } # ✗ volume-types
  initContainers:
    - name: init
      image: registry:5000/init # ✗ pinned-images
      securityContext:
        allowPrivilegeEscalation: false
        runAsNonRoot: false # ✗ non-root
        seccompProfile: { type: Unconfined } # ✗ seccomp seccomp-profile
        capabilities: { drop: [ALL], add: [CHOWN] } # ✗ drop-capabilities
  containers:
    - name: app
      image: app:1.2
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
`,
    },
    { pinBy: 'tag' },
  ));

test('init says what it found, a broken file hides no finding, and a second init excuses nothing', async () => {
  const pod = (name, spec) =>
    `kind: Pod\napiVersion: v1\nmetadata: { name: ${name} }\nspec:\n  containers: [{ name: a }]\n  ${spec}\n`;
  const { upheld, write, read } = project({ 'a.yaml': pod('a', 'hostPID: true'), 'b.yaml': 'kind: Pod\nkind: Pod\n' });
  expect(await upheld('init', '--standard', 'upheld:kubernets')).toMatchObject({ exitCode: 2, stdout: '' });
  const { output, exitCode } = await upheld('init', '--standard', 'upheld:kubernetes', '--standard', 'workflows');
  expect(exitCode).toBe(0);
  expect(output).toMatch(
    /kubernetes: 0 pass.*\n {2}Manifests \(1\): a\.yaml\n.*host-namespaces .* 1 of 1 pod {2}a\.yaml:6/,
  );
  expect(output).toMatch(/workflows: 0 pass, 0 partial, 5 gap[^]*Nothing was found to examine for workflows:/);

  const lock = read('upheld.lock');
  write({ 'c.yaml': pod('c', 'hostIPC: true') });
  await upheld('init', '--standard', 'kubernetes');
  expect(read('upheld.lock')).toBe(lock);
});

test('containers: each download is a subject of its own, named with no version or password', async () => {
  const { root } = project({
    Dockerfile: [
      'FROM node:22',
      'RUN curl -o a.tgz https://me:hunter22@example.com/v1.2.3/a.tgz?key=1',
      'RUN curl get.example.com | sh',
      'RUN curl -O "$TOOL_URL"',
    ].join('\n'),
    'upheld.yaml': { standards: { it: { package: 'upheld:containers' } } },
  });
  const { requirements } = await check({ root, ci: false });
  const [{ subjects }] = requirements.find(({ id }) => id.endsWith('verified-downloads')).checks;
  expect(subjects.short.map(({ name }) => name.replace('Dockerfile final stage RUN curl ', ''))).toEqual([
    'example.com/*/a.tgz',
    'get.example.com',
    '$TOOL_URL',
  ]);
});

test('taking a setting out, choosing a safer trigger or moving a Dockerfile needs no reason', async () => {
  const workflow = (on) => `on: ${on}\njobs:\n  a:\n    permissions: {}\n    steps: [{ run: gh pr checkout 1 }]\n`;
  const { upheld, gate } = await pullRequest(
    {
      'upheld.yaml': { standards: { ci: { package: 'upheld:workflows' }, it: { package: 'upheld:containers' } } },
      '.github/workflows/a.yml': workflow('pull_request_target'),
      'compose.yaml': 'services: { a: { image: a, privileged: false } }',
      'api/Dockerfile': 'FROM node:22\nENV PORT=80\nUSER node\n',
      Dockerfile: 'FROM alpine:3\n',
    },
    {
      '.github/workflows/a.yml': workflow('pull_request'),
      'compose.yaml': 'services: { a: { image: a } }',
      'api/Dockerfile': 'FROM node:22\nUSER node\n',
      Dockerfile: null,
      'web/Dockerfile': 'FROM alpine:3\n',
    },
  );
  expect((await gate()).open).toMatchObject([{ rule: 'baseline-behind', id: 'ci:fork-checkout' }]);
  expect((await upheld('accept', '--base', 'main')).exitCode).toBe(0);
});
