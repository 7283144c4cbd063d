import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, openBrowser, requirementOn } from '../testing/browser.ts';
import { cli, project } from '../testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../testing/specs.ts';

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
  await page.getByText('may be out of date').waitFor();
});

test('only the checks whose receipts or sources changed run again', async () => {
  const stamped = (id) =>
    `check('${id}', 'is stamped', async (t) => { await t.evidence.text('${id}.txt'); t.expect(Math.random()).not.toBe(2); });`;
  const made = project({
    'spec/main.md': markdownRequirement('a') + markdownRequirement('b'),
    'checks/main.check.ts': checkFile(stamped('a'), stamped('b')),
    'a.txt': 'one',
    'b.txt': 'one',
  });
  const { url } = await serve(made);
  const stamps = async () => (await reportAt(url)).requirements.map(({ checks }) => checks[0].assertions[0].actual);
  const [a, b] = await stamps();
  made.write({ 'a.txt': 'two' });
  await eventually(async () => (await stamps())[0]).not.toBe(a);
  expect((await stamps())[1]).toBe(b);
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
