import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, matrixIds, visit } from '../browser.ts';
import { demandingSite } from '../demanding-spec.ts';
import { project } from '../project.ts';
import { builtOnce } from '../showcase.ts';

const FIREFOX = { program: 'firefox-esr' };

const exampleSite = builtOnce(() => {
  const made = project();
  cpSync('docs/examples/sandbox-rollout', made.root, { recursive: true });
  return made;
}, 0);

test("the example's site works in Firefox", async (context) => {
  const { page, home } = await visit(context, exampleSite, '', FIREFOX);
  expect(await page.locator('main').innerText()).toContain('Enable production');

  await page.getByRole('link', { name: 'Matrix', exact: true }).click();
  await page.getByRole('searchbox', { name: 'Filter by text' }).fill('review.');
  await eventually(async () => (await matrixIds(page)).every((id) => id.startsWith('review.'))).toBe(true);
  const [id] = await matrixIds(page);

  await page.getByRole('button', { name: 'Search' }).click();
  await page.keyboard.type(id);
  await eventually(() => page.locator('#upheld-results > a').first().innerText()).toContain(id);
  await page.keyboard.press('Enter');
  await page.locator(':target .upheld-evidence > summary').click();
  await page.locator(':target').getByRole('link', { name: 'Permalink' }).waitFor();

  await page.evaluate((link) => location.assign(link), `${home}r/${id}/?h=000000000000`);
  await page.getByText('changed since this was cited').waitFor();
});

test('in Firefox, a long formula wraps on a narrow screen and keeps its number', async (context) => {
  const viewport = { width: 500, height: 800 };
  const { page } = await visit(context, demandingSite, 'spec/markdown/', { ...FIREFOX, viewport });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(viewport.width);
  const ends = await page
    .locator('mn:text-is("4096"), .equation-number')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right < innerWidth));
  expect(ends).toEqual([true, true, true]);
});
