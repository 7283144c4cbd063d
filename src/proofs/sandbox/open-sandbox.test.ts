import { existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NEEDS } from '../../model/check.ts';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { backendConfig, open, programFolder, setVariable } from '../../tooling/testing/sandboxes.ts';

const refusal = (code, text = '') => ({ diagnostics: [{ code, message: expect.stringContaining(text) }] });

const ANSWERS_ONLY_VERSION = `
  if (process.argv[2] === '--version') console.log('1.0');
  else { console.error('it does not start'); process.exit(1); }`;

function breakBackends() {
  setVariable('PATH', programFolder({ bwrap: ANSWERS_ONLY_VERSION, docker: ANSWERS_ONLY_VERSION }));
}

describe('choosing a backend', () => {
  test('auto takes bubblewrap where it starts, and says nothing', async (context) => {
    requireProgram(context, 'bwrap');
    const sandbox = await open(project().root);
    expect([sandbox.info, sandbox.diagnostics]).toEqual([{ backend: 'bubblewrap' }, []]);
  });

  test('auto passes over programs that only answer --version, and says why', async () => {
    breakBackends();
    const sandbox = await open(project().root, { image: 'any' });
    expect(sandbox.info.backend).toBe('node');
    expect(sandbox.diagnostics).toMatchObject([{ code: 'sandbox-fallback', severity: 'warning' }]);
    expect(sandbox.diagnostics[0].message).toContain(
      'bubblewrap: it does not start; docker: it does not start; podman: not installed',
    );
  });

  test('auto passes over a bubblewrap that is too old for an option of a worker', async () => {
    const bwrap = `if (process.argv.includes('--perms')) { console.error('Unknown option --perms'); process.exit(1); }`;
    setVariable('PATH', programFolder({ bwrap }));
    const { info, diagnostics } = await open(project().root);
    expect([info.backend, diagnostics[0].message]).toEqual(['node', expect.stringContaining('--perms')]);
  });

  test.for([
    [{ require: 'os' }, 'os-sandbox-required'],
    [{ require: 'os', backend: 'node' }, 'os-sandbox-required'],
    [{ backend: 'bubblewrap' }, 'sandbox-unavailable'],
    [{ backend: 'docker', image: 'any' }, 'sandbox-unavailable'],
    [{ backend: 'docker' }, 'sandbox-unavailable'],
    [{ backend: 'podman', image: 'any' }, 'sandbox-unavailable'],
  ])('%j is refused rather than weakened', async ([config, code]) => {
    breakBackends();
    await expect(open(project().root, config)).rejects.toMatchObject(refusal(code));
  });

  test('docker runs the image by its ID as the caller, limited, with no value on its command line', async () => {
    const log = project();
    const docker = `
      const args = process.argv.slice(2);
      require('fs').appendFileSync(${JSON.stringify(`${log.root}/calls`)}, JSON.stringify(args) + '\\n');
      console.log(args[0] === 'image' ? 'sha256:abc' : '{}');`;
    setVariable('PATH', programFolder({ docker }));
    setVariable('PASSED', 'its-value');
    const sandbox = await open(project().root, { image: 'node:24', env: ['PASSED', 'UNSET'], memory: '1g', pids: 64 });
    await (
      await sandbox.start('worker.mjs', [])
    ).ended;
    await sandbox.close();

    expect(sandbox.info).toEqual({ backend: 'docker', image: 'node:24', env: ['PASSED'] });
    const [run, remove] = log
      .read('calls')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .slice(-2);
    const flags = [
      '--pull=never',
      '--network=none',
      '--memory=1g',
      '--pids-limit=64',
      '--env=PASSED',
      '--env=HTTPS_PROXY=',
    ];
    expect(run).toEqual(
      expect.arrayContaining([...flags, `--user=${process.getuid()}:${process.getgid()}`, 'sha256:abc']),
    );
    expect(run).toContain(`--name=${remove.at(-1)}`);
    expect(log.read('calls')).not.toContain('its-value');
  });
});

describe('config that comes with the code under test', () => {
  function home() {
    const { root } = project({
      '.ssh/key': '',
      '.cargo/bin/cargo': '',
      '.cargo/credentials': '',
      'data/a': '',
      'app/.git/config': '',
    });
    setVariable('HOME', root);
    return path.join(root, 'app');
  }

  test.for(['/', '~', '..', '~/.ssh', '../.ssh/key', '~/.cargo', '/proc', '/dev/null', '/etc', '/tmp', '.git', 'link'])(
    'cannot make %s readable',
    async (entry) => {
      const root = home();
      symlinkSync('../.ssh', path.join(root, 'link'));
      await expect(open(root, { backend: 'node', readOnly: [entry] })).rejects.toMatchObject(
        refusal('read-only-refused', entry),
      );
    },
  );

  test('can name data and toolchains, and is warned of a path that is absent', async () => {
    const root = home();
    const sandbox = await open(root, { backend: 'node', readOnly: ['../data', '~/.cargo/bin', 'nowhere'] });
    const { view } = await sandbox.start('preflight.mjs', []);
    expect(view.readOnly).toEqual([path.join(root, '../data'), path.join(root, '../.cargo/bin')]);
    expect(sandbox.diagnostics).toMatchObject([{ code: 'read-only-absent', severity: 'warning' }]);
  });

  test("cannot mount a folder of credentials as Chromium's", async (context) => {
    const root = home();
    const folder = programFolder({ chromium: '' });
    setVariable('HOME', folder);
    const sandbox = await open(root, {
      ...backendConfig(context, 'bubblewrap'),
      chromium: path.join(folder, 'chromium'),
    });
    expect(sandbox.lacks('browser')).toContain('it holds the home folder');
  });

  test.for(['.upheld', '.upheld/cache'])('cannot divert %s with a link', async (link) => {
    const { root } = project(link === '.upheld' ? {} : { '.upheld/other': '' });
    symlinkSync(temporaryFolder(), path.join(root, link));
    await expect(open(root, { backend: 'node' })).rejects.toMatchObject(refusal('cache-diverted', link));
  });

  test('cannot force a fallback with more hidden files than can be mounted', async () => {
    const { root } = project(Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`.env${index}`, ''])));
    await expect(open(root)).rejects.toMatchObject(refusal('too-many-hidden', '1000'));
  });
});

test('.git, .env*, what they link to, sockets and a home folder are hidden at any depth', async () => {
  const { root } = project({
    '.git/.env': '',
    'a/b/.git': '',
    'a/.ENV.local': '',
    secrets: '',
    'home/key': '',
    '.gitignore': '',
  });
  symlinkSync('secrets', path.join(root, '.env'));
  setVariable('HOME', path.join(root, 'home'));
  const server = net.createServer().listen(path.join(root, 'a/socket'));
  onTestFinished(() => server.close());
  const { view } = await (await open(root, { backend: 'node' })).start('preflight.mjs', []);
  const hidden = view.hidden.map((file) => path.relative(root, file)).sort();
  expect(hidden).toEqual(['.env', '.git', 'a/.ENV.local', 'a/b/.git', 'a/socket', 'home', 'secrets']);
});

describe('preflight', () => {
  const granted = (results) => Object.fromEntries(results.map((result) => [result.probe, result.granted]));

  test('bubblewrap grants all but the network, and npm keeps its cache in the project', async (context) => {
    requireProgram(context, 'chromium');
    const sandbox = await open(project({ 'web/package.json': {} }).root, backendConfig(context, 'bubblewrap'));
    expect(granted(await sandbox.preflight([...NEEDS]))).toEqual({
      'spawn a child': true,
      'write the cache': true,
      'ask npm for its cache': true,
      'start a browser': true,
      'bind loopback': true,
      'use the network': false,
      'list processes': true,
    });
    expect(sandbox.info.caches).toEqual({ UPHELD_CACHE: '.upheld/cache', npm_config_cache: '.upheld/cache/npm' });
  });

  test('node grants loopback alone, and makes no cache', async () => {
    const { root } = project({ 'go.mod': '' });
    const results = await (await open(root, { backend: 'node' })).preflight([...NEEDS]);
    expect(results.filter((result) => result.granted).map(({ need }) => need)).toEqual(['loopback']);
    expect(existsSync(path.join(root, '.upheld'))).toBe(false);
  });

  test('a toolchain that is absent is shown, and denies no need', async () => {
    setVariable('PATH', programFolder({}));
    const results = await (await open(project({ 'go.mod': '' }).root, {}, { unsandboxed: true })).preflight(['exec']);
    expect(results.filter((result) => !result.granted)).toEqual([
      { probe: 'ask Go for its cache', granted: false, detail: 'go is not installed in the sandbox' },
    ]);
  });

  test("an export's caches are kept in the real project, where a link left by a check is not followed", async (context) => {
    const [real, elsewhere] = [project({ '.upheld/cache/kept': '' }).root, temporaryFolder()];
    symlinkSync(path.join(elsewhere, 'a'), path.join(real, '.upheld/cache/go-build'));
    symlinkSync(path.join(elsewhere, 'b'), path.join(real, '.upheld/cache/.gitignore'));
    const repository = { root: real, commit: 'any', dirty: false };
    const sandbox = await open(project({ 'go.mod': '' }).root, backendConfig(context, 'bubblewrap'), { repository });
    expect(granted(await sandbox.preflight(['exec']))['write the cache']).toBe(true);
    expect(lstatSync(path.join(real, '.upheld/cache/go-build')).isDirectory()).toBe(true);
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});

test.for(['node', 'bubblewrap', 'podman'])(
  'a closed %s sandbox leaves nothing, and starts nothing',
  async (backend, context) => {
    const [config, { root }, temporary] = [backendConfig(context, backend), project(), temporaryFolder()];
    setVariable('TMPDIR', temporary);
    const listeners = () => process.eventNames().map((name) => `${String(name)} ${process.listenerCount(name)}`);
    const before = listeners();
    const sandbox = await open(root, config);
    const workers = await Promise.all([[], ['loopback']].map((needs) => sandbox.start('worker.mjs', needs)));
    for (const { stdout, stderr } of workers) [stdout, stderr].forEach((stream) => stream.resume());
    await sandbox.close();
    await expect(sandbox.start('worker.mjs', [])).rejects.toThrow('closed');
    expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual(['signal SIGKILL', 'signal SIGKILL']);
    expect([listeners(), readdirSync(temporary)]).toEqual([before, []]);
  },
);
