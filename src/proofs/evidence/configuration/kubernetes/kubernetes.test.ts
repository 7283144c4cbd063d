import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readersOn } from '../../../../tooling/testing/evidence.ts';

const spec = { containers: [{ name: 'app', image: 'web:1' }] };
const manifest = (kind, fields = { spec }, apiVersion = 'v1') =>
  stringify({ apiVersion, kind, metadata: { name: 'web' }, ...fields }, { aliasDuplicateObjects: false });
const ids = (items) => items.map(({ id }) => id);

async function read(files, patterns = '**', options) {
  const { evidence, missing } = readersOn(files);
  return { ...(await evidence.kubernetes(patterns, options)), missing };
}

test.each([
  ['Pod', 'v1', { spec }],
  ['PodTemplate', 'v1', { template: { spec } }],
  ['ReplicationController', 'v1', { spec: { template: { spec } } }],
  ['Deployment', 'apps/v1', { spec: { template: { spec } } }],
  ['StatefulSet', 'apps/v1', { spec: { template: { spec } } }],
  ['DaemonSet', 'apps/v1', { spec: { template: { spec } } }],
  ['ReplicaSet', 'apps/v1', { spec: { template: { spec } } }],
  ['Job', 'batch/v1', { spec: { template: { spec } } }],
  ['CronJob', 'batch/v1', { spec: { jobTemplate: { spec: { template: { spec } } } } }],
  ['Rollout', 'argoproj.io/v1alpha1', { spec: { template: { spec } } }],
  ['ScaledJob', 'keda.sh/v1alpha1', { spec: { jobTargetRef: { template: { spec } } } }],
])('a %s has its container', async (kind, apiVersion, fields) => {
  const { objects, pods, containers, missing } = await read({ 'deploy/a.yaml': manifest(kind, fields, apiVersion) });
  expect(containers).toMatchObject([{ id: `deploy/a.yaml ${kind}/web app`, image: 'web:1', role: 'container' }]);
  expect(containers[0].pod).toBe(pods[0]);
  expect(pods[0].object).toBe(objects[0]);
  expect(missing).toEqual([]);
});

test('lists, several documents and JSON are read, and other files are passed over', async () => {
  const pod = (namespace) => ({ metadata: { name: 'web', namespace }, spec });
  const { objects, missing } = await read({
    'a.yaml': `${manifest('Service', {})}---\n${manifest('PodList', { items: [pod('blue'), pod('green')] })}`,
    'b.json': { apiVersion: 'v1', kind: 'List', items: [{ apiVersion: 'v1', kind: 'Pod', ...pod() }] },
    'values.yaml': 'replicas: 1',
    'empty.yaml': '',
    'tsconfig.json': '// Note\n{ "a": 1, }',
    'README.md': 'a: b: c',
    'play.yaml': '{% if a %}\nhosts: all',
  });
  expect(ids(objects)).toEqual(['a.yaml Service/web', 'a.yaml Pod/blue/web', 'a.yaml Pod/green/web', 'b.json Pod/web']);
  expect(missing).toEqual([]);
});

test('a container has its own security context over the valid fields of its pod', async () => {
  const { containers } = await read({
    'a.yaml': manifest('Pod', {
      spec: {
        securityContext: { runAsNonRoot: true, runAsUser: 1000, readOnlyRootFilesystem: true },
        containers: [{ name: 'app' }],
        initContainers: [{ name: 'setup', securityContext: { runAsNonRoot: false, runAsUser: null } }],
        ephemeralContainers: [{ name: 'debug', securityContext: { runAsUser: 0, privileged: true } }],
      },
    }),
  });
  expect(containers.map(({ role, effective }) => [role, effective])).toEqual([
    ['container', { runAsNonRoot: true, runAsUser: 1000 }],
    ['init', { runAsNonRoot: false, runAsUser: 1000 }],
    ['ephemeral', { runAsNonRoot: true, runAsUser: 0, privileged: true }],
  ]);
});

test('values are read as Kubernetes reads them', async () => {
  const text = `${manifest('Pod')}  hostNetwork: yes\n  mode: 0640\n  newMode: 0o640\n  at: 22:22\n  big: 1e3`;
  const { pods } = await read({ 'a.yaml': text });
  expect(pods[0]).toMatchObject({ hostNetwork: true, mode: 0o640, newMode: 0o640, at: '22:22', big: 1000 });
  expect(pods[0].spec.hostNetwork).toBe(true);
});

test.each([
  ['a Helm template', { 'a.yaml': `{{- if .Values.on }}\n${manifest('Pod')}{{- end }}` }, 'template a.yaml'],
  ['one that is valid YAML', { 'a.yaml': `${manifest('Pod')}  hostPID: {{ pid }}` }, 'template a.yaml'],
  ['one with quotes', { 'a.yaml': `${manifest('Pod')}  hostname: "{{ .Release.Name }}"` }, 'template a.yaml'],
  ['any in a chart', { 'c/Chart.yaml': 'name: c', 'c/templates/a.yaml': '{{ include "all" . }}' }, 'template c/'],
  [
    'a patch',
    { 'kustomization.yaml': 'patches: [{ path: p/a.yaml }]', 'p/a.yaml': manifest('Pod') },
    'p/a.yaml patches',
  ],
  [
    'an older patch',
    { 'kustomization.yml': 'patchesStrategicMerge: [./a.yaml]', 'a.yaml': manifest('Pod') },
    'a.yaml patches',
  ],
  ['an inline patch', { 'kustomization.yaml': 'patches: [{ patch: "[]" }]' }, 'kustomization.yaml patches'],
  ['a message', { 'a.yaml': 'Error from server (Forbidden): no access' }, 'objects in a.yaml'],
  ['a workload with no pod', { 'a.yaml': manifest('Job', { spec: {} }, 'batch/v1') }, 'of a.yaml Job/web'],
])('%s is missing, and gives no container', async (_, files, what) => {
  const { containers, missing } = await read({ ...files, 'whole.yaml': manifest('Pod') }, '**/*.yaml');
  expect(ids(containers)).toEqual(['whole.yaml Pod/web app']);
  expect(missing).toContainEqual(expect.stringContaining(what));
});

test.each([
  ['image: web:${TAG}', 'placeholder'],
  ['image: "{{ image }}"', 'placeholder'],
  ['image: a\n      <<: { image: b }', 'tools differ'],
])('%j is missing only once it is accessed', async (image, why) => {
  const { containers, missing } = await read({ 'a.yaml': manifest('Pod').replace('image: web:1', image) });
  expect([containers[0].name, missing]).toEqual(['app', []]);
  expect([typeof containers[0].image, missing]).toEqual(['string', [expect.stringContaining(why)]]);
});

test('no object at all is missing, unless that is allowed', async () => {
  const { evidence, missing } = readersOn({ 'a.yaml': 'replicas: 1' });
  await expect(evidence.kubernetes('*.yaml')).rejects.toMatchObject({ stopped: 'stop' });
  expect(missing).toEqual([expect.stringContaining('Kubernetes objects in *.yaml')]);
  expect(await evidence.kubernetes('none/*', { allowEmpty: true })).toEqual({ objects: [], pods: [], containers: [] });
});

test.each([
  [`${manifest('Pod')}  a: b: c`, 9],
  [`${manifest('Pod')}  initContainers: { name: a }`, 9],
  [`${manifest('Pod')}    - app`, 9],
])('a malformed manifest is an error with its line %#', async (text, line) => {
  await expect(read({ 'a.yaml': text })).rejects.toMatchObject({ stopped: 'error', file: 'a.yaml', line });
});

test('it reads archives and texts too', async () => {
  const { evidence } = readersOn({ 'a.zip': zipSync({ 'in/a.yaml': Buffer.from(manifest('Pod')) }) });
  const archive = await evidence.zip('a.zip');
  expect(ids((await archive.kubernetes('**/*.yaml')).pods)).toEqual(['a.zip!/in/a.yaml Pod/web']);
  expect(ids((await evidence.of('chart', manifest('Pod')).kubernetes('chart')).pods)).toEqual(['chart Pod/web']);
});
