import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { findInstallation } from '../../../init/scaffold/installation.ts';
import { githubWorkflows } from '../../../init/scaffold/workflows.ts';
import { project, temporaryFolder } from '../project.ts';
import { runWorkflowStep } from '../workflow-step.ts';
import { npmPackage } from './downloads.ts';

/** The real npm 12, Yarn 4 and pnpm, with homes of their own. Corepack would only fetch the last two. */
function managers() {
  const home = temporaryFolder();
  const commands = {
    npm: `node ${npmPackage('npm', '12.2.3')}/bin/npm-cli.js`,
    yarn: `node ${npmPackage('@yarnpkg/cli-dist', '4.19.0')}/bin/yarn.js`,
    pnpm: `${npmPackage(`@pnpm/exe.linux-${process.arch}`, '12.30.1')}/pnpm`,
    corepack: '',
  };
  for (const [name, command] of Object.entries(commands)) {
    writeFileSync(path.join(home, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  }
  const inherited = Object.keys(process.env).filter((name) => /^(npm_|XDG_|CI$)/i.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    HOME: home,
    PATH: [home, path.dirname(process.execPath), process.env.PATH].join(':'),
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    YARN_ENABLE_TELEMETRY: '0',
  };
}

const SERVER = `const server = require('node:http').createServer((_, response) => response.end(fs.readFileSync('upheld.tgz')));
  server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;

/** A package that, like Upheld, has no program until `prepare` has run. Returns each way to name it. */
async function sources(env) {
  const { root, commit } = project({
    'package.json': {
      name: 'upheld',
      version: '1.0.0',
      bin: { upheld: 'lib/main.js' },
      files: ['lib'],
      scripts: { prepare: 'cp -r src/. lib' },
    },
    'src/main.js': '#!/usr/bin/env node\nconsole.log("installed")',
  });
  const git = `git+file://${root}#${commit()}`;
  execFileSync('sh', ['-c', 'npm pack && mv upheld-*.tgz upheld.tgz'], { cwd: root, env, stdio: 'pipe' });
  const server = spawn(process.execPath, ['-e', SERVER], { cwd: root });
  onTestFinished(() => void server.kill());
  const [port] = await once(server.stdout, 'data');
  return { git, file: `file:${root}/upheld.tgz`, url: `http://127.0.0.1:${Number(port)}/upheld.tgz` };
}

function expectInstalled(site, env) {
  const options = { repositoryPrefix: '', mainBranch: 'main', installation: findInstallation(site.root, '') };
  const { steps } = parse(githubWorkflows(options)['.github/workflows/upheld.yml']).jobs.gate;
  const { status, stdout, stderr, exported } = runWorkflowStep(steps, 'Install Upheld', site, { ...env, CI: 'true' });
  expect(status, stdout + stderr).toBe(0);
  expect(String(execFileSync(path.join(exported, 'upheld')))).toBe('installed\n');
}

test.for(['git', 'url'])('under npm 12, the workflow installs UPHELD_SOURCE from %s', async (kind) => {
  const env = managers();
  expectInstalled(project(), { ...env, UPHELD_SOURCE: (await sources({ ...process.env, ...env }))[kind] });
});

test.for([
  ['npm install --allow-git=root', 'git'],
  ['npm install --allow-remote=root', 'url'],
  ['yarn install', 'file'],
  ['pnpm install', 'file'],
  ['pnpm install', 'git'],
])('after `%s`, the workflow installs a dependency from %s', async ([command, kind]) => {
  const env = { ...process.env, ...managers() };
  const source = (await sources(env))[kind];
  const site = project({
    'package.json': { name: 'site', devDependencies: { upheld: source } },
    // As pnpm asks when the dependency is added.
    ...(command.startsWith('pnpm') &&
      kind === 'git' && { 'pnpm-workspace.yaml': { allowBuilds: { [`upheld@${source}`]: true } } }),
  });
  execFileSync('sh', ['-c', command], { cwd: site.root, env, stdio: 'pipe' });
  for (const made of ['node_modules', '.yarn', '.pnp.cjs'])
    rmSync(path.join(site.root, made), { recursive: true, force: true });
  expectInstalled(site, { ...env, HOME: temporaryFolder() });
});
