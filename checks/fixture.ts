import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { CheckContext, CheckOptions, Report } from 'upheld';

/** Paths and their contents. An object is written as JSON; null deletes. */
type Files = Record<string, string | Uint8Array | object | null>;

/** Node's compiled code is kept from check to check, where scratch is not. */
const COMPILE_CACHE = path.join(process.env.UPHELD_CACHE ?? os.tmpdir(), 'node');

/** A project in the check's scratch folder, driven through the compiled CLI. The check needs `exec`. */
export function fixture(t: CheckContext, files: Files = {}) {
  const root = path.join(t.scratch, 'project');
  const cli = path.resolve('lib/cli/main.js');

  function write(changes: Files): void {
    for (const [file, content] of Object.entries(changes)) {
      const target = path.join(root, file);
      mkdirSync(path.dirname(target), { recursive: true });
      if (content === null) rmSync(target, { recursive: true });
      else if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(target, content);
      else writeFileSync(target, JSON.stringify(content));
    }
  }

  // Sandboxes don't nest, so the fixture's own checks run under the `node` backend.
  async function upheld(...args: string[]) {
    const env = { XDG_CACHE_HOME: path.join(t.scratch, 'cache'), NODE_COMPILE_CACHE: COMPILE_CACHE };
    const result = await t.run(process.execPath, [cli, ...args], { cwd: root, env });
    // Many fixtures are meant to fail, so each of Upheld's own exit codes is left to the check.
    if (result.exitCode > 3) throw new Error(`upheld ${args[0]} crashed: ${result.stderr}`);
    return result;
  }

  /** Runs a command with `--json`. */
  async function json(...args: string[]) {
    const { stdout, exitCode } = await upheld(...args, '--json');
    const report = JSON.parse(stdout) as Report;
    return { report, exitCode, requirement: (id: string) => report.requirements.find((found) => found.id === id) };
  }

  const git = (...args: string[]) =>
    t.run('git', ['-c', 'user.name=Fixture', '-c', 'user.email=fixture@example.invalid', ...args], { cwd: root });

  async function commit(): Promise<void> {
    await git('init', '-q', '-b', 'main');
    await git('add', '-A');
    await git('commit', '-q', '--allow-empty', '-m', 'Change');
  }

  mkdirSync(root, { recursive: true });
  write(files);
  return {
    root,
    write,
    read: (file: string) => readFileSync(path.join(root, file), 'utf8'),
    upheld,
    json,
    git,
    commit,
  };
}

/** A fixture whose baseline is written. */
export async function acceptedFixture(t: CheckContext, files: Files) {
  const project = fixture(t, files);
  t.expect((await project.upheld('accept')).exitCode, 'exit code of the first accept').toBe(0);
  return project;
}

/** The options of a check that drives a fixture. With no quote it claims every clause. */
export const covering = (...covers: string[]): CheckOptions => ({
  needs: ['exec'],
  timeout: 120_000,
  ...(covers.length > 0 && { covers }),
});
