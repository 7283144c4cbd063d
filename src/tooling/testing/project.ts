import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { libFolder } from '../../platform/installation.ts';

export const cli = path.join(libFolder, 'cli/main.js');

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'upheld-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The caller's environment, less what would change how the CLI behaves. */
const quietEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(CI|FORCE_COLOR|GITHUB_.*)$/.test(name)));

/** A project in a temporary folder, from a map of paths to contents, driven through the compiled CLI. */
export function project(files = {}) {
  const root = temporaryFolder();
  const env = { ...quietEnvironment(), XDG_CACHE_HOME: temporaryFolder() };

  /** An object is written as JSON; null deletes. */
  function write(changes) {
    for (const [file, content] of Object.entries(changes)) {
      const target = path.join(root, file);
      mkdirSync(path.dirname(target), { recursive: true });
      if (content === null) rmSync(target, { recursive: true });
      else if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(target, content);
      else writeFileSync(target, JSON.stringify(content, null, 2));
    }
  }

  function upheld(...args) {
    const child = spawn(process.execPath, [cli, ...args], { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const result = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
    return new Promise((resolve) =>
      child.on('close', (exitCode) => resolve({ ...result, exitCode, output: result.stdout + result.stderr })),
    );
  }

  /** Runs a command with `--json`. */
  async function json(...args) {
    const { stdout, exitCode } = await upheld(...args, '--json');
    const report = JSON.parse(stdout);
    return { report, exitCode, requirement: (id) => report.requirements.find((found) => found.id === id) };
  }

  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });

  function commit(message = 'Change') {
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', message);
    return git('rev-parse', 'HEAD').trim();
  }

  write(files);
  return { root, env, write, read: (file) => readFileSync(path.join(root, file), 'utf8'), upheld, json, git, commit };
}
