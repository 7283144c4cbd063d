import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, openBrowser } from '../testing/browser.ts';
import { temporaryFolder } from '../testing/project.ts';
import { siteData } from '../testing/site-data.ts';
import { respond } from './live/respond.ts';
import { siteFiles } from './site-files.ts';

/** From memory, since most of the 11,000 files are never asked for. */
async function serve(data) {
  const files = siteFiles(data, { search: true });
  const server = createServer((request, response) => respond(files, request.url.slice(1), request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

const range = (length) => Array.from({ length }, (_, index) => index);

test('at 10,000 requirements a page holds a batch of rows, and filters and search reach them all', async (context) => {
  const page = await openBrowser(context);
  const specs = range(500).map((file) => [`spec/doc-${file}.md`, range(20).map((row) => `req.${file * 20 + row}`)]);
  const home = await serve(siteData(temporaryFolder(), Object.fromEntries(specs)));
  const ids = page.locator('#upheld-matrix tbody .upheld-id');

  await page.goto(`${home}matrix/`);
  expect(await ids.count()).toBe(500);
  await page.locator('#upheld-filter-q').fill('req.9999');
  await eventually(() => ids.allTextContents()).toEqual(['req.9999']);
  await page.goto(`${home}matrix/?sort=-id`);
  await eventually(() => ids.first().textContent()).toBe('req.9999');
  await page.locator('#upheld-show-more').click();
  await eventually(() => ids.count()).toBe(400);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('req.77');
  await eventually(() => page.locator('#upheld-results .upheld-id').first().textContent()).toBe('req.77');

  const read = async (folder) => (await fetch(`${home}${folder}/`)).text();
  expect(await read('matrix/20')).toContain('9501 to 10000 of 10000');
  expect((await read('spec/doc-250')).match(/href="[^"]*spec\/doc-\d+\/"/g).length).toBeLessThan(30);
});
