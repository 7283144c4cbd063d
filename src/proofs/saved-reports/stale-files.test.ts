import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

test.each([
  ['**/*.bad', '.github/workflows/new.bad', 'clean'],
  ['copy (1)/*.bad', 'copy (1)/new.bad', 'clean'],
  ['**/*.bad', '.github/workflows/new.bad', 'dirty'],
])('a report is refused once %s would find the new file %s, if made in a %s checkout', async (pattern, file, state) => {
  const { json, upheld, write, commit } = project({
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      `check('a', 'has none', async (t) => t.expect(await t.evidence.glob('${pattern}')).toEqual([]));`,
    ),
    '.gitignore': 'all.json\ndist\n',
    'notes.txt': 'First.',
  });
  commit();
  if (state === 'dirty') write({ 'notes.txt': 'Second.' });
  expect((await upheld('check', '--reporter', 'json=all.json')).exitCode).toBe(0);
  write({ [file]: 'Found by the check.' });
  commit();
  const { report, exitCode } = await json('build', '--report', 'all.json', '--no-search');
  expect([exitCode, report.diagnostics[0]?.message]).toEqual([2, expect.stringContaining(`${file} differs`)]);
});
