import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { project } from './project.ts';

/** Runs a step's script as GitHub's runner does, and returns what it wrote for later steps. */
export function runWorkflowStep(steps, name, { root }, env) {
  const { run } = steps.find((step) => step.name === name);
  const runner = project({ exported: '' });
  const exported = path.join(runner.root, 'exported');
  const files = { GITHUB_PATH: exported, GITHUB_OUTPUT: exported, GITHUB_ENV: path.join(runner.root, 'variables') };
  const { status, stdout, stderr } = spawnSync('bash', ['-ec', run], {
    cwd: root,
    env: { ...process.env, RUNNER_TEMP: runner.root, ...files, ...env },
    encoding: 'utf8',
  });
  return { status, stdout, stderr, exported: runner.read('exported').trim() };
}
