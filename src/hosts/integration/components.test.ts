import path from 'node:path';
import { expect, test } from 'vitest';
import { astroProject } from '../../tooling/testing/astro.ts';
import { eventually, openBrowser, requirementOn, serveFolder } from '../../tooling/testing/browser.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const IMPORTS = `import Requirement from 'upheld/astro/Requirement.astro';
import Status from 'upheld/astro/Status.astro';`;

const contentConfig = (imports = '', more = '') => `import { defineCollection } from 'astro:content';
import { upheldLoader } from 'upheld/astro';
${imports}
export const collections = { requirements: defineCollection({ loader: upheldLoader() }), ${more} };`;

const LIST_PAGE = `---
import { getCollection } from 'astro:content';
const all = await getCollection('requirements');
---
{all.map(({ id, data }) => <p>{id} is {data.status} {data.reasons[0]?.message}</p>)}`;

test('a Starlight site shows both components and the collection, from one run of the checks', async (context) => {
  const page = await openBrowser(context);
  const { root, build, write, read } = astroProject();
  write({
    'astro.config.mjs': `import starlight from '@astrojs/starlight';
      import upheld from 'upheld/astro';
      export default {
        base: '/team/status',
        integrations: [starlight({ title: 'Handbook', pagefind: false }), upheld({ prefix: 'spec' })],
      };`,
    'package.json': { type: 'module', dependencies: { '@astrojs/starlight': '*', upheld: '*' } },
    'src/pages/index.astro': null,
    'src/pages/list.astro': LIST_PAGE,
    'src/content.config.ts': contentConfig(
      "import { docsLoader } from '@astrojs/starlight/loaders'; import { docsSchema } from '@astrojs/starlight/schema';",
      'docs: defineCollection({ loader: docsLoader(), schema: docsSchema() })',
    ),
    'src/content/docs/index.mdx': `---\ntitle: Start\n---\n${IMPORTS}\n\nIt is <Status id="old" />.\n\n<Requirement id="b" />`,
    'spec/main.md':
      markdownRequirement('a', 'It MUST work.', 'was="old"') + markdownRequirement('b', 'It MUST keep `<b>`.'),
    // Every run of this check gives another reason.
    'checks/b.check.ts': checkFile("check('b', 'is stamped', (t) => t.missing(`stamp${Math.random()}`));"),
  });
  expect(await build()).toEqual([0, expect.stringContaining('The gate holds')]);
  const stamps = ['index.html', 'list/index.html', 'spec/report.json'].map(
    (file) => /stamp0\.\d+/.exec(read(`dist/${file}`))[0],
  );
  expect(new Set(stamps).size).toBe(1);
  expect(read('dist/list/index.html')).toContain('a is pass');
  expect(read('.astro/content.d.ts')).toContain('"requirements"');

  await page.goto(await serveFolder(path.join(root, 'dist')));
  expect(await page.locator('.upheld-requirement').innerText()).toMatch(/gap[^]*It MUST keep <b>\.[^]*stamp/);
  await page.getByRole('link', { name: 'pass' }).click();
  expect(await requirementOn(page, 'a').getAttribute('data-status')).toBe('pass');
});

test('an unknown ID fails the build, and names the nearest', async () => {
  const { build, write } = astroProject();
  write({
    'spec/more.md': markdownRequirement('upload.size'),
    'src/pages/index.astro': `---\n${IMPORTS}\n---\n<Status id="upload.sise" />`,
  });
  expect(await build()).toEqual([1, expect.stringContaining('"upload.sise". Did you mean "upload.size"?')]);
});

test('under astro dev the components and the collection follow the project', async (context) => {
  const page = await openBrowser(context);
  const { dev, write } = astroProject();
  write({
    'src/content.config.ts': contentConfig(),
    'src/pages/list.astro': LIST_PAGE,
    'src/pages/index.astro': `---\n${IMPORTS}\n---\n<html><head><meta charset="utf-8" /></head><body><Requirement id="a" /></body></html>`,
  });
  const { address, output } = await dev();
  await page.goto(address);
  const shown = () => page.locator('.upheld-status:not([data-checking])').innerText();
  expect(await shown()).toContain('pass');
  write({ 'state.json': { a: false } });
  await eventually(shown).toContain('gap: failing');
  write({ 'upheld.yaml': 'titel: Wrong' });
  await eventually(shown).toContain('invalid run');

  write({ 'upheld.yaml': null });
  const listed = () => fetch(`${address}list`).then((response) => response.text(), String);
  await eventually(listed).toContain('a is gap');
  write({ 'state.json': { a: true } });
  await eventually(listed).toContain('a is pass');
  expect(output()).not.toContain('[ERROR]');
});
