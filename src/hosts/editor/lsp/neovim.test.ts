import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { requireProgram } from '../../../tooling/testing/machine.ts';
import { cli, project, temporaryFolder } from '../../../tooling/testing/project.ts';
import { passingProject } from '../../../tooling/testing/specs.ts';

test("Neovim, with the manual's set-up, gets diagnostics, a quick fix, completion, hover and a rename", async (context) => {
  const nvim = requireProgram(context, 'nvim');
  const { root, env, read, json, upheld } = project(passingProject('upload.size', 'upload.type'));
  await upheld('accept');
  const setup = project({ 'setup.lua': /```lua\n([^]*?)```/.exec(readFileSync('docs/guides/editors.md', 'utf8'))[1] });
  const script = path.join(import.meta.dirname, 'neovim.test.lua');
  const args = ['--clean', '--headless', '-l', script, path.join(setup.root, 'setup.lua'), process.execPath, cli];
  const { stdout } = await promisify(execFile)(nvim, args, {
    cwd: root,
    env: { ...env, XDG_STATE_HOME: temporaryFolder() },
  });
  expect(JSON.parse(stdout)).toEqual({
    underlined: 'upload.sise',
    completed: ['upload.size', 'upload.type'],
    fixed: 'Größe 😀: [see](#upload.size)',
    hover: expect.stringMatching(/upload\.size.*out of date \(last accepted as pass\)[^]*It MUST work/),
  });
  expect(read('spec/main.md')).toContain('[see](#upload.limit)');
  const { requirement, exitCode } = await json('check');
  expect([exitCode, requirement('upload.limit')]).toMatchObject([0, { status: 'pass', was: ['upload.size'] }]);
});
