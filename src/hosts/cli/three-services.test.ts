import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  eventually,
  matrixIds,
  openBrowser,
  requirementOn,
  serveFolder,
  violationsOn,
} from '../../tooling/testing/browser.ts';
import { project } from '../../tooling/testing/project.ts';

const EXAMPLE = 'docs/examples/three-services';
const POLICIES = { billing: 'policy', search: 'policy-1.0', mailer: 'policy', owner: 'policy' };

/** A committed copy of the example, with the policy installed as npm would. */
function example() {
  const copy = project();
  const isSource = (file) => !['dist', '.upheld', 'node_modules', 'reports'].includes(path.basename(file));
  cpSync(EXAMPLE, copy.root, { recursive: true, filter: isSource });
  for (const [folder, policy] of Object.entries(POLICIES)) {
    cpSync(path.join(copy.root, policy), path.join(copy.root, folder, 'node_modules/@acme/policy'), {
      recursive: true,
    });
  }
  return { ...copy, at: copy.commit() };
}

const textsOf = (rows) =>
  rows.evaluateAll((all) =>
    all.map((row) => [...row.children].map((cell) => cell.innerText.replace(/\s*\n\s*/g, ', '))),
  );

test("the owner's site shows every cell as the README says, and leads to a service's failing line", async (context) => {
  const page = await openBrowser(context, { viewport: { width: 1280, height: 900 } });
  const { root, upheld, json, read, write, at } = example();
  const services = await Promise.all([
    upheld('build', '--root', 'billing', '--reporter', 'json=owner/reports/billing.json'),
    upheld('check', '--root', 'search', '--reporter', 'json=owner/reports/search.json'),
    upheld('check', '--root', 'mailer', '--reporter', 'json=owner/reports/unsent.json'),
  ]);
  expect(services.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
  const billing = await serveFolder(path.join(root, 'billing/dist'));
  write({ 'owner/upheld.yaml': read('owner/upheld.yaml').replace('https://billing.example.com/spec/', billing) });
  const { report, exitCode } = await json('build', '--root', 'owner');
  expect([exitCode, report.run.sandbox, report.decisions[0].verdict]).toEqual([0, undefined, 'no-go']);

  const home = await serveFolder(path.join(root, 'owner/dist'));
  await page.goto(`${home}matrix/?sort=id`);
  await eventually(() => matrixIds(page)).toEqual([
    'acme:backups',
    'acme:cards',
    'acme:login',
    'acme:on-call',
    'acme:tls',
  ]);
  const cells = (await textsOf(page.locator('#upheld-matrix tbody tr'))).map((row) => row.slice(2, 5));
  expect(cells).toEqual([
    ['pass', 'gap', 'gap'],
    ['pass', 'excluded', 'gap'],
    ['gap: failing, 2 of 3, waived there', 'pass, 2 of 2, with a caveat', 'gap'],
    ['pass', 'gap', 'gap'],
    ['pass, 3 of 3', 'pass, 2 of 2, with a caveat', 'gap'],
  ]);
  const inReadme = read('README.md')
    .match(/^\| `acme:.*/gm)
    .sort();
  expect(
    inReadme.map((row) =>
      row
        .split('|')
        .slice(2, 5)
        .map((cell) => cell.trim()),
    ),
  ).toEqual(cells);

  await page.goto(home);
  const made = `under a day old, ${at.slice(0, 7)}`;
  expect(await textsOf(page.locator('.upheld-projects tbody tr'))).toEqual([
    ['Mailer', expect.stringMatching(/no usable report.*reports\/mailer\.json is absent/), 'Its site'],
    ['Billing', '4 pass, 0 partial, 1 gap, 1 failing, 1 waived there', '1 known', made, 'Its site'],
    ['Search', '2 pass, 0 partial, 2 gap, 1 excluded, 2 passed with a caveat', 'none', made, 'Its site'],
  ]);
  expect(await page.locator('.upheld-projects details').textContent()).toMatch(
    /version 1\.0\.0, not 1\.1\.0; checks\/policy\.check\.ts differs.*keepDays: 14 in place of keepDays: 30/,
  );
  expect(await page.locator('#upheld-most-failed + ol li').first().textContent()).toMatch(
    /acme:login.*Fails in 1 of 2/,
  );
  expect(await page.locator('main').textContent()).toMatch(
    /Waived in that project by billing-lead.*The bank.*search-lead.*no card/,
  );
  expect(await violationsOn(page)).toEqual([]);

  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 740 });
    await page.goto(home);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    await page.locator('.upheld-projects').getByRole('link', { name: '1 failing' }).click();
    await eventually(() => matrixIds(page)).toEqual(['acme:login']);
    await page.locator('[data-target=Billing] a').click();
    await page.waitForURL((url) => url.href.startsWith(billing) && url.hash !== '');
    expect(await requirementOn(page, 'acme:login').textContent()).toMatch(/\/bank-callback.*service\.yaml:4/);
  }

  write({ 'owner/reports/mailer.json': read('owner/reports/unsent.json') });
  const late = await json('check', '--root', 'owner', '--target', 'mailer');
  expect(late.report.summary.targets).toEqual({ mailer: { pass: 5, partial: 0, gap: 0 } });
});
