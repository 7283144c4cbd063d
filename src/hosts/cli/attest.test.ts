import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { backendConfig } from '../../tooling/testing/sandboxes.ts';

test('attest writes the bundle that it prints, with no spec in the project', async (context) => {
  const { json, upheld, read, commit } = project({ 'upheld.yaml': { sandbox: backendConfig(context, 'bubblewrap') } });
  const head = commit();
  const { report: bundle, exitCode } = await json('attest', '--out', 'made/bundle.json');
  expect([exitCode, bundle.commit, bundle.probes.length]).toEqual([0, head, 12]);
  expect(JSON.parse(read('made/bundle.json'))).toEqual(bundle);
  expect((await upheld('attest')).stdout).toMatch(/^PASS +PR-PTRACE-1.*EPERM[^]*12 PASS, 0 UNVERIFIED, 0 FAIL/m);
});

test("--at attests a commit's sandbox, and leaves no tree behind", async (context) => {
  const { json, write, commit, env } = project({ 'upheld.yaml': { sandbox: backendConfig(context, 'bubblewrap') } });
  const head = commit();
  write({ 'upheld.yaml': 'sandbox: { backend: node }' });
  env.TMPDIR = temporaryFolder();
  const { report: bundle, exitCode } = await json('attest', '--at', 'HEAD');
  expect([exitCode, bundle.commit, readdirSync(env.TMPDIR).filter((name) => name.startsWith('upheld-'))]).toEqual([
    0,
    head,
    [],
  ]);
});

test('attest exits 1 with no sandbox', async () => {
  const { exitCode, stdout } = await project().upheld('attest', '--unsandboxed');
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/^FAIL +PR-EXEC-1/m)]);
});

test.for([
  ['no OS sandbox starts', {}, 'not-attestable'],
  ['the backend cannot start', { 'upheld.yaml': 'sandbox: { backend: podman }' }, 'sandbox-unavailable'],
  ['the config is faulty', { 'upheld.yaml': 'sandbx: {}' }, 'config'],
])('attest leaves no earlier bundle when %s', async ([, files, code]) => {
  const { upheld, env, root } = project({ ...files, 'bundle.json': {} });
  env.PATH = temporaryFolder();
  expect(await upheld('attest', '--out', 'bundle.json')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(code),
  });
  expect(existsSync(path.join(root, 'bundle.json'))).toBe(false);
});

test('preflight prints what is granted and what is denied', async () => {
  const { upheld, json } = project();
  expect(await upheld('preflight', '--sandbox', 'node')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Granted\n.*bind loopback[^]*Denied[^]*list processes.*does not grant processes/),
  });
  const { report } = await json('preflight', '--sandbox', 'node');
  expect(report.preflight.filter(({ granted }) => granted)).toMatchObject([{ need: 'loopback' }]);
});
