import { expect, test } from 'vitest';
import { eventually, openBrowser, requirementOn } from '../../tooling/testing/browser.ts';
import { temporaryFolder } from '../../tooling/testing/project.ts';
import { serveSite, siteData } from '../../tooling/testing/site-data.ts';

const range = (length) => Array.from({ length }, (_, index) => index);

test('at 10,000 requirements a page holds a batch of rows, and filters and search reach them all', async (context) => {
  const page = await openBrowser(context);
  const specs = range(500).map((file) => [`spec/doc-${file}.md`, range(20).map((row) => `req.${file * 20 + row}`)]);
  const home = await serveSite(siteData(temporaryFolder(), Object.fromEntries(specs)));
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

test('the matrix keeps its address, its rows and its counts true to its filters', async (context) => {
  const page = await openBrowser(context);
  const entries = range(600).map((row) => ({ id: `req.${row}`, owner: row < 450 ? 'ana' : 'ben' }));
  const home = await serveSite(
    siteData(temporaryFolder(), { 'spec/a.md': entries.slice(0, 599), 'spec/b.md': [entries[599]] }),
  );
  const ids = page.locator('#upheld-matrix tbody .upheld-id');

  await page.goto(`${home}matrix/2/`);
  await page.getByLabel('Owner').selectOption('ben');
  await page.getByRole('button', { name: '150 gap' }).waitFor();
  expect(page.url()).toBe(`${home}matrix/?owner=ben`);
  expect(await page.getByRole('link', { name: 'Overview' }).evaluate(({ href }) => href)).toBe(home);

  await page.getByLabel('Owner').selectOption('');
  await page.locator('#upheld-show-more').click();
  await eventually(() => ids.count()).toBe(400);
  await page.locator('#upheld-show-more').click();
  await page.getByRole('link', { name: 'req.599' }).click();
  await page.waitForURL(/spec\/b/);
  await page.goBack();
  await eventually(() => ids.count()).toBe(600);
  await eventually(() => page.evaluate('scrollY')).toBeGreaterThan(10_000);

  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route('**/requirements.json', (route) => answered.then(() => route.continue()));
  await page.goto(`${home}matrix/?owner=ben`);
  expect([await page.locator('#upheld-shown').innerText(), await ids.first().isVisible()]).toEqual([
    'Loading the rows that match…',
    false,
  ]);
  answer();
  await page.getByText('150 of 600 requirements').waitFor();
});

test('the overview of 10,000 documents is light, and leads to one with them all', async () => {
  const specs = range(10_000).map((file) => [`spec/doc-${file}.md`, [{ id: `req.${file}`, owner: `team-${file}` }]]);
  const requirements = range(10_000).map((file) => `req.${file}`);
  const blockers = requirements.map((id) => ({ id, status: 'gap', reason: 'It has no check yet.', waived: false }));
  const decision = {
    id: 'go',
    title: 'Go',
    verdict: 'waiting',
    atLeast: 'pass',
    enforce: false,
    requirements,
    blockers,
  };
  const changes = requirements.map((id) => ({ id, kind: 'added', message: 'A new requirement.' }));
  const home = await serveSite(
    siteData(temporaryFolder(), Object.fromEntries(specs), { report: { decisions: [decision], changes } }),
  );
  const overview = await (await fetch(home)).text();
  expect(Buffer.byteLength(overview)).toBeLessThan(200_000);
  const [, whole] = /href="([^"]*)#upheld-documents">See all 10,000/.exec(overview);
  expect(await (await fetch(new URL(whole, home))).text()).toContain('spec/doc-9999/"');
});

test('a long page lays out only what is near, and anchors, find and print reach the rest', async (context) => {
  const page = await openBrowser(context);
  const home = await serveSite(siteData(temporaryFolder(), { 'spec/a.md': range(600).map((row) => `req.${row}`) }));
  const isLaidOut = (id) =>
    requirementOn(page, id)
      .locator('.upheld-clause')
      .evaluate((text) => text.checkVisibility({ contentVisibilityAuto: true }));
  await page.goto(`${home}spec/a/#req.501`);
  await eventually(() => requirementOn(page, 'req.501').boundingBox()).toMatchObject({ y: expect.closeTo(84, -1) });
  await eventually(() => isLaidOut('req.502')).toBe(true);
  expect(await isLaidOut('req.200')).toBe(false);
  expect(await page.evaluate("find('req.550 MUST hold')")).toBe(true);
  await page.emulateMedia({ media: 'print' });
  expect(await isLaidOut('req.200')).toBe(true);
});

test('pages that share a template each keep their own title, place and text', async () => {
  const specs = { 'spec/a.md': ['first'], 'spec/b.md': ['second'], 'spec/deep/c.md': ['third'] };
  const home = await serveSite(siteData(temporaryFolder(), specs));
  for (const [file, [id]] of Object.entries(specs)) {
    const address = new URL(file.replace('.md', '/'), home);
    const html = await (await fetch(address)).text();
    const [, current] = /href="([^"]*)" aria-current="page"/.exec(html);
    expect(new URL(current, address).href).toBe(address.href);
    expect(html).toContain(`<title>${file} | Sample</title>`);
    expect(html.match(/\w+(?=" class="upheld-requirement")/g)).toEqual([id]);
  }
});
