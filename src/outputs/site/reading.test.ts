import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import {
  eventually,
  matrixIds,
  openBrowser,
  requirementOn,
  serveFolder,
  violationsOn,
  visit,
} from '../../tooling/testing/browser.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { builtOnce } from '../../tooling/testing/showcase.ts';
import { siteData } from '../../tooling/testing/site-data.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';
import { badgesOf } from './files/badges.ts';
import { siteFiles } from './files/site-files.ts';

const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 20h40" stroke="${colour}"/></svg>`;
const code = (name) => `\`+kitchen::oven::tests::${name}_never_rises_above_the_limit_of_the_recipe+\``;

const handbook = builtOnce(
  () =>
    project({
      'upheld.yaml': `title: Kitchen
decisions: [{ id: open, title: Open, requires: [oven.*] }]
site:
  logo: brand/light.svg
  logoDark: brand/dark.svg
  css: [brand/site.css]
  links: [{ label: Handbook, href: /handbook/ }, { label: Up, href: ../ }]
`,
      'brand/light.svg': picture('black'),
      'brand/dark.svg': picture('white'),
      'brand/site.css': `@import 'parts/more.css';`,
      'brand/parts/more.css': `@import url(../site.css);
        @font-face { font-family: Brand; src: url("../type face.woff2?v=2"); }
        h1 { font-family: Brand; color: rgb(0, 70, 90); background: url(../light.svg) no-repeat right; }
        h2 { background: image-set('../dark.svg' 1x, '../light.svg' 2x) no-repeat right; }`,
      'brand/type face.woff2': 'not really a font',
      'spec/plan.svg': picture('black'),
      'spec/oven.md': [
        '# Oven\n\n![The plan](plan.svg)\n\nSee [the heat](#oven.heat) and [the table](table.adoc).\n\n',
        markdownRequirement('oven.heat', 'It MUST give 10<sup>6</sup> joules, ~~never~~ always.', 'was="stove.warmth"'),
        ...Array.from(
          { length: 30 },
          (_, n) => `## Rack ${n}\n\n${markdownRequirement(`rack.n${n}`, 'It MUST slide.')}`,
        ),
        '<details><summary>Cleaning</summary>Use a damp cloth.</details>\n\n## Last but one\n\n## Last\n',
      ].join(''),
      'spec/table.adoc': `= Table

[cols="1,2,2"]
|===
|Part |Code |Test

|Door |${code('heat')} |${code('steam')}
|===

|===
${Array.from({ length: 12 }, (_, n) => `|Measurement${n}`).join(' ')}
|===
`,
      'checks/oven.check.ts': checkFile(
        ...['a', 'b', 'c', 'd', 'e'].map((name) => `check('oven.heat', '${name}', (t) => t.missing('log ${name}'));`),
      ),
    }),
  0,
);

test('from the disk, links, permalinks, filters and the search by ID work', async (context) => {
  const page = await openBrowser(context);
  const home = pathToFileURL(`${await handbook()}/`).href;
  await page.goto(`${home}index.html`);
  await page.getByRole('link', { name: '31 gap' }).first().click();
  await page.getByLabel('Filter by text').fill('joules');
  await eventually(() => matrixIds(page)).toEqual(['oven.heat']);
  await page.getByRole('link', { name: 'oven.heat' }).click();
  await page.waitForURL(`${home}spec/oven/index.html#oven.heat`);
  await page.getByRole('link', { name: 'the table' }).click();
  await page.waitForURL(`${home}spec/table/index.html`);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('rack.n29');
  await page.getByRole('option').click();
  await page.waitForURL(`${home}spec/oven/index.html#rack.n29`);
  await page.goto(`${home}r/stove.warmth/index.html`);
  await page.waitForURL(`${home}spec/oven/index.html#oven.heat`);
});

test('an offline site names a file in every link, so it needs no script', async () => {
  const { set } = siteFiles(siteData(temporaryFolder(), { 'spec/a.md': ['a'] }), { search: false, offline: true });
  const pages = [...set.files].filter(([file]) => file.endsWith('index.html'));
  const html = (await Promise.all(pages.map(([, make]) => make()))).join('');
  const links = [...html.matchAll(/(?:<a [^>]*href="|;url=)([^"#?]+)/g)].map(([, link]) => link);
  expect(links).toContain('../../spec/a/index.html');
  expect(links.filter((link) => !/\.(html|json)$/.test(link))).toEqual([]);
});

const widthsOf = (tables) => tables.evaluateAll((all) => all.map((table) => [table.scrollWidth, table.clientWidth]));

test('a wide table wraps its code, keeps its proportions and uses the window; on paper no column is cut', async (context) => {
  const { page } = await visit(context, handbook, 'spec/table/', { viewport: { width: 1280, height: 800 } });
  const tables = page.locator('.upheld-prose table');
  const [[whole, shown]] = await widthsOf(tables);
  expect([whole, shown > 800]).toEqual([shown, true]);
  const [part, middle, last] = await tables
    .first()
    .locator('th')
    .evaluateAll((all) => all.map((th) => th.offsetWidth));
  expect([middle / part, last / part]).toEqual([expect.closeTo(2, 0), expect.closeTo(2, 0)]);

  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize({ width: 700, height: 990 });
  for (const [whole] of await widthsOf(tables)) expect(whole).toBeLessThanOrEqual(700);
});

test('print shows all that is folded, even without script', async (context) => {
  const { page, home } = await visit(context, handbook, 'spec/oven/', { javaScriptEnabled: false });
  expect(await page.locator('main').innerText()).not.toMatch(/log e|oven\.check\.ts:2|damp cloth/);
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('main').innerText()).toMatch(/log e[^]*oven\.check\.ts:2[^]*damp cloth/);
  await page.goto(home);
  expect(await page.locator('main').innerText()).toContain('log e');
});

test('one button opens all, and Back finds open what was open', async (context) => {
  const { page } = await visit(context, handbook, 'spec/oven/');
  await page.getByRole('button', { name: 'Open all' }).click();
  expect(await page.locator('main details:not([open])').count()).toBe(0);
  await page.getByRole('button', { name: 'Close all' }).click();
  await requirementOn(page, 'oven.heat').getByText('Evidence', { exact: true }).click();
  await page.getByRole('link', { name: 'checks/oven.check.ts:2' }).click();
  await page.waitForURL(/source/);
  await page.goBack();
  await eventually(() => page.locator('main details[open] > summary').allTextContents()).toEqual([
    expect.stringContaining('Evidence'),
  ]);
});

test('the outline marks what was clicked, also at the end of the page, and then follows the reader', async (context) => {
  const { page } = await visit(context, handbook, 'spec/oven/');
  const marked = () => page.locator('#upheld-outline [aria-current]').allTextContents();
  for (const name of ['Rack 20', 'Rack 3', 'Last but one', 'Last']) {
    await page.locator('#upheld-outline').getByRole('link', { name, exact: true }).click();
    await eventually(marked).toEqual([name]);
  }
  await page.locator('#rack-7').evaluate((heading) => heading.scrollIntoView());
  await eventually(marked).toEqual(['Rack 7']);
});

test('on a phone the outline opens anywhere on the page, and closes without script', async (context) => {
  const options = { javaScriptEnabled: false, viewport: { width: 360, height: 700 } };
  const { page } = await visit(context, handbook, 'spec/oven/#rack.n20', options);
  const button = page.getByRole('button', { name: 'On this page' });
  expect((await button.boundingBox()).y).toBeGreaterThan(0);
  await button.click();
  expect(await page.locator('#upheld-outline').isVisible()).toBe(true);
  await page.getByRole('button', { name: 'Close' }).click();
  expect(await page.locator('#upheld-outline').isVisible()).toBe(false);
});

test('a search takes an ID as it was pasted, counts all that start so, and shows their text', async (context) => {
  const { page, home } = await visit(context, handbook, 'spec/oven/');
  await page.getByRole('link', { name: 'the heat' }).hover();
  await eventually(() => page.getByRole('tooltip').locator('sup, del').allTextContents()).toEqual(['6', 'never']);

  await page.keyboard.press('Control+k');
  const [field, options] = [page.getByRole('combobox'), page.getByRole('option')];
  const pasted = [
    '`oven.heat`',
    'oven.heat.',
    'oven.heat+2',
    'r[impl oven.heat+2]',
    `${home}r/oven.heat/?h=0`,
    'stove.w',
  ];
  for (const query of pasted) {
    await field.fill('zebra');
    await page.getByText('Nothing found').waitFor();
    await field.fill(query);
    await eventually(() => options.first().innerText()).toMatch(/oven\.heat[^]*It MUST give 10⁶ joules/);
  }
  await field.fill('rack.');
  await page.getByText('30 IDs start with “rack.”').waitFor();
  expect(await options.locator('.upheld-id').count()).toBe(30);
  await page.getByRole('listbox').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.waitForURL(`${home}spec/oven/#rack.n1`);
});

test("a team's styles, logos and links are on every page, the 404 too, in both themes", async (context) => {
  const page = await openBrowser(context, { colorScheme: 'dark' });
  const home = await serveFolder(await handbook());
  const loaded = [];
  page.on('response', (response) => response.ok() && loaded.push(path.extname(new URL(response.url()).pathname)));
  const logo = async () => {
    const source = await page
      .locator('.upheld-brand img:visible')
      .evaluate(({ src }) => fetch(src).then((got) => got.text()));
    return /stroke="(\w+)"/.exec(source)[1];
  };
  for (const address of ['no/such/page/', 'spec/oven/']) {
    await page.goto(home + address);
    await eventually(() => page.locator('h1').evaluate((h1) => getComputedStyle(h1).color)).toBe('rgb(0, 70, 90)');
    expect(await logo()).toBe('white');
    const hrefOf = (name) => page.getByRole('link', { name, exact: true }).evaluate(({ pathname }) => pathname);
    expect([await hrefOf('Handbook'), await hrefOf('Up')]).toEqual(['/handbook/', '/team/']);
  }
  await eventually(() => loaded).toContain('.woff2');
  const plan = page.getByRole('img', { name: 'The plan' });
  expect(await plan.evaluate((image) => getComputedStyle(image).backgroundColor)).toBe('rgb(255, 255, 255)');
  await page.getByRole('button', { name: 'theme' }).click();
  expect(await logo()).toBe('black');
  await page.goto(`${home}spec/table/`);
  expect(await violationsOn(page)).toEqual([]);
});

test('a stylesheet that names a file which is not there, or not in the project, gets a warning', () => {
  const { root } = project({
    'site/a.css':
      "/* url(no.png) */ a { content: 'url(nor.png)'; background: url(gone.png), url(../b.png), url(/host.png); }",
    'b.png': '',
  });
  const data = siteData(path.join(root, 'site'), {}, { config: { css: ['a.css'] } });
  const { diagnostics } = siteFiles(data, { search: false }).set;
  expect(diagnostics.map(({ message }) => message)).toEqual(
    [/names gone\.png/, /b\.png leads out of the project/].map((text) => expect.stringMatching(text)),
  );
});

test('a badge has room for wide characters', async (context) => {
  const page = await openBrowser(context);
  const decision = {
    id: '本番環境への移行',
    title: 'Go',
    verdict: 'go',
    atLeast: 'pass',
    enforce: false,
    requirements: [],
    blockers: [],
  };
  const { report } = siteData('', {}, { report: { decisions: [decision] } });
  await page.setContent(badgesOf(report).at(-1)[1]);
  expect((await page.locator('text').first().boundingBox()).width).toBeGreaterThanOrEqual(11 * decision.id.length);
});
