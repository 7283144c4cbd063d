import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openBrowser, serveFolder } from '../../tooling/testing/browser.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

/** Breaks out of text, of either kind of quotes and of a script, a style or a title. */
const MARKUP = `'"></script></style></title><img class=planted src=x onerror=window.ran=1><script>window.ran=1</script>`;
const QUOTED = JSON.stringify(MARKUP);
const IN_ATTRIBUTE = MARKUP.replaceAll('"', '&quot;');

const RAW = `<script>window.ran=1</script><img src="x" onerror="window.ran=1"><a href="javascript:window.ran=1">a link</a>
<iframe src="https://example.invalid/"></iframe><img src="https://example.invalid/a.png" alt="remote">`;

const attributes = ['gap', 'owner', 'action', 'tags'].map((name) => `${name}="${IN_ATTRIBUTE}"`).join(' ');

const FILES = {
  'upheld.yaml': `title: ${QUOTED}
approvers: [${QUOTED}]
waivers: [{ requirement: a, by: ${QUOTED}, reason: ${QUOTED}, expires: 2999-01-01 }]
decisions: [{ id: go, title: ${QUOTED}, requires: [a, b] }]
`,
  'spec/a.md': `---\ntitle: ${QUOTED}\n---\n\n## \`${MARKUP}\`\n\n${RAW}\n\n[To b](#b)\n\n${markdownRequirement('a', `It MUST show \`${MARKUP}\`.`, attributes)}`,
  'spec/<b onclick="x">.adoc': `= B\n\n++++\n${RAW}\n++++\n\n[role="requirement", id="b"]\n.${MARKUP}\n--\nIt MUST show ${MARKUP}.\n--\n`,
  'checks/a.check.ts': checkFile(`// ${MARKUP}
check('a', ${QUOTED}, async (t) => {
  console.log(${QUOTED});
  t.missing(${QUOTED});
  t.expect((await t.evidence.json('state.json')).value, ${QUOTED}).toBe('');
});
check('b', 'throws', () => { throw new Error(${QUOTED}); });`),
  'state.json': { value: MARKUP },
};

test('markup from a project or an address stays text', async (context) => {
  const page = await openBrowser(context);
  const { root, json } = project(FILES);
  const { exitCode, requirement } = await json('build');
  expect(exitCode).toBe(1);
  const home = await serveFolder(path.join(root, 'dist'));

  async function expectInert(shown) {
    await eventually(() => shown.textContent()).toContain('onerror=window.ran=1');
    expect(await page.evaluate('window.ran')).toBeUndefined();
    expect(await page.locator('.planted, iframe, [onerror], [onclick], [href^="javascript"]').count()).toBe(0);
  }

  const query = new URLSearchParams(['q', 'tag', 'owner', 'document', 'status', 'sort'].map((name) => [name, MARKUP]));
  const addresses = ['', 'nowhere/', 'matrix/', 'matrix/?sort=id', `matrix/?${query}`, 'source/checks/a.check.ts/'];
  const cited = `r/a/?h=${encodeURIComponent(MARKUP)}`;
  for (const address of [...addresses, requirement('b').url, cited, `spec/a/#${encodeURIComponent(MARKUP)}`]) {
    await page.goto(home + address, { waitUntil: 'networkidle' });
    await expectInert(page.locator('main'));
  }
  await page.getByRole('link', { name: 'To b' }).hover();
  await expectInert(page.getByRole('tooltip'));
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('planted');
  await expectInert(page.getByRole('listbox'));
  await page.getByRole('combobox').fill(`zebra ${MARKUP}`);
  await expectInert(page.locator('#upheld-search > p'));
});
