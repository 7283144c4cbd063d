import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openBrowser, serveFolder } from '../../tooling/testing/browser.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { markdownRequirement, passingProject } from '../../tooling/testing/specs.ts';

test.for([
  ['a folder of other files', 'notes'],
  ['a file', 'notes/plan.txt'],
  ['the project', '.'],
  ['a site with a damaged list of files', 'damaged'],
])('--out refuses %s, and changes nothing', async ([, out]) => {
  const files = { 'notes/plan.txt': 'mine', 'damaged/.upheld-site.json': { files: ['../notes/plan.txt'] } };
  const { root, upheld, read } = project({ ...passingProject('a'), ...files });
  const before = readdirSync(root, { recursive: true });
  const { exitCode, stderr } = await upheld('build', '--out', out);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('out-refused')]);
  expect(readdirSync(root, { recursive: true })).toEqual(before);
  expect(read('notes/plan.txt')).toBe('mine');
});

test('a second build removes its own old pages, mends edited ones and leaves the rest', async () => {
  const { root, upheld, write, read } = project({ ...passingProject('a'), 'spec/old.md': markdownRequirement('b') });
  await upheld('build');
  const stamp = () => statSync(path.join(root, 'dist/_upheld/site.css')).mtimeMs;
  const first = stamp();
  write({ 'spec/old.md': null, 'dist/CNAME': 'mine', 'dist/spec/main/index.html': 'edited' });
  expect((await upheld('build')).exitCode).toBe(0);
  expect(existsSync(path.join(root, 'dist/spec/old'))).toBe(false);
  expect(read('dist/spec/main/index.html')).toContain('data-status="pass"');
  expect([read('dist/CNAME'), stamp()]).toEqual(['mine', first]);
});

test('it does not write through a link in the folder', async () => {
  const { root, upheld, write } = project(passingProject('a'));
  await upheld('build');
  const elsewhere = temporaryFolder();
  write({ 'dist/spec': null });
  symlinkSync(elsewhere, path.join(root, 'dist/spec'));
  expect((await upheld('build')).exitCode).toBe(2);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test('no pass stays in the site after a failure, a waiver or an invalid run', async () => {
  const { upheld, write, read } = project(passingProject('a'));
  const shown = async () => [
    (await upheld('build')).exitCode,
    /data-status="(\w+)"/.exec(read('dist/spec/main/index.html'))?.[1],
    /<title>gate: (.*?)</.exec(read('dist/badges/gate.svg'))[1],
  ];
  expect(await shown()).toEqual([0, 'pass', 'holds']);
  write({ 'state.json': { a: false } });
  expect(await shown()).toEqual([1, 'gap', 'fails']);
  write({ 'upheld.yaml': 'approvers: [o]\nwaivers: [{ requirement: a, by: o, reason: Known, expires: 2999-01-01 }]' });
  expect(await shown()).toEqual([0, 'gap', 'holds with waivers']);
  write({ 'state.json': { a: true }, 'upheld.yaml': 'titel: Wrong' });
  expect(await shown()).toEqual([2, undefined, 'invalid']);
});

test('config gives the site a title, logo, accent, styles and public files', async (context) => {
  const page = await openBrowser(context);
  const { root, upheld, read } = project({
    ...passingProject('a'),
    'upheld.yaml': "title: Farm\nsite: { logo: logo.svg, accent: '#0a7a3c', css: [extra.css], public: static }",
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="77" height="28"/>',
    'extra.css': 'h1 { color: rgb(1, 2, 3) }',
    'static/CNAME': 'mine',
    'static/index.html': 'in the way',
  });
  expect((await upheld('build', '--no-search')).output).toContain('site-path-taken');
  expect(read('dist/CNAME')).toBe('mine');
  await page.goto(await serveFolder(path.join(root, 'dist')));
  const style = (selector, name) =>
    page.$eval(selector, (found, key) => getComputedStyle(found).getPropertyValue(key), name);
  expect(await page.title()).toBe('Farm');
  expect(await page.$eval('.upheld-brand img', (logo) => logo.naturalWidth)).toBe(77);
  expect([await style('h1', 'color'), await style('a', '--upheld-accent')]).toEqual(['rgb(1, 2, 3)', '#0a7a3c']);

  expect(existsSync(path.join(root, 'dist/_upheld/search'))).toBe(false);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('a');
  await eventually(() => page.getByRole('option').innerText()).toMatch(/a\s+pass/);
});

test('a refused or stopped build leaves no verdict and no status in the old site', async () => {
  const { root, env, upheld, write, read } = project(passingProject('a'));
  const shown = () => [
    JSON.parse(read('dist/report.json')).diagnostics.at(-1).code,
    ...['index.html', 'spec/main/index.html']
      .map((page) => read(`dist/${page}`))
      .map((html) => !html.includes('data-status="pass"') && /data-gate="invalid"|run has errors/.test(html)),
    /<title>gate: (.*?)</.exec(read('dist/badges/gate.svg'))[1],
  ];
  await upheld('build');
  const { report, exitCode } = await project().json('build', '--root', root, '--report', 'absent.json');
  expect([exitCode, ...shown()]).toEqual([2, report.diagnostics.at(-1).code, true, true, 'invalid']);

  expect((await upheld('build')).exitCode).toBe(0);
  expect(read('dist/spec/main/index.html')).toContain('data-status="pass"');
  // The signal is sent from within, at the moment that the writing starts.
  write({
    'stop.cjs': `const fs = require('node:fs'), { mkdtempSync } = fs;
      fs.mkdtempSync = (name) => (name.includes('dist') && process.kill(process.pid), mkdtempSync(name));`,
  });
  expect(spawnSync(process.execPath, ['-r', './stop.cjs', cli, 'build'], { cwd: root, env }).status).toBe(143);
  expect(shown()).toEqual(['interrupted', true, true, 'invalid']);
  expect(readdirSync(path.join(root, 'dist')).filter((name) => name.includes('swap'))).toEqual([]);
});
