import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { programFolder } from '../../../tooling/testing/sandboxes.ts';

const standIn = readFileSync(new URL('../../../tooling/testing/sprite-stand-in.cjs', import.meta.url), 'utf8');
const TOKEN = 'org/id/token-id/token-value';

const CHECKS = `
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { check } from 'upheld';
check('a.one', 'sees the commit', { needs: ['exec'] }, async ({ evidence, expect, run }) => {
  expect(await evidence.text('value.txt')).toBe('committed');
  expect(existsSync('.env')).toBe(false);
  expect(await evidence.dotenv('.env.example')).toEqual({ SECRET: '' });
  expect(await evidence.tracked('.env*')).toMatchObject([{ path: '.env.example', size: 7 }]);
  expect(process.env.SPRITES_TOKEN).toBeUndefined();
  expect(process.env.PASSED.length).toBe(14);
  expect((await run('node', ['-p', '1 + 1'])).stdout.trim()).toBe('2');
  appendFileSync(process.env.UPHELD_CACHE + '/runs', 'x');
  expect(readFileSync(process.env.UPHELD_CACHE + '/runs', 'utf8'), 'runs').toBeTruthy();
});`;

function spriteProject(env = {}) {
  const service = project({ calls: '' });
  const site = project({
    'upheld.yaml': { sandbox: { backend: 'sprite', env: ['PASSED'] } },
    'spec/a.md': 'r[a.one]\nIt MUST hold.\n',
    'checks/a.check.ts': CHECKS,
    'value.txt': 'committed',
    '.gitattributes': 'value.txt export-ignore',
    '.gitignore': '.env',
    '.env': 'SECRET=1',
    '.env.example': 'SECRET=',
  });
  site.commit();
  const PATH = `${programFolder({ sprite: standIn })}:${process.env.PATH}`;
  Object.assign(site.env, {
    PATH,
    STAND_IN_STATE: service.root,
    SPRITES_TOKEN: TOKEN,
    PASSED: `it's "$a" b,c!`,
    ...env,
  });
  const calls = () =>
    service
      .read('calls')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...site, service, calls };
}

test('a Sprite is sent the standards that are installed, which the commit lacks', async () => {
  const { json, write, commit } = spriteProject();
  write({
    'upheld.yaml': {
      sandbox: { backend: 'sprite' },
      spec: [],
      checks: [],
      standards: { it: { package: 'upheld:containers' } },
    },
    Dockerfile: 'FROM scratch\nUSER 1\n',
  });
  commit();
  expect((await json('check')).requirement('it:non-root').status).toBe('pass');
});

test('one Sprite serves every run of a repository, closed to the network before anything is sent', async () => {
  const { json, write, calls, service } = spriteProject();
  const { report, requirement } = await json('check');
  expect(requirement('a.one')).toMatchObject({ status: 'pass' });
  expect(report.run.sandbox.backend).toBe('sprite');
  expect(JSON.stringify(report)).not.toContain(TOKEN);
  expect(
    calls()
      .slice(0, 6)
      .map(([command]) => command),
  ).toEqual(['auth', 'list', 'create', 'api', 'api', 'exec']);
  expect(JSON.parse(service.read('policy'))).toEqual({ rules: [{ domain: '*', action: 'deny' }] });

  write({ 'value.txt': 'edited' });
  expect((await json('check', '--at', 'HEAD')).requirement('a.one')).toMatchObject({ status: 'pass' });
  const [name, ...others] = readdirSync(path.join(service.root, 'sprites'));
  expect(others).toEqual([]);
  expect(service.read(`sprites/${name}/upheld/cache/runs`)).toBe('xx');
  expect(readdirSync(path.join(service.root, `sprites/${name}/upheld/runs`))).toEqual([]);
  expect(calls().filter((args) => args[0] === 'exec' && !args.includes('--no-port-forward'))).toEqual([]);
  expect(service.read('calls')).not.toContain('b,c');
});

test('a dirty tree is refused before the service is called', async () => {
  const { upheld, write, calls } = spriteProject();
  write({ 'value.txt': 'edited' });
  expect(await upheld('check')).toMatchObject({ exitCode: 2, output: expect.stringContaining('--at') });
  expect(calls()).toEqual([]);
});

test.for([
  ['policy', 'does not deny all egress'],
  ['auth', 'the token [token] is not valid'],
])('when %s fails, nothing is run', async ([fault, message]) => {
  const { upheld, calls } = spriteProject({ STAND_IN_FAULT: fault });
  const { exitCode, output } = await upheld('check');
  expect(exitCode).toBe(2);
  expect(output).toContain(message);
  expect(output).not.toContain(TOKEN);
  expect(calls().map(([command]) => command)).not.toContain('exec');
});
