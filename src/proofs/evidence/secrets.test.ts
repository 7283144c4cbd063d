import { expect, test } from 'vitest';
import { everythingIn, readersOn, reporterFlags } from '../../tooling/testing/evidence.ts';
import { checksProject } from '../../tooling/testing/sandboxes.ts';

/** Each route has a file and a secret of its own, so that no route is covered by what another has learned. */
const ROUTES = {
  failure: 't.expect(await read()).toEqual({});',
  rejection: 'await t.expect(read()).resolves.toEqual({});',
  thrown: "throw new Error('bad ' + (await read()).token);",
  console: 'console.table([await read()]); t.expect(1).toBe(2);',
  schema: "await t.evidence.json(file, { schema: { properties: { token: { format: 'email' } } } });",
  missing: 't.missing((await read()).token);',
  blocked: 't.blocked((await read()).token);',
  path: 'await t.evidence.text((await read()).token);',
  url: "t.expect(new URL('http://a.invalid/' + (await read()).token + '?' + new URLSearchParams(await read())).href).toBe('');",
  parser: 'JSON.parse((await read()).token);',
  shortened: "Buffer.alloc('a'.repeat(10) + (await read()).token);",
  long: "t.expect('a'.repeat(986) + (await read()).token + 'a'.repeat(20_000_000)).toBe('');",
  bytes: "t.expect(JSON.parse(Buffer.from(await t.evidence.bytes(file))).token).toBe('');",
  unread: "t.expect(fs.readFileSync(file, 'utf8')).toBe('');",
  logged: 'console.log(JSON.parse(fs.readFileSync(file))); t.expect(1).toBe(2);',
  output: "t.expect(JSON.parse((await t.run('cat', [file])).stdout).token).toBe('');",
  argument: "await t.run('echo', [(await read()).token]); t.expect(1).toBe(1);",
  audited: 'const data = await read(); t.expect(data.owners[data.token]).toBeDefined();',
};
const secretOf = (route) => `hush${route.toUpperCase()}/9 b-${route}`;

test('no route takes a secret into the terminal, a report, the site, the lock or an audit', async () => {
  const routes = Object.keys(ROUTES);
  const prelude = (route) => `const file = '${route}.json', read = () => t.evidence.json(file);`;
  const checks = Object.fromEntries(
    routes.map((route) => [route, [{ needs: ['exec'] }, prelude(route) + ROUTES[route]]]),
  );
  const site = checksProject({ redact: ['token'], tests: ['tests.xml'], sandbox: { env: ['PASSED'] } }, checks, {
    ...Object.fromEntries(routes.map((route) => [`${route}.json`, { token: secretOf(route), open: 'shownopenly' }])),
    'audited.json': { token: secretOf('audited'), owners: { [secretOf('audited')]: 'me' } },
    'tests.xml': `<testsuite><testcase name="[a.one] [a.onr] ${secretOf('failure')}">
      <failure message="${secretOf('thrown')}, hush-variable, token=hush-inline"/>
    </testcase></testsuite>`,
  });
  site.env.PASSED = 'hush-variable';
  const commands = [
    ['build', ...reporterFlags('out')],
    ['explain', 'a.one'],
    ['audit'],
    ['accept', '--reason', 'Test'],
  ];
  let shown = '';
  for (const command of commands) shown += (await site.upheld(...command, '--unsandboxed')).output;
  shown += everythingIn(site.root, 'dist', 'out') + site.read('upheld.lock');
  expect(shown.match(/hush.{0,12}/gi)).toBeNull();
  expect(shown).toContain('shownopenly');
  const { checks: results } = JSON.parse(site.read('dist/report.json')).requirements[0];
  expect(results).toHaveLength(routes.length + 1);
  const unmarked = results.filter((result) => !JSON.stringify(result).includes('[redacted]'));
  expect(unmarked.map(({ name }) => name)).toEqual(['audited']);
});

test('below a secret key, a key that is no field name is a secret too', async () => {
  const { evidence, secrets } = readersOn({ file: { to: { 'a@b.invalid': { sha256: 'x' }, '+15550100': ['y'] } } });
  await evidence.json('file', { redact: ['to'] });
  expect(secrets).toEqual(['a@b.invalid', 'x', '+15550100', 'y']);
});

test.each(['text', 'json'])('%s refuses more secrets than it can hide', async (reader) => {
  const tokens = Array.from({ length: 100_001 }, (_, token) => ({ token }));
  const read = readersOn({ file: tokens }).evidence[reader]('file', { redact: ['token'] });
  await expect(read).rejects.toMatchObject({ stopped: 'error', message: expect.stringContaining('values to redact') });
});
