import { expect, test } from 'vitest';
import { astroProject, configOf } from '../../tooling/testing/astro.ts';
import { eventually, openBrowser, requirementOn } from '../../tooling/testing/browser.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';
import upheld from './index.ts';

const saying = (text) => expect.stringContaining(text);

test('astro build writes the site beside the pages, then fails on exit 1 and 2 and warns on 3', async () => {
  const { build, read, write, upheld: run } = astroProject();
  const page = () => read('dist/status/spec/main/index.html');
  await run('accept');
  expect(await build()).toEqual([0, saying('The gate holds')]);
  expect(page()).toContain('data-status="pass"');
  expect(read('dist/index.html')).toBe('<!DOCTYPE html><h1>Their own page</h1>');

  write({ 'state.json': { a: false } });
  expect(await build()).toEqual([1, saying('The gate fails')]);
  expect(page()).toContain('data-status="gap"');

  write({ 'checks/a.check.ts': checkFile("check('a', 'is on', (t) => t.blocked('the relay'));") });
  expect(await build()).toEqual([0, expect.stringMatching(/WARN.*upheld.*Cannot tell/)]);

  write({ 'upheld.yaml': 'titel: Wrong' });
  expect(await build()).toEqual([1, saying('Nothing was judged')]);
  expect(page()).toContain('This run has errors');
});

test("without a prefix it refuses to replace the project's own page", async () => {
  const { build, read, write } = astroProject();
  write({ 'astro.config.mjs': configOf({}) });
  expect(await build()).toEqual([1, saying("prefix: 'requirements'")]);
  expect(read('dist/index.html')).toContain('Their own page');
});

test('astro dev serves the site under its base, updates an open page, and waits for a spec to come back', async (context) => {
  const page = await openBrowser(context);
  const { dev, write } = astroProject("base: '/book', trailingSlash: 'always',");
  const { address } = await dev();
  await page.goto(`${address}status/spec/main/`);
  const status = () => requirementOn(page, 'a').getAttribute('data-status');
  expect(await status()).toBe('pass');
  write({ 'state.json': { a: false } });
  await eventually(status).toBe('gap');
  expect(await (await fetch(address)).text()).toContain('Their own page');

  write({ 'spec/main.md': null });
  await page.getByRole('heading', { name: 'Page not found' }).waitFor();
  write({ 'spec/main.md': markdownRequirement('a') });
  await eventually(status).toBe('gap');
});

test("without a prefix, astro dev leaves the project's home page and says so", async () => {
  const { dev, write } = astroProject();
  const catchAll = (slug) =>
    `---\nexport const getStaticPaths = () => [{ params: { slug: ${slug} } }];\n---\nTheir own page`;
  write({
    'astro.config.mjs': configOf({}),
    'src/pages/index.astro': null,
    'src/pages/[...slug].astro': catchAll('"x"'),
  });
  const { address, output } = await dev();
  const home = async () => (await fetch(address)).text();
  expect(await home()).toContain('data-gate="holds"');
  write({ 'src/pages/[...slug].astro': catchAll('undefined') });
  await eventually(home).toContain('Their own page');
  await eventually(output).toContain("hides Upheld's overview");
});

test.for([
  [{ frozn: true }, 'Unknown option "frozn"'],
  [{ unsandboxed: true }, 'Unknown option "unsandboxed"'],
  [{ sandbox: 'unsandboxed' }, 'Unknown sandbox'],
  [{ frozen: 'yes' }, 'not a boolean'],
  [{ prefix: '../out' }, 'not a folder within the site'],
])('the options %j are refused', ([options, message]) => {
  expect(() => upheld(options)).toThrow(message);
});
