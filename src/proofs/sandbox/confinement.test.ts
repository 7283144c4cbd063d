import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { backendConfig, byName, checksProject, OS_BACKENDS } from '../../tooling/testing/sandboxes.ts';

const confined = (sandbox, checks, files, topLevel) => checksProject({ sandbox }, checks, files, topLevel);

const outcomes = (results) => Object.fromEntries(Object.entries(results).map(([name, { outcome }]) => [name, outcome]));

async function listener() {
  const server = net.createServer((socket) => socket.destroy());
  const seen = { connections: 0, port: 0 };
  server.on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return Object.assign(seen, { port: server.address().port });
}

const isRunning = (marker) => execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).includes(marker);

/** Starts a child in a session of its own, leaves a sign in the cache, and never yields again. */
const runaway = (marker) => `
  await once(spawn('node', ['-e', 'setInterval(() => {}, 1000)', '${marker}'], { detached: true }), 'spawn');
  fs.writeFileSync(process.env.UPHELD_CACHE + '/started', '');
  for (;;);`;

describe.for(OS_BACKENDS)('under %s', (backend) => {
  test('a check cannot reach the host, and each denial is blocked rather than failed', async (context) => {
    const config = backendConfig(context, backend);
    const [outside, shared] = [
      project({ planted: 'planted-text' }),
      project({ data: 'shared', '.env': 'planted-text' }),
    ];
    const host = await listener();
    const read = (file) => [{}, `t.expect(fs.readFileSync('${file}', 'utf8')).toBe('');`];
    const connect = `await once(net.connect(${host.port}, '127.0.0.1'), 'connect'); t.expect(1).toBe(1);`;
    const checks = {
      'top level': [{}, `t.expect(topLevel).toEqual(['ENOENT', 'EROFS', undefined]);`],
      variables: [
        {},
        `t.expect(process.env.PLANTED).toBeUndefined(); t.expect(process.env.HTTPS_PROXY ?? '').toBe(''); t.expect(process.env.PASSED).toHaveLength(12);`,
      ],
      'passed value': [{}, `t.expect(process.env.PASSED).toBe('other');`],
      'read-only path': [{}, `t.expect(fs.readFileSync('${shared.root}/data', 'utf8')).toBe('shared');`],
      scratch: [{}, `fs.writeFileSync(process.env.TMPDIR + '/a', ''); t.expect(1).toBe(1);`],
      'read outside': read(`${outside.root}/planted`),
      'follow a link': read('link'),
      'link as evidence': [{}, `t.expect(await t.evidence.text('link')).toBe('');`],
      '.env': read('deep/er/.env.local'),
      '.env of a read-only path': read(`${shared.root}/.env`),
      '.git': read('.git/config'),
      '.git as evidence': [{}, `t.expect(await t.evidence.exists('.git/config')).toBe(false);`],
      write: [{}, `fs.writeFileSync('written', '');`],
      interfaces: [{}, `(await import('node:os')).networkInterfaces();`],
      'undeclared child': [{}, `await once(spawn(process.execPath, ['-v']), 'spawn');`],
      connect: [{}, connect],
      'connect with loopback': [{ needs: ['loopback'] }, connect],
      network: [{ needs: ['network'] }, connect],
      "child's write": [
        { needs: ['exec'] },
        `t.expect((await t.run('node', ['-e', 'fs.writeFileSync("by-child", "")'])).exitCode).toBe(0);`,
      ],
      'absent program': [{ needs: ['exec'] }, `await t.run('no-such-program', []);`],
      'only words': [{}, `t.expect('EACCES: permission denied').toBe('');`],
      processes: [{ needs: ['processes'] }, `t.expect(fs.readdirSync('/proc').filter(Number).length).toBeLessThan(4);`],
    };
    const topLevel = `const codeOf = (act) => { try { act(); } catch (error) { return error.code; } };
       const topLevel = [codeOf(() => fs.readFileSync('${outside.root}/planted')), codeOf(() => fs.writeFileSync('top', '')), process.env.PLANTED];`;
    const site = confined(
      { ...config, env: ['PASSED'], readOnly: [shared.root] },
      checks,
      {
        'deep/er/.env.local': 'planted-text',
        '.gitignore': '.env.local',
      },
      topLevel,
    );
    symlinkSync(`${outside.root}/planted`, path.join(site.root, 'link'));
    site.commit();
    Object.assign(site.env, { PLANTED: 'planted-text', PASSED: 'passed-value' });

    const { report, requirement } = await site.json('check');
    const results = byName(requirement('a.one'));
    const notPassed = expect.stringMatching(/^(blocked|error)$/);
    expect(report.run.sandbox).toMatchObject({ backend, env: ['PASSED'] });
    expect(outcomes(results)).toEqual({
      'top level': 'pass',
      variables: 'pass',
      'passed value': 'fail',
      'read-only path': 'pass',
      scratch: 'pass',
      'read outside': notPassed,
      'follow a link': notPassed,
      'link as evidence': notPassed,
      '.env': 'blocked',
      '.env of a read-only path': 'blocked',
      '.git': 'blocked',
      '.git as evidence': 'blocked',
      write: 'blocked',
      interfaces: 'blocked',
      'undeclared child': notPassed,
      connect: notPassed,
      'connect with loopback': 'error',
      network: 'blocked',
      "child's write": 'blocked',
      'absent program': 'blocked',
      'only words': 'fail',
      processes: 'pass',
    });
    expect(results.write.blocked).toContain('written');
    expect(results["child's write"].blocked).toContain('by-child');
    expect(JSON.stringify(report)).not.toMatch(/planted-text|passed-value/);
    expect(host.connections).toBe(0);
    expect(site.git('status', '--porcelain')).toBe('');
  });

  test('a denied write exits 3 where the baseline passed, and is not run again elsewhere', async (context) => {
    const write = `fs.appendFileSync('runs', 'x'); t.expect(1).toBe(1);`;
    const site = confined(backendConfig(context, backend), { writes: [{}, write] });
    await site.upheld('accept', '--unsandboxed');
    const { exitCode, requirement } = await site.json('check', '--ci');
    expect(requirement('a.one').checks).toMatchObject([
      { outcome: 'blocked', blocked: expect.stringContaining('runs') },
    ]);
    expect(exitCode).toBe(3);
    expect(site.read('runs')).toBe('x');
  });

  test('--at reads a commit, in a folder whose name needs quoting, and caches outlast the run', async (context) => {
    const count = `const file = process.env.npm_config_cache + '/runs'; fs.appendFileSync(file, 'x'); t.expect(await t.evidence.text('value')).toBe('old');`;
    const site = confined(
      backendConfig(context, backend),
      { counts: [{ needs: ['exec'] }, count] },
      {
        'package.json': {},
        value: 'old',
      },
    );
    site.commit();
    site.write({ value: 'new', '.upheld/cache/npm/runs': 'x' });
    site.env.TMPDIR = path.join(temporaryFolder(), 'a, "b": é');
    mkdirSync(site.env.TMPDIR);
    const { report, requirement } = await site.json('check', '--at', 'HEAD');
    expect(requirement('a.one')).toMatchObject({ status: 'pass' });
    expect(report.run.sandbox.caches).toMatchObject({ npm_config_cache: '.upheld/cache/npm' });
    expect(site.read('.upheld/cache/npm/runs')).toBe('xx');
  });
});

describe.for([...OS_BACKENDS, 'unsandboxed'])('nothing is left running by %s', (backend) => {
  function runawayProject(context, timeout) {
    requireProgram(context, 'ps');
    const marker = randomUUID();
    const config = backend === 'unsandboxed' ? {} : backendConfig(context, backend);
    const site = confined(config, { runaway: [{ needs: ['exec'], timeout }, runaway(marker)] });
    site.env.TMPDIR = temporaryFolder();
    const started = () => existsSync(path.join(site.root, '.upheld/cache/started'));
    const containers = () =>
      execFileSync(backend, ['ps', '--all', '--quiet', `--filter=volume=${site.root}`], { encoding: 'utf8' });
    function expectRunning() {
      expect(isRunning(marker)).toBe(true);
      if (config.image) expect(containers()).not.toBe('');
    }
    async function expectNothingLeft() {
      await vi.waitFor(() => expect(isRunning(marker)).toBe(false), 10_000);
      expect(readdirSync(site.env.TMPDIR).filter((name) => name.startsWith('upheld-'))).toEqual([]);
      if (config.image) expect(containers()).toBe('');
    }
    return {
      site,
      expectRunning,
      started,
      expectNothingLeft,
      args: ['check', ...(backend === 'unsandboxed' ? ['--unsandboxed'] : [])],
    };
  }

  test('after a timeout', async (context) => {
    const { site, args, started, expectNothingLeft } = runawayProject(context, 4000);
    const { requirement } = await site.json(...args);
    expect(requirement('a.one').checks).toMatchObject([{ outcome: 'error' }]);
    expect(started()).toBe(true);
    await expectNothingLeft();
  });

  test('after Ctrl-C', async (context) => {
    const { site, args, started, expectRunning, expectNothingLeft } = runawayProject(context, 100_000);
    const host = spawn(process.execPath, [cli, ...args], { cwd: site.root, env: site.env, stdio: 'ignore' });
    onTestFinished(() => host.kill());
    await vi.waitUntil(started, 60_000);
    expectRunning();
    host.kill('SIGINT');
    await once(host, 'exit');
    await expectNothingLeft();
  });
});

test('under node, a check that needs processes is blocked without being run', async () => {
  const checks = {
    processes: [{ needs: ['processes'] }, `throw new Error('it ran');`],
    write: [{}, `fs.writeFileSync('written', '');`],
    scratch: [
      {},
      `fs.writeFileSync(process.env.TMPDIR + '/a', ''); t.expect(Object.keys(process.env)).not.toContain('PATH');`,
    ],
  };
  const results = byName((await confined({ backend: 'node' }, checks).json('check')).requirement('a.one'));
  expect(outcomes(results)).toEqual({ processes: 'blocked', write: 'blocked', scratch: 'pass' });
  expect(results.processes.blocked).toContain('processes');
});

test('the network is granted where config allows it, and only to the check that declares it', async (context) => {
  const host = await listener();
  const connect = `await once(net.connect(${host.port}, '127.0.0.1'), 'close'); t.expect(1).toBe(1);`;
  const checks = { declares: [{ needs: ['network'] }, connect], other: [{ needs: ['loopback'] }, connect] };
  const { requirement } = await confined({ ...backendConfig(context, 'bubblewrap'), allow: ['network'] }, checks).json(
    'check',
  );
  expect(outcomes(byName(requirement('a.one')))).toEqual({ declares: 'pass', other: 'error' });
  expect(host.connections).toBe(1);
});
