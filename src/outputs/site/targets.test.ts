import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { renderDossier } from '../../release/dossier/dossier.ts';
import { eventually, matrixIds, openBrowser, sectionOn, visit } from '../../tooling/testing/browser.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkResult } from '../../tooling/testing/sample-report.ts';
import { builtOnce } from '../../tooling/testing/showcase.ts';
import { serveSite, siteData } from '../../tooling/testing/site-data.ts';

const ANNOTATIONS = `  - { match: ['hooks:2.1'], targets: [edge], owner: edge-team, action: Cap the body, tags: [urgent] }
`;
const EXCLUSIONS = `notApplicable:
  - { match: ['hooks:2.4'], targets: [edge], reason: The edge answers with no body., by: product-owner }
  - { match: ['hooks:2.4'], targets: [gateway], reason: The proxy writes the answers., by: product-owner }
`;
const MORE = `  - { id: rotate-edge, title: Rotate on the edge, requires: ['hooks:3.1'], targets: [edge] }
  - { id: both, title: Ship both, requires: ['hooks:1.*'] }
waivers:
  - { requirement: 'hooks:3.1', targets: [gateway], by: product-owner, reason: After the freeze, expires: 2099-12-31 }
signOffs:
  - { match: ['hooks:1.1'], targets: [gateway], by: [gateway-auditor] }
  - { match: ['hooks:1.1'], targets: [edge], by: [edge-auditor] }
`;

/** The example of two receivers, with something of each kind set for one target only. */
function receivers() {
  const copy = project();
  const isSource = (file) => !['dist', '.upheld', 'upheld.lock'].includes(path.basename(file));
  cpSync('docs/examples/two-receivers', copy.root, { recursive: true, filter: isSource });
  const config = copy.read('upheld.yaml').replace('\nnotApplicable:\n', `${ANNOTATIONS}\n${EXCLUSIONS}`);
  copy.write({ 'upheld.yaml': config + MORE });
  return copy;
}
const site = builtOnce(receivers, 1);

const decision = (page, id) => page.locator(`#upheld-decision-${id}`);
const rowOf = (page, id) => page.locator('#upheld-matrix tbody tr', { hasText: id });

test('the overview leads with the worst decision, and says what the gate is in smaller type', async (context) => {
  const { page } = await visit(context, site, '');
  const headings = page.locator('main h2');
  expect(await headings.first().innerText()).toBe('No-go: “Ship the edge function at level 1”');
  const sizeOf = (heading) => heading.evaluate((one) => parseFloat(getComputedStyle(one).fontSize));
  expect(await sizeOf(headings.first())).toBeGreaterThan(await sizeOf(page.locator('#upheld-verdict h2')));
  expect(await page.locator('#upheld-verdict').innerText()).toContain('The gate is the step in CI that fails when');
});

test("one target's owner, action and tag are on the overview, the matrix and Owners", async (context) => {
  const { page, home } = await visit(context, site, '');
  expect(await decision(page, 'ship-edge').innerText()).toContain('Next for edge-team: Cap the body');
  await page.goto(`${home}matrix/owners/`);
  expect(await page.locator('section:has(> #owner-edge-team)').innerText()).toMatch(
    /hooks:2\.1[^]*Edge function[^]*Cap the body/,
  );
  expect(await page.locator('section:has(> #owner-platform)').innerText()).not.toContain('hooks:2.1');
  for (const [query, ids] of [
    ['owner=edge-team', ['hooks:2.1']],
    ['tag=urgent', ['hooks:2.1']],
    ['tag=urgent&target=gateway', []],
    ['owner=platform&status=failing', []],
  ]) {
    await page.goto(`${home}matrix/?${query}`);
    await eventually(() => matrixIds(page)).toEqual(ids);
  }
});

test("one target's waiver and signer stay off the other's decision", async (context) => {
  const { page, home } = await visit(context, site, '');
  expect(await decision(page, 'rotate-edge').textContent()).not.toContain('waived');
  expect(await decision(page, 'payments').textContent()).toMatch(/hooks:3\.1.*waived/);
  const signersIn = async (id) => (await decision(page, id).textContent()).match(/\w+-auditor(?= must sign)/g);
  expect([await signersIn('ship-gateway'), await signersIn('ship-edge')]).toEqual([
    ['gateway-auditor'],
    ['edge-auditor'],
  ]);

  await page.goto(`${home}matrix/owners/`);
  const signer = page.locator('section:has(> #owner-edge-auditor)');
  expect(await signer.innerText()).toMatch(/Holds up: Ship the edge function at level 1, Ship both$/);
  await signer.getByRole('link', { name: '1 requirement' }).click();
  await eventually(() => matrixIds(page)).toEqual(['hooks:1.1']);
  await page.goto(`${home}matrix/?status=waived&target=edge`);
  await eventually(() => matrixIds(page)).toEqual([]);
});

test('each target keeps its own reason for an exclusion, and a decision links to its own exclusions', async (context) => {
  const { page, home } = await visit(context, site, '');
  expect(await sectionOn(page, 'excluded')).toMatch(
    /The proxy writes the answers.*Gateway.*answers with no body.*Edge function/,
  );
  const { excluded } = await (await fetch(`${home}report.json`)).json();
  expect(excluded.find(({ id }) => id === 'hooks:2.4').targets).toMatchObject({
    edge: { excluded: { reason: 'The edge answers with no body.' } },
    gateway: { excluded: { reason: 'The proxy writes the answers.' } },
  });
  await decision(page, 'ship-edge').getByRole('link', { name: '1 more excluded' }).click();
  await eventually(() => matrixIds(page)).toEqual(['hooks:2.2']);
});

test('checks and clauses are counted for each target', async (context) => {
  const { page, home } = await visit(context, site, 'matrix/?target=edge');
  await eventually(() => rowOf(page, 'hooks:1.3').locator('td').nth(-2).innerText()).toBe('1 of 1');
  await page.goto(`${home}standards/hooks/text/webhooks/`);
  expect(await page.locator('[data-for="hooks:1.3"] .upheld-evidence > summary').textContent()).toBe(
    'Evidence Gateway: 2 of 2 checks passed, 2 of 2 clauses proven. Edge function: 1 of 1 check passed, 1 of 2 clauses proven',
  );
});

test('the dossier counts each target, and a blocker names its own', async (context) => {
  const page = await openBrowser(context);
  const report = JSON.parse(readFileSync(path.join(await site(), 'report.json'), 'utf8'));
  await page.setContent(renderDossier(report, { title: 'Receivers', leftOut: [] }));
  const section = (title) => page.locator(`section:has(> h2:text-is("${title}"))`).innerText();
  expect(await section('Targets')).toMatch(
    /gateway\s+4 pass, 1 partial, 1 gap; 4 not applicable\s+edge\s+2 pass, 2 partial, 2 gap/,
  );
  expect(await section('Decisions')).toMatch(/hooks:2\.1 on edge[^]*edge-team/);
});

test("a shortfall that blocks one target's decision still needs attention on the other", async () => {
  const gap = (message) => ({ status: 'gap', reasons: [{ kind: 'missing', message }] });
  const blockers = [{ id: 'a', status: 'gap', reason: 'No log', waived: false, targets: ['web'] }];
  const terms = { verdict: 'waiting', atLeast: 'pass', enforce: false, requirements: ['a'], targets: ['web'] };
  const report = {
    targets: { web: { title: 'Web' }, app: { title: 'App' } },
    decisions: [{ id: 'go', title: 'Go', blockers, ...terms }],
  };
  const specs = { 'a.md': [{ id: 'a', targets: { web: gap('No log'), app: gap('No key') } }] };
  const overview = await (await fetch(await serveSite(siteData('', specs, { report })))).text();
  expect(overview.match(/No (log|key)|upheld-attention/g)).toEqual(['No log', 'upheld-attention', 'No key']);
});

const range = (length) => Array.from({ length }, (_, index) => index);

test('a matrix of 100 targets keeps its header and first column in view, and sorts by a target', async (context) => {
  const page = await openBrowser(context, { viewport: { width: 360, height: 740 } });
  const names = range(100).map((at) => `service-${at}`);
  const entries = range(30).map((row) => ({
    id: `req.${row}`,
    targets: Object.fromEntries(names.map((name) => [name, { status: 'gap', reasons: [] }])),
    checks: [
      checkResult({
        target: 'service-99',
        outcome: 'missing',
        subjects: { noun: 'host', held: 43 - row, total: 50, short: [] },
      }),
    ],
  }));
  const targets = Object.fromEntries(names.map((name) => [name, { title: name }]));
  const home = await serveSite(siteData('', { 'a.md': entries }, { report: { targets } }));
  await page.goto(`${home}matrix/`);
  await page.getByRole('button', { name: 'service-99' }).click();
  await eventually(() => rowOf(page, 'req.').first().locator('[data-target=service-99] small').textContent()).toBe(
    '14 of 50',
  );
  expect(page.url()).toBe(`${home}matrix/?sort=target-99`);

  const frame = page.locator('.upheld-matrix');
  await frame.evaluate((one) => one.scrollTo(3000, 600));
  expect(await frame.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop])).toEqual([3000, 600]);
  const { x, y } = await frame.boundingBox();
  expect((await rowOf(page, 'req.').nth(12).locator('td').first().boundingBox()).x).toBeCloseTo(x, 0);
  expect((await page.locator('#upheld-matrix th').nth(40).boundingBox()).y).toBeCloseTo(y, 0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

test('many decisions over the same gaps explain each once, and keep the overview light', async () => {
  const requirements = range(300).map((row) => `req.${row}`);
  const blockers = requirements.map((id) => ({ id, status: 'gap', reason: 'No check names it.', waived: false }));
  const terms = { verdict: 'waiting', atLeast: 'pass', enforce: false, requirements, blockers };
  const decisions = range(200).map((at) => ({ id: `go-${at}`, title: `Go ${at}`, ...terms }));
  const home = await serveSite(siteData('', { 'a.md': requirements }, { report: { decisions } }));
  const [overview, whole] = await Promise.all(
    ['', '_upheld/overview/'].map(async (url) => (await fetch(home + url)).text()),
  );
  expect(overview.length).toBeLessThan(100_000);
  expect([whole.match(/data-reason=/g).length, whole.match(/<article/g).length]).toEqual([300, 200]);
});
