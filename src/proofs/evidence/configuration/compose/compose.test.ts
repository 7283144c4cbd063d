import { expect, test } from 'vitest';
import { readersOn } from '../../../../tooling/testing/evidence.ts';

const withWeb = (fields) => `services:\n  web:\n    image: web\n    ${fields}`;

async function web(fields) {
  const { evidence } = readersOn({ 'compose.yaml': withWeb(fields) });
  return (await evidence.compose('compose.yaml', { unresolved: 'keep' })).services[0];
}

const tcp = { protocol: 'tcp' };
const port = { unresolved: '${PORT:-80}' };

test.each([
  ['80', [{ target: 80, ...tcp }]],
  ['22:22', [{ target: 22, published: '22', ...tcp }]],
  ['127.0.0.1:53:53/udp', [{ host_ip: '127.0.0.1', target: 53, published: '53', protocol: 'udp' }]],
  ['"[::1]::80"', [{ host_ip: '::1', target: 80, ...tcp }]],
  ['"::1:8080:80"', [{ host_ip: '::1', target: 80, published: '8080', ...tcp }]],
  ['8000-9000:80', [{ target: 80, published: '8000-9000', ...tcp }]],
  [
    '90-91:80-81',
    [
      { target: 80, published: '90', ...tcp },
      { target: 81, published: '91', ...tcp },
    ],
  ],
  ['{ target: 80, published: 8080 }', [{ target: 80, published: '8080', ...tcp }]],
  ['127.0.0.1:${PORT:-80}:80', [{ host_ip: '127.0.0.1', target: 80, published: port, ...tcp }]],
  ['${PORT:-80}:80', [{ host_ip: { unresolved: '${PORT:-80}:80' }, target: 80, published: port, ...tcp }]],
])('the port %s is %j', async (entry, expected) => {
  expect((await web(`ports:\n      - ${entry}`)).ports).toEqual(expected);
});

test.each([
  ['/data', { type: 'volume', target: '/data', read_only: false }],
  ['db:/data:ro,nocopy', { type: 'volume', source: 'db', target: '/data', read_only: true, volume: { nocopy: true } }],
  ['./in:/in:Z', { type: 'bind', source: './in', target: '/in', read_only: false, bind: { selinux: 'Z' } }],
  ['C:\\in:/in', { type: 'bind', source: 'C:\\in', target: '/in', read_only: false }],
  ['{ type: bind, source: /a, target: /b }', { type: 'bind', source: '/a', target: '/b', read_only: false }],
  ['$IN:/in:ro', { type: { unresolved: '$IN' }, source: { unresolved: '$IN' }, target: '/in', read_only: true }],
])('the volume %s is %j', async (entry, expected) => {
  expect((await web(`volumes:\n      - ${entry}`)).volumes).toEqual([expected]);
});

test.each([
  '["A=b=c", N=1, "PRICE=$$5", "URL=${HOST}/a", SHELL]',
  '{ A: b=c, N: 1, PRICE: $$5, URL: "${HOST}/a", SHELL: }',
])('the environment %s is a mapping of texts', async (environment) => {
  expect((await web(`environment: ${environment}`)).environment).toEqual({
    A: 'b=c',
    N: '1',
    PRICE: '$5',
    URL: { unresolved: '${HOST}/a' },
    SHELL: { unresolved: '${SHELL}' },
  });
});

test('a service has its ID, empty lists for what it leaves out, and booleans as Compose takes them', async () => {
  expect(await web('privileged: yes\n    read_only: "false"\n    restart: no\n    user: 0')).toEqual({
    id: 'compose.yaml web',
    file: 'compose.yaml',
    name: 'web',
    image: 'web',
    privileged: true,
    read_only: false,
    restart: 'no',
    user: '0',
    ports: [],
    volumes: [],
    environment: {},
  });
});

test.each([
  ['compose.b.yaml', withWeb('extends: base'), 'it extends another'],
  ['compose.b.yaml', 'services: { web: { privileged: true } }', 'it overrides one'],
  ['compose.override.yaml', withWeb('ports: !reset []'), 'it overrides one'],
  ['compose.b.yaml', 'include: [other/compose.yaml]', 'includes'],
  ['compose.b.yaml', 'web: { image: web }', 'under the key services'],
])('%s with %j is missing', async (file, text, why) => {
  const others = { 'ci.yaml': 'services: [docker]', 'app.yaml': 'services: { mailer: { class: Mailer } }' };
  const { evidence, missing } = readersOn({ ...others, 'compose.yaml': withWeb(''), [file]: text });
  expect((await evidence.compose('*.yaml')).services).toMatchObject([{ id: 'compose.yaml web' }]);
  expect(missing).toEqual([expect.stringContaining(why)]);
});

test.each(['ports: [http]', 'ports: 80', 'volumes: ["db:/a:ro:more"]', 'environment: A=1'])(
  '%s is an error',
  async (fields) => {
    await expect(web(fields)).rejects.toMatchObject({ stopped: 'error', file: 'compose.yaml', line: 4 });
  },
);
