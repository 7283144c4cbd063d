import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, serveFolder } from '../browser.ts';
import { demandingSite } from '../demanding-spec.ts';
import { requireProgram } from '../machine.ts';
import { project } from '../project.ts';
import { builtOnce } from '../showcase.ts';
import { launchFirefox } from './firefox.ts';

const exampleSite = builtOnce(() => {
  const made = project();
  cpSync('docs/examples/sandbox-rollout', made.root, { recursive: true });
  return made;
}, 0);

async function openInFirefox(context, site) {
  const program = requireProgram(context, 'firefox-esr');
  const home = await serveFolder(await site());
  const tab = await launchFirefox(program);
  onTestFinished(async () => {
    await tab.close();
    expect(tab.scriptErrors).toEqual([]);
  });
  return { tab, home };
}

async function printedText(context, tab) {
  const pdftotext = requireProgram(context, 'pdftotext');
  return String(execFileSync(pdftotext, ['-', '-'], { input: await tab.printOnA4() }));
}

test("the example's site works in Firefox", async (context) => {
  const { tab, home } = await openInFirefox(context, exampleSite);
  const mainText = () => tab.evaluate(() => document.querySelector('main').innerText);
  const matrixIds = () =>
    tab.evaluate(() => [...document.querySelectorAll('#upheld-matrix tbody .upheld-id')].map((id) => id.textContent));
  await tab.goto(home);
  expect(await mainText()).toContain('Enable production');

  await tab.goto(`${home}matrix/?q=send.`);
  await eventually(async () => new Set((await matrixIds()).map((id) => id.split('.')[0]))).toEqual(new Set(['send']));
  const [id] = await matrixIds();

  await tab.evaluate(() => document.querySelector('.upheld-search-button').click());
  await eventually(() => tab.evaluate(() => !!document.activeElement.closest('dialog'))).toBe(true);
  await tab.type(id);
  await eventually(() => tab.evaluate(() => document.querySelector('#upheld-results > a')?.innerText)).toContain(id);
  await tab.type('\n');
  await eventually(() => tab.evaluate(() => document.querySelector(':target')?.id)).toBe(id);

  expect(await mainText()).not.toContain('Permalink');
  expect(await printedText(context, tab), 'print unfolds the evidence').toContain('Permalink');

  await tab.goto(`${home}r/${id}/?h=000000000000`).catch(() => undefined); // It forwards before it has loaded.
  await eventually(mainText).toContain('changed since this was cited');
});

test('in Firefox, a long formula keeps its end and its number, on a phone and on A4', async (context) => {
  const { tab, home } = await openInFirefox(context, demandingSite);
  await tab.resize(360, 740);
  await tab.goto(`${home}spec/markdown/`);
  expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  const endsOnScreen = await tab.evaluate(() =>
    [...document.querySelectorAll('mn, .equation-number')]
      .filter(({ textContent }) => /^(4096|\(1\))$/.test(textContent))
      .map((end) => end.getBoundingClientRect().right < innerWidth),
  );
  expect(endsOnScreen).toEqual([true, true, true]);
  const lines = await tab.evaluate(() => {
    const pieces = [...document.querySelector('.maths.display math').children];
    return new Set(pieces.map((piece) => piece.getBoundingClientRect().bottom)).size;
  });
  expect(lines, 'its 25 pieces share lines').toBeLessThan(13);

  const printed = await printedText(context, tab);
  expect(printed.match(/4096|512|\(3\)/g).sort()).toEqual(['(3)', '4096', '4096', '512']);
});
