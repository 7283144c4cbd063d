import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, inject, onTestFinished, vi } from 'vitest';
import { openSandbox } from '../../proofs/sandbox/open-sandbox.ts';
import { requireProgram, skipFor } from './machine.ts';
import { importNodeImage } from './node-image.ts';
import { project, temporaryFolder } from './project.ts';

// Some virtual machines refuse crun, and Podman's default limits.
const CONTAINERS_CONF = `[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
`;

let imported;

function importImage() {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'image-'));
  process.env.CONTAINERS_CONF = path.join(folder, 'containers.conf');
  writeFileSync(process.env.CONTAINERS_CONF, CONTAINERS_CONF);
  return { folder, image: importNodeImage('podman', folder) };
}

afterAll(() => {
  if (!imported) return;
  execFileSync('podman', ['rmi', '--force', imported.image]);
  rmSync(imported.folder, { recursive: true });
});

/** Docker is left to `npm run test:platforms`, which starts an engine for it. */
export const OS_BACKENDS = import.meta.env.MODE === 'platforms' ? ['docker'] : ['bubblewrap', 'podman'];

/** The `sandbox` section of config for a backend, which is made ready. Call it before `project()`. */
export function backendConfig(context, backend) {
  if (backend === 'bubblewrap') requireProgram(context, 'bwrap');
  if (backend === 'docker') {
    const { env, image } = inject('docker') ?? skipFor(context, 'starting a Docker engine takes root and apt');
    for (const [name, value] of Object.entries(env)) setVariable(name, value);
    return { backend, image };
  }
  if (backend !== 'podman') return { backend };
  requireProgram(context, 'podman');
  return { backend, image: (imported ??= importImage()).image };
}

export async function open(root, config = {}, request = {}) {
  const full = { backend: 'auto', readOnly: [], env: [], allow: [], ...config };
  const { sandbox, diagnostics } = await openSandbox({ root, config: full, unsandboxed: false, ...request });
  onTestFinished(() => sandbox.close());
  return Object.assign(sandbox, { diagnostics });
}

export function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A folder for PATH, from a map of program names to Node scripts. */
export function programFolder(programs) {
  const folder = temporaryFolder();
  for (const [name, source] of Object.entries(programs)) {
    writeFileSync(path.join(folder, name), `#!${process.execPath}\n${source}`, { mode: 0o755 });
  }
  return folder;
}

const IMPORTS = `
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { check } from 'upheld';
`;

/** A project whose one requirement has these checks: each a name, with its options and body. `t` is its context. */
export function checksProject(config, checks, files = {}, topLevel = '') {
  const calls = Object.entries(checks).map(
    ([name, [options, body]]) =>
      `check('a.one', ${JSON.stringify(name)}, ${JSON.stringify(options)}, async (t) => { ${body} });`,
  );
  return project({
    'upheld.yaml': config,
    'spec/a.md': 'r[a.one]\nIt MUST hold.\n',
    'checks/a.check.ts': [IMPORTS, topLevel, ...calls].join('\n'),
    ...files,
  });
}

export const byName = ({ checks }) => Object.fromEntries(checks.map((result) => [result.name, result]));

export const resultsOf = async (site) => byName((await site.json('check')).requirement('a.one'));
