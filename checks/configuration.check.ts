import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

const IDS = ['configuration.unresolved', 'configuration.empty', 'configuration.kubernetes'];

const CASES: Record<string, [body: string, outcome: string]> = {
  tagged: ["t.expect((await t.evidence.yaml('a.yaml')).range).not.toBe('any')", 'missing'],
  ambiguous: ["t.expect((await t.evidence.yaml('a.yaml')).open).toBe(false)", 'missing'],
  untouched: ["t.expect((await t.evidence.yaml('a.yaml')).name).toBe('web')", 'pass'],
  unmatched: ["t.expect((await t.evidence.glob('*.js')).filter(Boolean)).toEqual([])", 'missing'],
  blank: ["t.expect(await t.evidence.text('a.log')).not.toContain('ERROR')", 'missing'],
  allowed: ["t.expect(await t.evidence.text('a.log', { allowEmpty: true })).not.toContain('ERROR')", 'pass'],
  asserted: ["t.expect(await t.evidence.glob('*.exe')).toEqual([])", 'pass'],
  template: ["t.expect((await t.evidence.kubernetes('template.yaml')).pods).toEqual([])", 'missing'],
  patch: ["t.expect((await t.evidence.kubernetes('patch.yaml')).pods).toEqual([])", 'missing'],
};

check(IDS, 'what a file does not settle is missing', covering(), async (t) => {
  const checks = Object.entries(CASES).map(([name, [body]]) => `check('a', '${name}', async (t) => { ${body}; });`);
  const { requirement } = await fixture(t, {
    'spec/a.md': 'r[a]\nIt MUST hold.\n',
    'checks/a.check.ts': ["import { check } from 'upheld';", ...checks].join('\n'),
    'a.yaml': 'name: web\nrange: !Ref Range\nopen: no\n',
    'a.log': '\n',
    'template.yaml': 'apiVersion: v1\nkind: Pod\nspec: {{ .Values.pod }}\n',
    'patch.yaml': 'apiVersion: v1\nkind: Pod\nspec: { containers: [{ name: app }] }\n',
    'kustomization.yaml': 'patches: [{ path: patch.yaml }]\n',
  }).json('check');
  await t.each('case', Object.keys(CASES), (name) => {
    const result = requirement('a')?.checks.find((one) => one.name === name);
    t.expect(result?.outcome, 'outcome').toBe(CASES[name]?.[1]);
  });
});

check('configuration.kubernetes', 'a container overrides its pod', async ({ evidence, expect }) => {
  const spec = {
    securityContext: { runAsUser: 1000 },
    containers: [{ name: 'app' }],
    initContainers: [{ name: 'setup', securityContext: { runAsUser: 0 } }],
  };
  const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'a' }, spec: { template: { spec } } };
  const { containers } = await evidence.of('job.yaml', JSON.stringify(job)).kubernetes('job.yaml');
  expect(containers, 'containers').toMatchObject([
    { id: 'job.yaml Job/a app', effective: { runAsUser: 1000 } },
    { id: 'job.yaml Job/a setup', effective: { runAsUser: 0 } },
  ]);
});

check('configuration.compose', 'both spellings read the same', async ({ evidence, each, expect }) => {
  const long = {
    ports: [{ host_ip: '127.0.0.1', published: '8080', target: 80, protocol: 'tcp' }],
    volumes: [{ type: 'bind', source: './site', target: '/srv', read_only: true }],
    environment: { MODE: 'strict' },
  };
  const short = { ports: ['127.0.0.1:8080:80'], volumes: ['./site:/srv:ro'], environment: ['MODE=strict'] };
  const text = JSON.stringify({ services: { short, long } });
  const { services } = await evidence.of('compose.yaml', text).compose('compose.yaml');
  await each('service', services, (service) => expect(service, 'values').toMatchObject(long));
});

check('configuration.workflows', 'jobs inherit permissions, and steps keep their IDs', async ({ evidence, expect }) => {
  const workflow = {
    on: 'push',
    permissions: 'read-all',
    jobs: { test: { steps: [{ uses: 'actions/checkout@v4' }] }, publish: { permissions: { pages: 'write' } } },
  };
  const { jobs, steps } = await evidence.of('ci.yml', JSON.stringify(workflow)).workflows('ci.yml');
  expect(jobs, 'jobs').toMatchObject([{ permissions: 'read-all' }, { permissions: { pages: 'write' } }]);
  expect(steps, 'steps').toMatchObject([{ id: 'ci.yml test actions/checkout' }]);
});
