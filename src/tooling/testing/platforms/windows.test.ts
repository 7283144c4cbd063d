import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { project } from '../project.ts';
import { byName, checksProject } from '../sandboxes.ts';
import { windows } from './wine.ts';

/** A copy of a project on drive C:, in a path with a space. */
function onWindows(context, { root: source }) {
  const machine = windows(context);
  const root = machine.onC('My Projects', `spec ${randomUUID().slice(0, 4)}`);
  cpSync(source, root, { recursive: true });
  const upheld = (...args) => machine.upheld(root, args);
  async function json(...args) {
    const { stdout, stderr } = await upheld(...args, '--json');
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout);
  }
  const results = async (...flags) => byName((await json('check', ...flags)).requirements[0]);
  const read = (file) => readFileSync(path.join(root, file), 'utf8');
  return { machine, root, upheld, json, results, read };
}

test("init, build and accept write Linux's files", async (context) => {
  const linux = project();
  const { upheld, read } = onWindows(context, linux);
  for (const command of ['init', 'build', 'accept']) {
    expect(await upheld(command), command).toMatchObject({ exitCode: 0 });
    await linux.upheld(command);
  }
  expect(read('upheld.lock')).toBe(linux.read('upheld.lock'));
  expect(read('dist/spec/example/index.html')).toContain('data-status="pass"');
  expect(JSON.parse(read('dist/report.json')).requirements).toEqual(
    JSON.parse(linux.read('dist/report.json')).requirements,
  );
});

test("the worked example has Linux's lock, hashes, lines and receipts", async (context) => {
  const linux = project();
  cpSync('docs/examples/sandbox-rollout', linux.root, {
    recursive: true,
    filter: (file) => !/\/(dist|\.upheld)$/.test(file),
  });
  const { root, upheld, json, read } = onWindows(context, linux);
  const [there, here] = [
    await json('check', '--frozen', '--ci'),
    (await linux.json('check', '--frozen', '--ci', '--sandbox', 'node')).report,
  ];
  expect(there.gate).toMatchObject({ exitCode: 0 });
  expect(there.requirements).toEqual(here.requirements);

  for (const folder of [root, linux.root]) rmSync(path.join(folder, 'upheld.lock'));
  await Promise.all([upheld('accept'), linux.upheld('accept', '--sandbox', 'node')]);
  expect(read('upheld.lock')).toBe(linux.read('upheld.lock'));
});

test('hidden paths are hidden in any case, and another drive is outside the project', async (context) => {
  const text = (file) => [{}, `t.expect(await t.evidence.text(${JSON.stringify(file)})).toBe('');`];
  const checks = {
    env: text('.ENV'),
    git: text('vendor\\.Git\\config'),
    drive: text('E:\\planted'),
    frame: [{}, "(await import('node:module')).createRequire('E:/')('./thrower.cjs')();"],
  };
  // This machine has no git, so a `.git` at the top would stop the run.
  const planted = { '.env': 'planted-text', 'vendor/.git/config': 'planted-text' };
  const site = onWindows(context, checksProject({}, checks, planted));
  const drive = site.machine.addDrive('e');
  writeFileSync(path.join(drive, 'planted'), 'planted-text');
  writeFileSync(path.join(drive, 'thrower.cjs'), "module.exports = () => { throw new Error('on E'); };");
  const { error } = (await site.results('--unsandboxed')).frame;
  expect(error).toMatchObject({ message: 'Error: on E', file: 'checks/a.check.ts' });
  const results = await site.results();
  expect(results).toMatchObject({
    env: { outcome: 'blocked' },
    git: { outcome: 'blocked' },
    drive: { outcome: 'error' },
  });
  expect(JSON.stringify(results)).not.toContain('planted-text');
});

test('a browser is found where Windows installs it', async (context) => {
  const { machine, json } = onWindows(context, project());
  const browserTrial = async () =>
    (await json('preflight', '--unsandboxed')).preflight.find(({ need }) => need === 'browser').detail;
  expect(await browserTrial()).toContain('Chromium was not found');
  const folder = machine.onC('Program Files/Google/Chrome/Application');
  mkdirSync(folder, { recursive: true });
  // An empty file, which is found and then fails to start.
  writeFileSync(path.join(folder, 'chrome.exe'), '', { mode: 0o755 });
  expect(await browserTrial()).toMatch(/browserType\.launch/);
});

test('run() starts a .cmd by its bare name, and an absent program is blocked', async (context) => {
  const exec = { needs: ['exec'] };
  const checks = {
    cmd: [
      exec,
      "t.expect((await t.run('npm', ['run', 'a b'], { env: { PATH: process.cwd() + '\\\\tools;' + process.env.PATH } })).stdout.trim()).toBe('run|a b');",
    ],
    absent: [exec, "await t.run('no-such-program', []);"],
  };
  const files = {
    'tools/npm.cmd': '@node "%~dp0\\npm.js" %*\r\n',
    'tools/npm.js': "console.log(process.argv.slice(2).join('|'))",
  };
  const { results } = onWindows(context, checksProject({}, checks, files));
  expect(await results('--unsandboxed')).toMatchObject({ cmd: { outcome: 'pass' }, absent: { outcome: 'blocked' } });
});

// Wine's taskkill knows no /t, so it fails here.
test('a timeout ends the check and its child, though taskkill fails', async (context) => {
  const marker = randomUUID();
  const spin = `await once(spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)', '${marker}']), 'spawn'); fs.writeFileSync('started', ''); for (;;);`;
  const checks = { parent: [{ needs: ['exec'], timeout: 10_000 }, spin], plain: [{ timeout: 500 }, 'for (;;);'] };
  const { results, read } = onWindows(context, checksProject({}, checks));
  const timedOut = { outcome: 'error', error: { message: expect.stringContaining('timed out') } };
  expect(await results('--unsandboxed')).toMatchObject({ parent: timedOut, plain: timedOut });
  expect(read('started')).toBe('');
  await vi.waitFor(
    () => expect(String(execFileSync('ps', ['-A', '-ww', '-o', 'args=']))).not.toContain(marker),
    10_000,
  );
});
