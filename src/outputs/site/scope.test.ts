import { expect, test } from 'vitest';
import {
  eventually,
  matrixIds,
  openBrowser,
  requirementOn,
  sectionOn,
  violationsOn,
  visit,
} from '../../tooling/testing/browser.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkResult, failedGate } from '../../tooling/testing/sample-report.ts';
import { builtOnce } from '../../tooling/testing/showcase.ts';
import { serveSite, siteData } from '../../tooling/testing/site-data.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const CONFIG = `approvers: [ana, ben]
standards:
  std: { spec: ['*.md'], conventions: [{ table: { text: Description, tags: [Level] } }] }
targets:
  web: { title: Web, checks: [checks/both.check.ts], params: { locks: true } }
  app: { title: App, checks: [checks/both.check.ts], params: { locks: false } }
annotate:
  - { match: ['std:1.2'], owner: identity }
notApplicable:
  - { match: ['tag=level-2'], reason: We certify level 1, by: ana }
  - { match: ['std:1.3'], targets: [app], reason: The app has no cookies, by: ana }
signOffs:
  - { match: [review.*], by: [ben], validDays: 20 }
decisions:
  - { id: certify, title: Certify, requires: ['std:*'] }
`;

const STANDARD = `# Sessions

| # | Description | Level |
|---|---|---|
| **1.1** | A session MUST end. | 1 |
| **1.2** | A session MUST lock when idle. | 1 |
| **1.3** | A cookie MUST be secure. | 1 |
| **1.4** | A key MUST be in hardware. | 2 |
`;

const helper = (least) => `export const isLongEnough = (length: number) => {
  const least = ${least};
  return length >= least;
};
`;
const own = (condition) =>
  `# Own\n\n${condition}\n\n${['Key', 'key', 'review.code', 'review.design'].map((id) => markdownRequirement(id)).join('')}` +
  markdownRequirement('theme', 'It MAY have a dark theme.');

async function product() {
  const made = project({
    'upheld.yaml': CONFIG,
    'standards/std/sessions.md': STANDARD,
    'spec/own.md': own('These hold in every region.'),
    'checks/length.ts': helper(16),
    'checks/own.check.ts': checkFile(
      "import { isLongEnough } from './length.ts';",
      ...['Key', 'key'].map(
        (id) =>
          `check('${id}', 'is long', (t) => { t.note('version', '4.2'); t.expect(isLongEnough(32)).toBe(true); });`,
      ),
    ),
    'checks/both.check.ts': checkFile(
      ...['1.1', '1.3'].map((id) => `check('std:${id}', 'holds', (t) => t.expect(t.target.name).toBeTruthy());`),
      "check('std:1.2', 'locks', (t) => t.target.params.locks ? t.expect(1).toBe(1) : t.missing('a lock'));",
    ),
    'notes.txt': 'Nothing was found.',
  });
  await made.upheld('sign', 'review.code', '--as', 'ben', '--note', 'I read it all', '--attach', 'notes.txt', '--yes');
  await made.upheld('accept');
  made.commit();
  made.write({ 'checks/length.ts': helper(24), 'spec/own.md': own('These hold in one region.') });
  return made;
}
const productSite = builtOnce(product, 0, '--base', 'HEAD');

test('the overview has a bar for each target and standard, and says what is excluded, signed off and lapsing', async (context) => {
  const { page, home } = await visit(context, productSite, '');
  expect(await sectionOn(page, 'targets')).toMatch(/Web6 of 8 pass, 1 excluded.*App4 of 7 pass, 2 excluded/);
  expect(await sectionOn(page, 'standards')).toContain('std2 of 3 pass, 1 excluded');
  expect(await sectionOn(page, 'excluded')).toMatch(
    /ana \(unsigned\): We certify level 1.*std:1\.4.*no cookies.*App.*std:1\.3/,
  );
  expect(await sectionOn(page, 'decisions')).toMatch(/1 more excluded.*A session MUST lock when idle.*App/);
  expect(await page.locator('.upheld-totals').textContent()).toContain('1 pass on sign-offs alone');
  expect(await sectionOn(page, 'lapses')).toMatch(/review\.code.*ben must sign again by .*: upheld sign/);
  expect(await (await fetch(`${home}badges/targets/app.svg`)).text()).toContain('App: 4 pass');
});

test('shared code and shared prose are each shown once, with all that they reach', async (context) => {
  const { page } = await visit(context, productSite, '');
  const [code, prose] = ['check-changed', 'context'].map((kind) => page.locator(`[data-change=${kind}]`));
  expect(await code.locator('.upheld-id').allTextContents()).toEqual(expect.arrayContaining(['Key', 'key']));
  expect(await code.locator('.upheld-diff').innerText()).toMatch(/16[^]*24[^]*\n\s*return length/);
  expect(await prose.locator('del, ins').allTextContents()).toEqual(['every', 'one']);
});

test('a requirement shows its standing and evidence by target, its exclusion and its sign-offs', async (context) => {
  const { page, home } = await visit(context, productSite, 'r/std~3a1.4/');
  await page.waitForURL(/sessions/);
  const textOf = (id) => requirementOn(page, id).textContent();
  expect(await page.locator(':target').getAttribute('data-status')).toBe('excluded');
  expect(await textOf('std:1.4')).toContain('We certify level 1');
  expect(await textOf('std:1.3')).toMatch(/Web pass.*App excluded.*The app has no cookies/);
  expect(await textOf('std:1.2')).toMatch(/identity \(set in upheld.yaml/);
  const outcomeOn = (target) => requirementOn(page, 'std:1.2').locator(`[data-target=${target}] .upheld-check`);
  expect(await outcomeOn('web').getAttribute('data-outcome')).toBe('pass');
  expect(await outcomeOn('app').getAttribute('data-outcome')).toBe('missing');

  await page.goto(`${home}spec/own/`);
  const headerOf = (id) => requirementOn(page, id).locator('.upheld-header').textContent();
  expect(await headerOf('review.code')).toContain('pass: signed off');
  expect(await textOf('review.code')).toMatch(
    /Approved by ben on .*unsigned.*until.*I read it all.*notes\.txt.*\w{64}/,
  );
  expect(await textOf('review.design')).toMatch(/ben must sign: upheld sign review\.design/);
  expect(await headerOf('theme')).toContain('MAY');
  expect(await textOf('key')).toContain('version: 4.2');
  for (const id of ['Key', 'key']) {
    await page.goto(
      await requirementOn(page, id)
        .getByText('Permalink')
        .evaluate(({ href }) => href),
    );
    await page.waitForURL((url) => url.hash === `#${id}`);
  }
  await page.goto(`${home}source/checks/length.ts/`);
  expect(await page.locator('.upheld-source').innerText()).toContain('least = 24');
});

test('the matrix has a column for each target, and filters by them, by level, standard and exclusion', async (context) => {
  const { page, home } = await visit(context, productSite, 'matrix/');
  const cells = page.locator('tr', { hasText: 'std:1.3' }).locator('[data-target]');
  expect(await cells.allTextContents()).toEqual(['pass', 'excluded']);
  await page.getByLabel('Targets differ').check();
  await eventually(() => matrixIds(page)).toEqual(['std:1.2', 'std:1.3']);
  for (const [query, ids] of [
    ['level=may', ['theme']],
    ['status=excluded', ['std:1.4']],
    ['status=signed', ['review.code']],
    ['target=app&status=excluded', ['std:1.3', 'std:1.4']],
    ['standard=std&status=applicable&sort=id', ['std:1.1', 'std:1.2', 'std:1.3']],
  ]) {
    await page.goto(`${home}matrix/?${query}`);
    await eventually(() => matrixIds(page)).toEqual(ids);
  }
});

test.for([
  ['light', 360],
  ['dark', 1280],
])('those pages satisfy axe and fit, in %s at %i px', async ([colorScheme, width], context) => {
  const { page, home } = await visit(context, productSite, '', { colorScheme, viewport: { width, height: 900 } });
  for (const address of ['', 'matrix/', 'spec/own/', 'standards/std/sessions/']) {
    expect((await page.goto(home + address)).status()).toBe(200);
    expect.soft(await violationsOn(page), address).toEqual([]);
    expect.soft(await page.evaluate('document.documentElement.scrollWidth'), address).toBeLessThanOrEqual(width);
  }
});

test('a page names its upstream, doubts about a saved report, and a failure behind a denial', async (context) => {
  const page = await openBrowser(context);
  const { root } = project({ 'std/LICENSE': 'Free to use.' });
  const commit = 'c0ffee0'.padEnd(40, '0');
  const assertion = { label: 'exit code', passed: false, matcher: 'toBe', expected: '0', actual: '1' };
  const checks = [checkResult({ outcome: 'blocked', blocked: 'a write', assertions: [assertion] })];
  const report = {
    standards: {
      std: { folder: 'std', source: 'https://github.com/a/b.git', ref: 'v5', commit, licence: 'std/LICENSE' },
    },
    diagnostics: [
      { code: 'other-commit', severity: 'warning', message: 'It is of another commit.', hint: 'Run again.' },
    ],
  };
  const requirement = { id: 'std:1', standard: 'std', checks, formerHash: 'f'.repeat(64) };
  const home = await serveSite(siteData(root, { 'std/en/a.md': [requirement] }, { report }));
  await page.goto(`${home}r/std~3a1/?h=${'f'.repeat(12)}`);
  await page.waitForURL(/std\/en/);
  expect(await page.locator('.upheld-notice').allTextContents()).toEqual([expect.stringContaining('another commit')]);
  expect(await page.locator('[data-outcome=blocked]').textContent()).toMatch(/could not run: a write.*exit code/);
  expect(await page.getByLabel('Origin').innerText()).toMatch(/github\.com\/a\/b\s+Commit c0ffee0 \(v5\)/);
  expect(await page.getByText('en/a.md:1').getAttribute('href')).toBe(
    `https://github.com/a/b/blob/${commit}/en/a.md?plain=1#L1`,
  );
  await page.getByRole('link', { name: 'Licence' }).click();
  await page.getByText('Free to use.').waitFor();
});

test('a sample report that departs from the schema is refused', () => {
  expect(() => siteData('', { 'a.md': [{ id: 'a', status: 'green' }] })).toThrow('departs from the schema');
});

test('a finding shows beside a pass, and on the decision that it holds up, also for what is gone', async (context) => {
  const page = await openBrowser(context);
  const findings = [
    { rule: 'check-softened', id: 'tls', message: 'The former proof fails.' },
    { rule: 'removed', id: 'gone', message: 'It is in no spec.' },
  ];
  const blockers = findings.map(({ id, message }) => ({ id, status: 'pass', reason: message, waived: false }));
  const terms = { atLeast: 'pass', enforce: false, requirements: ['tls'], blockers };
  const report = {
    gate: failedGate(...findings),
    decisions: [{ id: 'go', title: 'Go', verdict: 'waiting', ...terms }],
  };
  const home = await serveSite(siteData('', { 'a.md': [{ id: 'tls', status: 'pass', reasons: [] }] }, { report }));
  await page.goto(home);
  expect(await sectionOn(page, 'decisions')).toMatch(
    /0 of 1 .*tls.*In doubt: The former proof fails.*gone.*in no spec/,
  );
  await page.goto(`${home}a/`);
  expect(await requirementOn(page, 'tls').innerText()).toContain('The former proof fails.');
});
