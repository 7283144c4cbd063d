import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isBeingChecked } from '../../outputs/site/live/being-checked.ts';
import { eventually, openBrowser, requirementOn } from '../../tooling/testing/browser.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../tooling/testing/specs.ts';

async function serve({ root, env }) {
  const child = spawn(process.execPath, [cli, 'dev', '--port', '0', '--json'], { cwd: root, env });
  const ended = once(child, 'close');
  const stop = () => (child.kill(), ended);
  onTestFinished(stop);
  const [printed] = await Promise.race([once(child.stdout, 'data'), ended]);
  return { url: JSON.parse(printed).url, stop };
}

const reportAt = async (url) => (await fetch(`${url}report.json`)).json();

test('an open page follows evidence, specs, checks and config in place, and outlives errors', async (context) => {
  const page = await openBrowser(context);
  const made = project(passingProject('a'));
  const { url, stop } = await serve(made);
  await page.goto(`${url}spec/main/`);
  const requirement = requirementOn(page, 'a');
  const status = () => requirement.getAttribute('data-status');
  expect(await status()).toBe('pass');
  await requirement.locator('summary').click();
  await page.evaluate('window.stayed = true');

  made.write({ 'state.json': { a: false } });
  await eventually(status).toBe('gap');
  expect(await requirement.locator('[data-passed=false]').isVisible()).toBe(true);

  made.write({ 'state.json': { a: false, b: true }, 'checks/a.check.ts': checkFile(stateCheck('a', 'b')) });
  await eventually(status).toBe('pass');

  made.write({ 'spec/main.md': markdownRequirement('a') + markdownRequirement('a') });
  await page.getByText('duplicate-id').waitFor();
  expect(await page.locator('[data-status]').count()).toBe(0);

  made.write({ 'spec/main.md': markdownRequirement('a', 'It MUST hum.') });
  await eventually(() => requirement.innerText()).toMatch(/pass[^]*It MUST hum/);
  expect(await page.evaluate('window.stayed')).toBe(true);

  made.write({ 'upheld.yaml': 'title: Renamed' });
  await page.getByRole('link', { name: 'Renamed' }).waitFor();

  await stop();
  await page.getByText('The server is not answering').waitFor();
});

/** A check that reads `hidden.txt` past the evidence API, and does not end while that says "wait". */
const hiddenCheck = `import { readFileSync } from 'node:fs';
check('hidden', 'is on', { timeout: 600_000 }, async (t) => {
  const said = readFileSync('hidden.txt', 'utf8');
  if (said === 'wait') await new Promise((resolve) => setTimeout(resolve, 600_000));
  t.expect(said).toBe('on');
});`;

test('an old result is marked until it has run again, and a newer change cancels that run', async (context) => {
  const page = await openBrowser(context);
  const made = project({
    ...passingProject('a'),
    'spec/main.md': markdownRequirement('a') + markdownRequirement('hidden'),
    'checks/hidden.check.ts': checkFile(hiddenCheck),
    'hidden.txt': 'on',
  });
  const { url } = await serve(made);
  const shownOn = async (tab) => [
    ...(await Promise.all(['a', 'hidden'].map((id) => requirementOn(tab, id).getAttribute('data-status')))),
    await tab.getByText('Checking…').isVisible(),
  ];
  await page.goto(`${url}spec/main/`);
  expect(await shownOn(page)).toEqual(['pass', 'pass', false]);

  made.write({ 'hidden.txt': 'wait', 'state.json': { a: false } });
  await eventually(() => shownOn(page)).toEqual(['gap', 'pass', true]);
  const unscripted = await openBrowser(context, { javaScriptEnabled: false });
  await unscripted.goto(`${url}spec/main/`);
  expect(await shownOn(unscripted)).toEqual(['gap', 'pass', true]);
  expect(isBeingChecked(await reportAt(url))).toBe(true);
  const badge = fetch(`${url}badges/status.svg`).then((response) => response.text());

  made.write({ 'hidden.txt': 'off' });
  await eventually(() => shownOn(page)).toEqual(['gap', 'gap', false]);
  expect(await badge).toContain('0 pass');
});

test('after random edits, the statuses that are not marked as being checked are those of check', async () => {
  const on = (id, reading, options = '{}') =>
    `check('${id}', 'is on', ${options}, async (t) => t.expect(${reading}).toBe(true));`;
  const checks = {
    json: `import data from '../data.json';\n${on('json', 'data.on')}`,
    mjs: `import { on } from '../data.mjs';\n${on('mjs', 'on')}`,
    dynamic: on('dynamic', `(await import('../late.ts')).on`),
    fs: `import { readFileSync } from 'node:fs';\n${on('fs', `readFileSync('notes.md', 'utf8') === 'true'`)}`,
    link: on('link', `await t.evidence.json('link.json')`),
    control: on('control', `await t.evidence.json('good.json')`, `{ rejects: [{ 'good.json': './bad.json' }] }`),
    commit: on('commit', `t.commit === (await t.evidence.text('commit.txt'))`),
  };
  const spec = (text) => Object.keys(checks).map((id) => markdownRequirement(id, text));
  const files = {
    'data.json': (value) => ({ on: value }),
    'data.mjs': (value) => `export const on = ${value};`,
    'late.ts': (value) => `export const on = ${value};`,
    'notes.md': String,
    'target.json': String,
    'bad.json': (value) => String(!value),
    'spec/main.md': (value) => spec(`It MUST be ${value}.`).join(''),
  };
  const made = project({
    ...Object.fromEntries(Object.entries(checks).map(([id, text]) => [`checks/${id}.check.ts`, checkFile(text)])),
    ...Object.fromEntries(Object.entries(files).map(([file, content]) => [file, content(true)])),
    'good.json': 'true',
  });
  symlinkSync('target.json', path.join(made.root, 'link.json'));
  made.write({ 'commit.txt': made.commit() });
  const { url } = await serve(made);
  const statusesOf = ({ run, requirements }) => [
    run.commit,
    ...requirements.map(({ id, status }) => `${id} ${status}`),
  ];
  expect(statusesOf(await reportAt(url)).slice(1)).toEqual(Object.keys(checks).map((id) => `${id} pass`));

  const values = Object.fromEntries(Object.keys(files).map((file) => [file, true]));
  const edits = [...Object.keys(files), 'a commit'];
  const shuffled = fc.sample(fc.shuffledSubarray(edits, { minLength: edits.length }), { seed: 13, numRuns: 2 }).flat();
  for (const size of [1, 1, 2, 4, 3, 5]) {
    const editedAt = new Date().toISOString();
    for (const edit of shuffled.splice(0, size)) {
      if (edit === 'a commit') made.commit();
      else made.write({ [edit]: files[edit]((values[edit] = !values[edit])) });
    }
    // The watcher has heard of every edit by the time that `check` has run.
    const { report } = await made.json('check');
    let shown;
    await eventually(async () => isBeingChecked((shown = await reportAt(url)))).toBe(false);
    expect(statusesOf(shown)).toEqual(statusesOf(report));
    expect(shown.run.startedAt > editedAt).toBe(true);
  }
});

test('no old pass is served unmarked after a folder is swapped, or after a change that no watcher sees', async () => {
  const readsFrom = (id, folder) => stateCheck(id).replace('state.json', `${folder}/state.json`);
  const made = project({
    'spec/main.md': markdownRequirement('swapped') + markdownRequirement('unwatched'),
    'checks/a.check.ts': checkFile(readsFrom('swapped', 'evidence'), readsFrom('unwatched', 'node_modules/scan')),
    'evidence/state.json': { swapped: true },
    'node_modules/scan/state.json': { unwatched: true },
  });
  const download = project({ 'evidence/state.json': { swapped: false } });
  const { url } = await serve(made);
  async function firstUnmarked() {
    let report;
    await eventually(async () => isBeingChecked((report = await reportAt(url)))).toBe(false);
    return Object.fromEntries(report.requirements.map(({ id, status }) => [id, status]));
  }
  expect(await firstUnmarked()).toEqual({ swapped: 'pass', unwatched: 'pass' });

  renameSync(path.join(made.root, 'evidence'), path.join(temporaryFolder(), 'old'));
  renameSync(path.join(download.root, 'evidence'), path.join(made.root, 'evidence'));
  expect(await firstUnmarked()).toEqual({ swapped: 'gap', unwatched: 'pass' });

  made.write({ 'node_modules/scan/state.json': { unwatched: false } });
  expect(await firstUnmarked()).toEqual({ swapped: 'gap', unwatched: 'gap' });
});

test('an open page shows a changed image, and the overview a new commit', async (context) => {
  const page = await openBrowser(context);
  const image = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
  const made = project({ 'spec/main.md': `${markdownRequirement('a')}![Plan](plan.svg)`, 'spec/plan.svg': image(11) });
  made.commit();
  const { url } = await serve(made);
  await page.goto(`${url}spec/main/`);
  const width = () => page.getByAltText('Plan').evaluate(({ naturalWidth }) => naturalWidth);
  await eventually(width).toBe(11);
  made.write({ 'spec/plan.svg': image(22) });
  await eventually(width).toBe(22);

  await page.goto(url);
  await page.getByText(made.commit().slice(0, 7)).first().waitFor();
});

test('it starts in a project with no spec, and shows the page once there is one', async (context) => {
  const page = await openBrowser(context);
  const made = project();
  const { url } = await serve(made);
  expect((await page.goto(`${url}spec/main/`)).status()).toBe(404);
  made.write(passingProject('a'));
  await eventually(() => requirementOn(page, 'a').getAttribute('data-status')).toBe('pass');
});

test('it serves only the site, only as localhost, and refuses a port in use', async () => {
  const made = project(passingProject('a'));
  const { url } = await serve(made);
  const { hostname, port } = new URL(url);
  const statusOf = async (path, headers = {}) =>
    (await once(get({ hostname, port, path, headers }), 'response'))[0].resume().statusCode;
  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf('/spec/main/')).toBe(200);
  expect(await statusOf('/spec/main')).toBe(302);
  for (const path of ['/state.json', '/../state.json', '/%']) expect(await statusOf(path)).toBe(404);
  expect(await statusOf('/', { host: 'example.invalid' })).toBe(403);

  for (const taken of [port, '70000']) {
    const { exitCode, stderr } = await made.upheld('dev', '--port', taken);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('port-unavailable')]);
  }
});
