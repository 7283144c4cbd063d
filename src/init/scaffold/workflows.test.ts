import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { corpus, requireProgram } from '../../tooling/testing/machine.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { programFolder } from '../../tooling/testing/sandboxes.ts';
import { runWorkflowStep } from '../../tooling/testing/workflow-step.ts';
import { findInstallation } from './installation.ts';
import { githubWorkflows } from './workflows.ts';

const GATE = '.github/workflows/upheld.yml';
const plainOptions = { repositoryPrefix: '', mainBranch: 'main' };
const dependent = { devDependencies: { upheld: 'file:upheld.tgz' } };
const workspace = { folder: '.', command: 'npm ci', binFolders: ['node_modules/.bin', 'my spec/node_modules/.bin'] };

describe.for([
  ['with no package.json', plainOptions],
  ['in a workspace', { repositoryPrefix: 'my spec/', mainBranch: '1.0', installation: workspace }],
])('%s', ([, options]) => {
  const workflows = githubWorkflows(options);

  test('the workflows match the workflow schema', (context) => {
    const schema = JSON.parse(readFileSync(corpus(context, 'schemas/github-workflow/github-workflows.json'), 'utf8'));
    const validate = new Ajv({ strict: false }).compile(schema);
    for (const text of Object.values(workflows)) expect(validate(parse(text)) || validate.errors).toBe(true);
  });

  test('actionlint finds nothing', (context) => {
    const { root } = project(workflows);
    const { status, stdout } = spawnSync(requireProgram(context, 'actionlint'), Object.keys(workflows), { cwd: root });
    expect([status, String(stdout)]).toEqual([0, '']);
  });
});

test("actionlint finds nothing in Upheld's own workflows", (context) => {
  const { status, stdout } = spawnSync(requireProgram(context, 'actionlint'), globSync('.github/workflows/*.yml'));
  expect([status, String(stdout)]).toEqual([0, '']);
});

test("Upheld's own workflows are the ones that it writes", async () => {
  const command = [
    'npm ci && npm link && npm run attest',
    'sudo env "PATH=$PATH" npm run attest:docker',
    '# That step requires Docker to hold. The frozen lock does not expect it, so only the site keeps the evidence.',
    '[ "$GITHUB_EVENT_NAME" = push ] || rm -f .upheld/attestation-docker.json',
  ].join('\n');
  const own = githubWorkflows({ ...plainOptions, installation: { folder: '.', command, binFolders: [] } });
  for (const [file, text] of Object.entries(own)) await expect(text).toMatchFileSnapshot(`../../../${file}`);
});

const { jobs } = parse(githubWorkflows(plainOptions)[GATE]);
const runStep = (name, site, env) => runWorkflowStep([...jobs.gate.steps, ...jobs.site.steps], name, site, env);

test.each(['main', 'refs/heads/main'])('a pull request and a merge queue are gated against %s', (TARGET) => {
  const PATH = `${programFolder({ upheld: 'console.log(process.argv.join(" "))' })}:${process.env.PATH}`;
  expect(runStep('Gate', project(), { TARGET, PATH }).stdout).toContain('--base refs/remotes/origin/main ');
});

const gitlab = parse(/```yaml\n(\.upheld:.*?)```/s.exec(readFileSync('docs/guides/gate-ci.md', 'utf8'))[1]);

test("the manual's GitLab gate fetches the target's tip, where a withdrawn key is gone, whatever tags there are", () => {
  const target = project({ 'upheld.signers': 'ana KEY' });
  target.commit();
  const clone = temporaryFolder();
  target.git('clone', '-q', target.root, clone);
  target.git('-C', clone, 'tag', 'origin/main');
  target.write({ 'upheld.signers': '' });
  const tip = target.commit();
  const printBase = `process.stdout.write(require('child_process').execFileSync('git', ['rev-parse', process.argv[5]]))`;
  const PATH = `${programFolder({ upheld: printBase })}:${process.env.PATH}`;
  const env = { PATH, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main' };
  const printed = execFileSync('sh', ['-ec', gitlab.gate.script.join('\n')], { cwd: clone, env, stdio: 'pipe' });
  expect(String(printed).trim()).toBe(tip);
});

test('only a public repository publishes without being told to', async () => {
  const made = project();
  await made.upheld('init', '--ci', 'github');
  expect(parse(made.read(GATE)).jobs.publish.if).toContain(
    "&& (github.event.repository.visibility == 'public' || vars.UPHELD_PUBLISH == 'true')",
  );
  expect(gitlab.publish.rules).toEqual([
    { if: expect.stringContaining('&& ($CI_PROJECT_VISIBILITY == "public" || $UPHELD_PUBLISH == "true")') },
  ]);
});

test("the manual's GitLab pipeline is not held up by its manual job", () => {
  const manual = Object.values(gitlab).flatMap(({ rules = [] }) => rules.filter(({ when }) => when === 'manual'));
  expect(manual).toMatchObject([{ allow_failure: true }]);
});

test.each(['', 'upheld', 'upheld@latest'])('the install source "%s" is refused', (source) => {
  const env = { UPHELD_SOURCE: source, npm_config_offline: 'true', npm_config_cache: temporaryFolder() };
  expect(runStep('Install Upheld', project(), env)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('UPHELD_SOURCE'),
    exported: '',
  });
});

test('a tarball in a repository with no package.json is installed onto the path', () => {
  const repository = project({
    'package/package.json': { name: 'upheld', version: '1.0.0', bin: 'main.js' },
    'package/main.js': '#!/usr/bin/env node\nconsole.log("installed")',
  });
  execFileSync('tar', ['czf', 'upheld.tgz', 'package'], { cwd: repository.root });
  const { exported } = runStep('Install Upheld', repository, {
    UPHELD_SOURCE: './upheld.tgz',
    npm_config_offline: 'true',
  });
  expect(String(execFileSync(path.join(exported, 'upheld')))).toBe('installed\n');
});

test.each([
  [0, 'written=true'],
  [1, 'written=true'],
  [2, ''],
  [3, 'written=true'],
])('a build that exits %i keeps that code, and exports "%s"', (status, exported) => {
  const stub = project({
    upheld: `#!/bin/sh\nmkdir "$RUNNER_TEMP/site"\ntouch "$RUNNER_TEMP/site/index.html"\nexit ${status}`,
  });
  chmodSync(path.join(stub.root, 'upheld'), 0o755);
  expect(runStep('Build the site', stub, { PATH: `${stub.root}:${process.env.PATH}` })).toMatchObject({
    status,
    exported,
  });
});

test.each([
  ['no package.json', {}, '', undefined],
  ['other dependencies only', { 'package.json': { dependencies: { a: '1' } }, 'package-lock.json': {} }, '', undefined],
  ['no lock', { 'package.json': dependent }, '', { folder: '.', command: 'npm install' }],
  [
    'pnpm',
    { 'package.json': dependent, 'pnpm-lock.yaml': '' },
    'a/b/',
    { folder: '.', command: expect.stringContaining('pnpm install') },
  ],
  ['a workspace', { 'my spec/package.json': dependent, 'package-lock.json': {} }, 'my spec/', workspace],
])('the installation of a project with %s', (_, files, prefix, expected) => {
  const installation = findInstallation(project(files).root, prefix);
  if (expected) expect(installation).toMatchObject(expected);
  else expect(installation).toBeUndefined();
});
