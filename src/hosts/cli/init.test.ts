import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { surveySpecs } from '../../init/detect/survey.ts';
import { startProject } from '../../init/start-project.ts';
import { readProject } from '../../commands/read-project.ts';
import { specProject, SYNTAXES } from '../../tooling/testing/documents.ts';
import { project } from '../../tooling/testing/project.ts';

const ANY = '*.{adoc,asciidoc,md,markdown}';
const README = { 'README.md': '# Shop\n\n| Name | Version |\n|---|---|\n| **v1.2** | old |\n' };

test.each(SYNTAXES)('finds a spec that uses the $name', async ({ extension, conventions, write }) => {
  const { root } = specProject({
    ...README,
    [`design/pay/a.${extension}`]: write(1, 'It MUST.') + write(2, 'It MUST.'),
  });
  const { adopted: found } = await surveySpecs(root);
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
  ['fixtures in the spec', { 'std/a.md': 'r[a]\nOne.', 'std/fixtures/a.md': 'r[a]\nTwo.' }, [`std/**/${ANY}`, '!std/fixtures/**'], []],
  ['a few bold cells', { 'std/a.adoc': `${[1, 2, 3].map((n) => `* [[RULE-fan-${n}]] it must: turn`).join('\n')}\n\n|===\n|*type:Fan* |a fan\n|===` }, [`std/**/${ANY}`], ['anchor:RULE-']],
  ['anchors of sections', { 'std/a.adoc': `${[1, 2, 3].map((n) => `[[sec-${n}]]\n== What it must do`).join('\n\n')}\n\n[requirement#a]\nOne.` }, [`std/**/${ANY}`], []],
  ['MDX', { 'site/a.mdx': 'r[a]\nOne.' }, ['site/**/*.{adoc,asciidoc,md,markdown,mdx}'], []],
])('is not misled by %s', async (_, files, spec, conventions) => {
  expect((await surveySpecs(specProject(files).root)).adopted).toMatchObject({ spec, conventions, editions: [] });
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

test('a run that finds nothing names the spec that is elsewhere, or the convention that would do', async () => {
  const { root } = specProject({ 'specs/001-pay/spec.md': '- **FR-001**: One.' });
  const advice = async (spec) => (await readProject({ root, spec })).diagnostics.map(({ message }) => message);
  expect(await advice()).toEqual([expect.stringContaining('specs/**/spec.md, by the convention "spec-kit".')]);
  expect(await advice(['specs/*/*.md'])).toEqual([
    expect.stringMatching(/[^.], but the convention "spec-kit" finds 1\.$/),
  ]);
});

const rows = (...ids) => `| # | Text |\n|---|---|\n${ids.map((id) => `| **${id}** | It must hold. |\n`).join('')}`;

// prettier-ignore
test.each([
  ['standards that share IDs', { 'std/ui/a.md': rows('1.1', '1.2'), 'std/db/a.md': rows('1.1') }, 'unclear-spec', [2, 1]],
  ['standards in one folder', { 'std/ui.md': rows('1.1', '1.2'), 'std/db.md': rows('1.1') }, 'unclear-spec', [2, 1]],
  ['two conventions', { 'one/a.md': '- **FR-001**: One.\n- **FR-002**: Two.', 'two/a.md': 'r[a]\nOne.' }, 'unclear-spec', [2, 1]],
  ['a spec with an error', { 'std/a.md': 'r[a]\nOne.\n\nr[b]\nTwo.\n\nr[a]\nThree.' }, 'unclear-spec', [2]],
  ['a spec with no IDs', { 'fan.md': 'It MUST turn.' }, 'unmarked-spec', [1]],
  ['a spec folder in lower case', { 'spec/fan.md': 'It must turn.' }, 'unmarked-spec', [1]],
  ['bold cells beside a spec with no IDs', { 'fan.md': 'It MUST turn.', 'notes/a.md': README['README.md'] }, 'unmarked-spec', [1, 1]],
  ['test data beside a spec with no IDs', { 'fan.md': 'It MUST turn.', 'tests/a.md': 'r[a]\nOne.' }, 'unmarked-spec', [1, 1]],
  ['IDs that leave most demands out', { 'fan.md': 'It MUST turn. It MUST stop.\n\n## Lid\n\nIt MUST shut.\n\nr[a]\nIt MUST hum.' }, 'unmarked-spec', [3, 1]],
  ['a long proposal beside a spec with no IDs', { 'fan.md': 'It MUST turn.', 'proposals/a.md': rows('1.1', '1.2', '1.3') }, 'unmarked-spec', [1, 3]],
])('writes nothing for %s, and lists what it saw', async (_, files, code, counts) => {
  const { root } = specProject(files);
  const before = readdirSync(root, { recursive: true });
  const { diagnostics, candidates = [] } = await startProject({ root }, false);
  expect([diagnostics.at(-1).code, candidates.map(({ requirements }) => requirements)]).toEqual([code, counts]);
  expect(readdirSync(root, { recursive: true })).toEqual(before);
  if (code === 'unmarked-spec') expect(diagnostics.at(-1).hint).toContain('--convention sections');
});

const demands = (...verbs) => verbs.map((verb) => `## To ${verb}\n\nIt MUST ${verb}.\n`).join('\n');

// prettier-ignore
test.each([
  ['the rules of the project', { 'a.md': demands('go'), 'agents.md': demands('stop'), 'GOVERNANCE.md': demands('vote') }, ['a.to-go', 'agents.to-stop']],
  ['other versions', { 'v/1.9.md': demands('go', 'hum'), 'v/1.10.md': demands('go', 'stop'), 'v/2.0-rc1.md': demands('go', 'fly') }, ['1.10.to-go', '1.10.to-stop']],
  ['no numbered chapter', { 'v/1.1.md': demands('go'), 'v/1.2.md': demands('stop') }, ['1.1.to-go', '1.2.to-stop']],
  ['a copy on one page', { 'a.md': demands('go'), 'b.md': demands('hum'), 'spec.md': demands('go', 'hum') }, ['a.to-go', 'b.to-hum']],
  ['translations', { 'spec/a.md': demands('go'), 'spec/b.md': demands('hum'), 'spec/zh-CN/a.md': demands('zou') }, ['a.to-go', 'b.to-hum']],
  ['what lies beside the folder "spec"', { 'spec/a.md': demands('go'), 'ideas/a.md': demands('fly', 'dig') }, ['a.to-go']],
  ['a book that cannot be built', { 'book.adoc': 'include::made.adoc[]\n\ninclude::src/a.adoc[]', 'src/a.adoc': '== Go\n\nIt MUST go.' }, ['src/a.go']],
  ['no demand in lower case', { 'spec/a.md': '## Go\n\nIt must go.\n\n## Why\n\nIt is late.' }, ['a.go']],
])('the convention sections leaves out %s', async (_, files, ids) => {
  const { root } = specProject(files);
  expect((await startProject({ root }, false)).next).toMatch(/ --convention sections$/);
  await startProject({ root, conventions: ['sections'] }, false);
  expect((await readProject({ root })).requirements.map(({ id }) => id)).toEqual(ids);
});

test('the convention sections names the files whose demands it leaves out', async () => {
  const { root } = specProject({ 'spec/a.md': demands('go'), 'ideas/a.md': demands('fly'), 'ideas/b.md': 'None.' });
  const { diagnostics } = await startProject({ root, conventions: ['sections'] }, false);
  expect(diagnostics.map(({ message }) => message)).toEqual(['These have demands too, and are left out: ideas/a.md.']);
});

test('the IDs that hold most demands are adopted, however many the others are, and the share is said', async () => {
  const notes = [1, 2, 3, 4, 5, 6].map(
    (n) => `[[note-${n}]]\nSee drawing ${n}${n < 4 ? ', which should be kept' : ''}.`,
  );
  const { upheld } = project({
    'std/a.md': `r[a]\n${'It MUST turn. '.repeat(30)}\n\nr[b]\n${'It MUST stop. '.repeat(3)}\n\nIt MUST hum.`,
    'std/notes.adoc': notes.join('\n\n'),
  });
  expect((await upheld('init')).stdout).toMatch(/Found 2 requirements .* That is 95% of the demands\./);
});

test('the command that it offers adopts that spec, with fine clauses', async () => {
  const { upheld, json } = project({ 'a b/a.md': 'r[a]\nIt MUST turn and MUST stop.', 'c/a.md': 'r[a]\nTwo.' });
  const { stdout, exitCode } = await upheld('init');
  const [, command] = /upheld (init --spec 'a b.*)/.exec(stdout);
  expect([exitCode, (await upheld(...parse(command))).exitCode]).toEqual([2, 0]);
  expect((await json('list')).requirement('a').clauses).toHaveLength(2);
});

test('starts an empty folder with a requirement that passes, and overwrites nothing', async () => {
  const { upheld, json, write, read } = project({ ...README, 'tests/a.md': 'r[a]\nOne.', '.gitignore': 'mine\n' });
  const { exitCode, output } = await upheld('init');
  expect(exitCode).toBe(0);
  expect(output).toMatch(/wrote an example[^]*test data[^]*Add \/dist\/ and/);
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
