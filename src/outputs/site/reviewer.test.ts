import { describe, expect, test } from 'vitest';
import { eventually, matrixIds, requirementOn, visit } from '../../tooling/testing/browser.ts';
import { showcaseSite } from '../../tooling/testing/showcase.ts';

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press('Tab');
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${target}`);
}

const WAYS = {
  mouse: (page, target) => target.click(),
  keyboard: (page, target) => tabTo(page, target).then(() => page.keyboard.press('Enter')),
};

test.for(Object.keys(WAYS))('a reviewer goes from a citation to the failing line, by %s', async (way, context) => {
  const { page, home } = await visit(context, showcaseSite, 'r/runner.memory/');
  const use = (target) => WAYS[way](page, target);
  await page.waitForURL(`${home}spec/runner/#runner.memory`);
  const requirement = requirementOn(page, 'runner.memory');
  const header = await page.locator('.upheld-top').boundingBox();
  await eventually(async () => (await requirement.boundingBox()).y).toBeLessThan(header.height + 60);
  expect((await requirement.boundingBox()).y).toBeGreaterThan(header.y + header.height);

  await use(requirement.locator('summary'));
  expect(await requirement.locator('[data-passed=false]').innerText()).toMatch(/memory limit[^]*512\s+2048/);
  await use(requirement.getByRole('link', { name: 'checks/farm.check.ts:11' }));
  expect(await page.locator('.upheld-source :target').innerText()).toContain('toBeLessThanOrEqual(512)');
  await use(page.getByRole('link', { name: 'runner.memory' }));
  await page.waitForURL(`${home}spec/runner/#runner.memory`);

  await use(page.getByRole('link', { name: 'Matrix' }));
  await page.waitForURL(`${home}matrix/`);
  await use(page.getByRole('button', { name: '3 failing' }));
  await use(page.getByRole('searchbox', { name: 'Filter by text' }));
  await page.keyboard.type('runner');
  await eventually(() => matrixIds(page)).toEqual(['runner.memory', 'runner.safe']);
  await page.reload();
  await eventually(() => matrixIds(page)).toEqual(['runner.memory', 'runner.safe']);
  expect(await page.getByRole('button', { pressed: true }).innerText()).toContain('failing');

  if (way === 'mouse') await page.getByRole('button', { name: 'Search' }).click();
  else await page.keyboard.press('Control+k');
  await page.keyboard.type('store.restores');
  const first = page.locator('#upheld-results > a').first();
  await eventually(() => first.innerText()).toMatch(/store\.restores\s+gap/);
  await (way === 'mouse' ? first.click() : page.keyboard.press('Enter'));
  await page.waitForURL(`${home}spec/store/#store.restores`);
});

test('without JavaScript, citations, evidence, sources and the menu still work', async (context) => {
  const options = { javaScriptEnabled: false, viewport: { width: 390, height: 844 } };
  const { page, home } = await visit(context, showcaseSite, 'r/store.snapshots/', options);
  await page.waitForURL(`${home}spec/store/#store.backups`);
  const cited = requirementOn(page, 'store.backups');
  const note = await cited.evaluate((element) => getComputedStyle(element, '::after').content);
  expect(note).toContain(`h=${await cited.getAttribute('data-hash')}`);
  await cited.locator('summary').click();
  await page.getByRole('link', { name: 'checks/farm.check.ts:14' }).click();
  expect(await page.locator('.upheld-source :target').innerText()).toContain('store.backups');
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Matrix' }).click();
  await eventually(() => matrixIds(page)).toHaveLength(6);
  expect(await page.getByRole('button', { name: /Search|failing/ }).count()).toBe(0);
});

test('the overview says what fails, what changed and who acts next', async (context) => {
  const { page } = await visit(context, showcaseSite, '');
  const section = (id) => page.locator(`section:has(> #upheld-${id})`).innerText();
  expect(await page.locator('.upheld-run').innerText()).toMatch(/Commit \w{7} with uncommitted[^]*UTC[^]*Sandbox: \w+/);
  expect(await page.locator('.upheld-verdict').innerText()).toMatch(
    /gate fails[^]*runner\.memory[^]*Waived: The pilot/,
  );
  expect(await section('decisions')).toMatch(/pilot\s+go[^]*Launch\s+no-go[^]*Next for operator: Rehearse a restore/);
  expect(await page.locator('[data-change=reworded] :is(del, ins)').allTextContents()).toEqual(['month', 'year']);
  expect(await page.locator('.upheld-trend svg').getAttribute('aria-label')).toMatch(
    /^From 3 pass, 2 partial, 2 gap .*1 gap/,
  );
});

test('a requirement shows its clauses, controls, relations and waiver', async (context) => {
  const { page, home } = await visit(context, showcaseSite, 'spec/runner/');
  const network = requirementOn(page, 'runner.network');
  const states = await network.locator('.upheld-marked').evaluateAll((all) => all.map(({ dataset }) => dataset.clause));
  expect(states).toEqual(['proven', 'unproven', 'proven', 'proven']);
  expect(await network.locator('summary').innerText()).toContain('3 of 4 clauses proven');
  await network.locator('summary').click();
  expect(await network.innerText()).toMatch(/rejects a wrong sample[^]*Read runner\.json[^]*Refines\s+runner\.safe/);
  const hosted = await network.getByRole('link', { name: 'spec/runner.adoc:8' }).getAttribute('href');
  expect(hosted).toMatch(/^https:\/\/github\.com\/example\/farm\/blob\/\w{40}\/spec\/runner\.adoc\?plain=1#L8$/);
  expect(await requirementOn(page, 'runner.memory').textContent()).not.toContain('rejects a wrong sample');

  await page.getByRole('link', { name: 'Daily backups' }).hover();
  expect(await page.getByRole('tooltip').innerText()).toMatch(/pass\s+A backup MUST be made every day/);

  await page.goto(`${home}spec/store/`);
  const badges = (id) => requirementOn(page, id).locator('.upheld-header .upheld-badge').allTextContents();
  expect(await badges('store/quota:v1')).toEqual(['gap: failing', 'waived']);
  expect(await badges('store.restores')).toEqual(['gap']);
});

describe('a citation', () => {
  test('is copied with its hash, and warns only once the text differs', async (context) => {
    const { page, home } = await visit(context, showcaseSite, 'spec/store/', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.getByRole('button', { name: 'Copy citation of store/quota:v1' }).click();
    await page.getByText('Copied the citation').waitFor();
    const [, link] = /^\[store\/quota:v1\]\((.*\?h=\w{12})\)$/.exec(
      await page.evaluate('navigator.clipboard.readText()'),
    );
    for (const [cited, warnings] of [
      [link, 0],
      [link.replace(/h=.*/, 'h=000000000000'), 1],
    ]) {
      await page.goto(cited);
      await page.waitForURL((url) => url.href.startsWith(`${home}spec/store/`));
      expect(await page.locator(':target').getByText('changed since this was cited').count()).toBe(warnings);
    }
  });

  test('outlives a rename, a move, a deleted page and a removal', async (context) => {
    const { page, home } = await visit(context, showcaseSite, '');
    for (const [old, now] of [
      ['r/store.snapshots/', 'spec/store/#store.backups'],
      ['spec/runner/#store.restores', 'spec/store/#store.restores'],
      ['spec/gone/deep/#runner.memory', 'spec/runner/#runner.memory'],
      ['spec/store/#store.tapes', 'r/store.tapes/'],
    ]) {
      await page.goto(home + old);
      await page.waitForURL(home + now);
    }
    expect(await page.locator('main').innerText()).toMatch(/removed on \d{4}-\d\d-\d\d[^]*Tapes are retired/);
  });
});

test('the matrix filters by tag, owner and document, and sorts', async (context) => {
  const { page } = await visit(context, showcaseSite, 'matrix/?tag=data');
  await eventually(() => matrixIds(page)).toEqual(['store.restores', 'store.backups']);
  await page.getByRole('button', { name: 'Requirement' }).click();
  await eventually(() => matrixIds(page)).toEqual(['store.backups', 'store.restores']);
  await page.getByLabel('Owner').selectOption('operator');
  await eventually(() => matrixIds(page)).toEqual(['store.restores']);
  await page.getByLabel('Document', { exact: true }).selectOption('The runner');
  await eventually(() => matrixIds(page)).toEqual([]);
});

test('search takes IDs, word forms, prefixes, phrases and other scripts', async (context) => {
  const { page, home } = await visit(context, showcaseSite, '');
  await page.keyboard.press('Control+k');
  for (const [query, address] of [
    ['store.snapshots', 'spec/store/#store.backups'],
    ['rehearsing', 'spec/store/#store.restores'],
    ['refused conn', 'spec/runner/#runner.network'],
    ['donnees', 'spec/store/'],
    ['job must get', 'spec/runner/#runner.memory'],
    ['加密', 'spec/store/'],
    ['folded', 'spec/runner/#_constructs'],
    ['резервные', 'spec/store/'],
  ]) {
    await page.getByRole('combobox').fill(query);
    await eventually(() => page.getByRole('option').first().getAttribute('href')).toBe(home + address);
  }
  await page.getByRole('combobox').fill('zebra');
  await page.getByText('Nothing found for “zebra”').waitFor();
});
