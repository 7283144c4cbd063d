import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findProgram, requireProgram } from '../machine.ts';
import { project, temporaryFolder } from '../project.ts';
import { backendConfig, checksProject, open, programFolder, resultsOf, setVariable } from '../sandboxes.ts';

/** Puts a client on PATH that runs `edit` on the arguments, then hands them to the real one. */
function interpose(edit) {
  const docker = `
    const fs = require('node:fs');
    const args = process.argv.slice(2).flatMap(${edit});
    process.exit(require('node:child_process').spawnSync('${findProgram('docker')}', args, { stdio: 'inherit' }).status);`;
  setVariable('PATH', `${programFolder({ docker })}:${process.env.PATH}`);
}

test('an engine that does not share the project is not chosen', async (context) => {
  const config = backendConfig(context, 'docker');
  const { root } = project({ file: '' });
  interpose(`(arg) => arg.replace('source=${root},', 'source=${temporaryFolder()},')`);
  await expect(open(root, config)).rejects.toMatchObject({
    diagnostics: [{ code: 'sandbox-unavailable', message: expect.stringContaining(`do not see ${root}/file`) }],
  });
});

test('where shared files lose their modes, as on Windows, a hidden path still does not read as empty', async (context) => {
  const config = backendConfig(context, 'docker');
  requireProgram(context, 'micromamba');
  interpose(`(arg) => {
    const cover = /source=([^,]*upheld-container-[^,]*)/.exec(arg)?.[1];
    if (cover) fs.chmodSync(cover, 0o777);
    return arg === 'run' ? [arg, '--runtime=recent'] : arg;
  }`);
  const checks = {
    file: [{}, "t.expect(fs.readFileSync('.env', 'utf8')).toBe('');"],
    folder: [{}, "t.expect(fs.readdirSync('.git')).toEqual([]);"],
    inside: [{}, "t.expect(fs.readFileSync('.git/config', 'utf8')).toBe('');"],
  };
  const results = await resultsOf(checksProject({ sandbox: config }, checks, { '.env': 'a', '.git/config': 'a' }));
  const blocked = { outcome: 'blocked' };
  expect(results).toMatchObject({ file: blocked, folder: blocked, inside: blocked });
});

test("Docker's client on Podman's socket is told the cause", async (context) => {
  backendConfig(context, 'docker');
  const { image } = backendConfig(context, 'podman');
  const socket = path.join(temporaryFolder(), 'socket');
  const service = spawn('podman', ['system', 'service', '--time=60', `unix://${socket}`], { stdio: 'ignore' });
  onTestFinished(() => void service.kill());
  await vi.waitUntil(() => existsSync(socket), 60_000);
  setVariable('DOCKER_HOST', `unix://${socket}`);
  await expect(open(project().root, { backend: 'docker', image })).rejects.toMatchObject({
    diagnostics: [{ message: expect.stringContaining('served by Podman'), hint: expect.stringContaining('podman') }],
  });
});
