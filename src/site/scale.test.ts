import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openBrowser, serveFolder } from '../testing/browser.ts';
import { temporaryFolder } from '../testing/project.ts';
import { siteData } from '../testing/site-data.ts';
import { writeSite } from './write-site.ts';

const range = (length) => Array.from({ length }, (_, index) => index);

test('at 10,000 requirements a page holds a batch of rows, and filters and search reach them all', async (context) => {
  const page = await openBrowser(context);
  const specs = range(500).map((file) => [`spec/doc-${file}.md`, range(20).map((row) => `req.${file * 20 + row}`)]);
  const out = temporaryFolder();
  await writeSite(siteData(temporaryFolder(), Object.fromEntries(specs)), { out, search: true });
  const home = await serveFolder(out);
  const ids = page.locator('#upheld-matrix tbody .upheld-id');

  await page.goto(`${home}matrix/`);
  expect(await ids.count()).toBe(500);
  await page.getByRole('searchbox').fill('req.9999');
  await eventually(() => ids.allTextContents()).toEqual(['req.9999']);
  await page.goto(`${home}matrix/?sort=-id`);
  await eventually(() => ids.first().textContent()).toBe('req.9999');
  await page.getByRole('button', { name: 'Show more' }).click();
  await eventually(() => ids.count()).toBe(1000);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('req.77');
  await eventually(() => page.locator('#upheld-results .upheld-id').first().textContent()).toBe('req.77');

  const read = (folder) => readFileSync(path.join(out, folder, 'index.html'), 'utf8');
  expect(read('matrix/20')).toContain('9501 to 10000 of 10000');
  expect(read('spec/doc-250').match(/href="[^"]*spec\/doc-\d+\/"/g).length).toBeLessThan(30);
});
