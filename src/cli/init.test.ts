import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { detectSpecs } from '../documents/detect.ts';
import { specProject, SYNTAXES } from '../testing/documents.ts';
import { project } from '../testing/project.ts';

const ANY = '*.{adoc,asciidoc,md,markdown}';
const README = { 'README.md': '# Shop\n\n| Name | Version |\n|---|---|\n| **v1.2** | old |\n' };

test.each(SYNTAXES)('finds a spec that uses the $name', async ({ extension, conventions, write }) => {
  const { root } = specProject({
    ...README,
    [`design/pay/a.${extension}`]: write(1, 'It MUST.') + write(2, 'It MUST.'),
  });
  const found = await detectSpecs(root);
  expect(found.conventions).toEqual(conventions);
  expect(found.spec).toContain(`design/pay/**/${ANY}`);
});

// prettier-ignore
test.each([
  ['proposals', { 'openspec/specs/pay/spec.md': '### Requirement: Pay\nOne.', 'openspec/changes/x/specs/pay/spec.md': '### Requirement: Pay\nTwo.' }, ['openspec/specs/**/spec.md'], ['openspec']],
  ['plans', { 'specs/001-pay/spec.md': '- **FR-001**: One.', 'specs/001-pay/plan.md': '- **FR-001**: Two.' }, ['specs/**/spec.md'], ['spec-kit']],
  ['numbers that start anew', { 'specs/pay/a.md': '## Requirement 1\nOne.', 'specs/ship/a.md': '## Requirement 1\nTwo.' }, [`specs/**/${ANY}`], ['heading:folder']],
  ['a book above its parts', { 'std/book.adoc': 'include::reqs/a.adoc[]', 'std/reqs/a.adoc': '[requirement#a]\nOne.' }, [`std/**/${ANY}`], []],
  ['test data', { 'std/a.md': '## Requirement 1\nOne.', 'tools/test_a.md': '## Requirement 1\nTwo.', 'src/test/a.md': '## Requirement 1\nThree.' }, [`std/**/${ANY}`], ['heading']],
  ['short folder names', { 'std/ui/a.md': 'r[a]\nOne.', 'std/db/a.md': 'r[a]\nTwo.' }, [`std/**/${ANY}`], []],
])('is not misled by %s', async (_, files, spec, conventions) => {
  expect(await detectSpecs(specProject(files).root)).toEqual({ spec, conventions, editions: [] });
});

test.each(['', 'spec/'])('takes the newest English edition in "%s", and names the others', async (top) => {
  const folders = ['4.0/de', '4.0/en', '10.0/en', '10.0/zh-cn'];
  const chapter = (folder) => `| # | Text |\n|---|---|\n| **1.1.1** | As of ${folder}. |`;
  const { upheld, json } = project(Object.fromEntries(folders.map((one) => [`${top}${one}/a.md`, chapter(one)])));
  const { exitCode, output } = await upheld('init');
  expect([exitCode, (await json('list')).requirement('1.1.1').file]).toEqual([0, `${top}10.0/en/a.md`]);
  expect(output).toContain(`left out: ${top}10.0/zh-cn, ${top}4.0/de, ${top}4.0/en.`);
});

test('a symlink to a file of the spec is no second copy of it', async () => {
  const { root, load } = specProject({ 'spec/z.md': 'r[a]\nOne.' });
  symlinkSync('z.md', path.join(root, 'spec/alias.md'));
  const { requirements, faults } = await load();
  expect([requirements, faults]).toMatchObject([[{ file: 'spec/z.md' }], []]);
});

test('a run that matches no file names the spec that is elsewhere, and its convention', async () => {
  const { diagnostics } = await specProject({ 'specs/001-pay/spec.md': '- **FR-001**: One.' }).load();
  expect(diagnostics[0].message).toContain('specs/**/spec.md, by the convention "spec-kit"');
});

test('starts an empty folder with a requirement that passes, and overwrites nothing', async () => {
  const { upheld, json, write, read } = project({ '.gitignore': 'mine\n' });
  expect((await upheld('init')).exitCode).toBe(0);
  expect((await json('check', '--frozen')).report.summary).toEqual({ pass: 1, partial: 0, gap: 0 });
  const lock = read('upheld.lock');
  write({ 'evidence/example.json': { minimumTlsVersion: '1.0' } });
  await upheld('init');
  expect([read('upheld.lock'), read('.gitignore')]).toEqual([lock, 'mine\n']);
  expect((await upheld('check')).exitCode).toBe(1);
});

test('adopts an existing spec, and scaffolds a check that starts as missing', async () => {
  const { upheld, json, read, root } = project({
    ...README,
    'specs/001-pay/spec.md': "- **FR-001**: It MUST take `${cards}` */ and 'cash'.\n- **FR-002**: It MUST log.",
  });
  expect((await upheld('init')).stdout).toContain(
    'Found 2 requirements in specs/**/spec.md, by the convention spec-kit',
  );
  expect(existsSync(path.join(root, 'spec'))).toBe(false);

  expect((await upheld('init', '--check', '001-pay.FR-001')).exitCode).toBe(0);
  expect(read('checks/001-pay.FR-001.check.ts')).toContain("// It MUST take ${cards} */ and 'cash'.");
  const { requirement, exitCode } = await json('check');
  expect([exitCode, requirement('001-pay.FR-001')]).toMatchObject([
    0,
    { status: 'gap', checks: [{ outcome: 'missing' }] },
  ]);

  const [again, unknown] = [
    await upheld('init', '--check', '001-pay.FR-001'),
    await upheld('init', '--check', '001-pay.FR-02'),
  ];
  expect([again.exitCode, unknown.exitCode]).toEqual([2, 2]);
  expect(unknown.output).toContain('001-pay.FR-002');
});

test('writes no passing example over a spec that it cannot read', async () => {
  const { upheld, root } = project({ 'spec/a.md': ':::Requirement{id="a"}\nIt MUST go.\n:::' });
  const { exitCode, output } = await upheld('init');
  expect([exitCode, existsSync(path.join(root, 'checks'))]).toEqual([2, false]);
  expect(output).toContain('spec/a.md:1');
});
