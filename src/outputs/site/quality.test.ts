import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { parse } from 'parse5';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { openBrowser, serveFolder, violationsOn } from '../../tooling/testing/browser.ts';
import { corpus } from '../../tooling/testing/machine.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { PAGES, showcaseSite } from '../../tooling/testing/showcase.ts';

test.for([
  ['light', 1440],
  ['dark', 1440],
  ['light', 360],
])('every kind of page satisfies axe and fits, in %s at %i px', async ([colorScheme, width], context) => {
  const page = await openBrowser(context, { colorScheme, viewport: { width, height: 900 } });
  const home = await serveFolder(await showcaseSite());
  for (const address of [...PAGES, 'spec/store/?h=0#store.backups']) {
    await page.goto(home + address);
    expect.soft(await violationsOn(page), address).toEqual([]);
    expect.soft(await page.evaluate('document.documentElement.scrollWidth'), address).toBeLessThanOrEqual(width);
  }
  await page.keyboard.press('Control+k');
  await page.keyboard.type('job');
  await page.getByRole('option').first().waitFor();
  expect(await violationsOn(page), 'search').toEqual([]);
});

test('the chosen theme outlasts a page', async (context) => {
  const page = await openBrowser(context, { colorScheme: 'light' });
  const home = await serveFolder(await showcaseSite());
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  await page.goto(home);
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.getByRole('button', { name: 'theme' }).click();
  await page.goto(`${home}matrix/`);
  expect(await background()).toBe('rgb(22, 23, 28)');
});

test('a spec page loads at most 20 kB of script and 15 kB of CSS, and no index', async (context) => {
  const page = await openBrowser(context);
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(`${await serveFolder(await showcaseSite())}spec/runner/`, { waitUntil: 'networkidle' });
  const weights = {};
  for (const response of responses) {
    const type = response.request().resourceType();
    weights[type] = (weights[type] ?? 0) + gzipSync(await response.body()).length;
  }
  expect(weights.script).toBeLessThan(20_000);
  expect(weights.stylesheet).toBeLessThan(15_000);
  expect(weights.fetch).toBeUndefined();
});

const attributesIn = (node) => [...(node.attrs ?? []), ...(node.childNodes ?? []).flatMap(attributesIn)];

/** Links that lead to no file or anchor of the site, repeated IDs, and how many links there are. */
function linkFaults(out) {
  const files = globSync('**/*.html', { cwd: out, absolute: true });
  const pages = new Map(files.map((file) => [file, attributesIn(parse(readFileSync(file, 'utf8')))]));
  const valuesOf = (file, names) => pages.get(file).flatMap(({ name, value }) => (names.includes(name) ? value : []));
  const faults = [];
  let links = 0;
  for (const file of files) {
    const ids = valuesOf(file, ['id']);
    faults.push(...ids.filter((id, index) => ids.indexOf(id) !== index).map((id) => `${file}: two of #${id}`));
    for (const link of valuesOf(file, ['href', 'src'])) {
      const url = new URL(link, pathToFileURL(file));
      if (url.protocol !== 'file:') continue;
      links++;
      const target = fileURLToPath(url).replace(/\/$/, '/index.html');
      const anchor = decodeURIComponent(url.hash.slice(1));
      const found = target.startsWith(out) && existsSync(target);
      if (!found || (anchor && !valuesOf(target, ['id']).includes(anchor))) faults.push(`${file}: ${link}`);
    }
  }
  return { faults, links };
}

function expectSoundLinks(out) {
  const { faults, links } = linkFaults(out);
  expect(faults).toEqual([]);
  expect(links).toBeGreaterThan(100);
}

test('no internal link is dead', async () => expectSoundLinks(await showcaseSite()));

test.for([['git-ents'], ['tracey'], ['openspec', '--convention', 'openspec']])(
  'no internal link is dead in the site of %s',
  async ([name, ...flags], context) => {
    const out = path.join(temporaryFolder(), 'site');
    const { exitCode } = await project().upheld('build', '--root', corpus(context, name), '--out', out, ...flags);
    expect(exitCode).toBe(0);
    expectSoundLinks(out);
  },
);
