import { describe, expect, test } from 'vitest';
import { eventually, requirementOn, visit } from '../../tooling/testing/browser.ts';
import { demandingSite } from '../../tooling/testing/demanding-spec.ts';

const PHONE = { width: 360, height: 740 };
/** A4 less the usual margins. */
const PAPER = { width: 718, height: 1047 };

const linesOf = (locator) =>
  locator.evaluate((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size;
  });

/** From 0 for black to 1 for white. */
const brightnessOf = (locator, property) =>
  locator.evaluate((element, name) => {
    const canvas = document.createElement('canvas').getContext('2d');
    canvas.fillStyle = getComputedStyle(element)[name];
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    return (red + green + blue) / 765;
  }, property);

describe.for([
  { format: 'markdown', prefix: 'md', row: 'M1.1' },
  { format: 'asciidoc', prefix: 'adoc', row: 'A1.1' },
])('a page in $format', ({ format, prefix, row }) => {
  const open = (context, options) => visit(context, demandingSite, `spec/${format}/`, options);

  test('keeps titles, equation numbers and the structure of a preview', async (context) => {
    const { page, home } = await open(context, { colorScheme: 'dark' });
    const rate = requirementOn(page, `${prefix}.rate`);
    expect(await requirementOn(page, `${prefix}.steps`).innerText()).toMatch(/relay\.yaml\s+port: 8080/);

    expect(await page.locator('.upheld-prose p').first().textContent()).toMatch(/^See \(1\) and \(2\), so x<\(1\)\./);
    expect(await page.locator('.equation-number, .tml-eqn').allTextContents()).toEqual(['(1)', '(2)', '(3)']);
    await page.getByRole('link', { name: '(2)' }).click();
    expect(await page.locator(':target').textContent()).toContain('512');

    for (const title of [
      'h1',
      'h2:has(del, .line-through)',
      '#upheld-sidebar [aria-current]',
      '#upheld-outline a:has(del)',
    ]) {
      expect(await page.locator(title).locator('msup').count(), title).toBe(1);
    }
    expect(await rate.locator('.upheld-title :is(msup, code)').allTextContents()).toEqual(['r2', 'send']);
    expect((await page.title()) + (await page.locator('body').innerText())).not.toMatch(/[$\\]|~~/);

    expect(await brightnessOf(rate.locator('mi', { hasText: 'm' }), 'color')).toBeGreaterThan(0.6);
    expect(await brightnessOf(rate.locator('mspace[mathbackground]'), 'backgroundColor')).toBeGreaterThan(0.6);
    expect(await brightnessOf(rate.locator('math.long').first(), 'color')).toBeGreaterThan(0.9);

    await page.locator(`a[data-requirement="${prefix}.steps"]`).hover();
    const preview = page.locator('#upheld-preview');
    await preview.waitFor();
    expect(await preview.getByRole('listitem').allInnerTexts()).toEqual(['Open', 'Send']);
    expect(await preview.locator('td').allInnerTexts()).toEqual(['Open', '5 s']);

    await page.goto(`${home}matrix/?q=${prefix}.rate`);
    await eventually(() => page.locator('#upheld-matrix msup').allTextContents()).toEqual(['r2']);
  });

  test('fits a phone and A4, and loses nothing on either', async (context) => {
    const { page } = await open(context, { viewport: PHONE });
    const code = page.locator('td pre');
    const scales = () =>
      page
        .locator('.upheld-prose img')
        .evaluateAll((all) => all.map(({ width, naturalWidth }) => width / naturalWidth));
    await eventually(async () => Math.min(...(await scales()))).toBeGreaterThan(0.7);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    const limits = page.locator('mn:text-is("4096")');
    const areOnScreen = (all) => all.map((one) => one.getBoundingClientRect().right < innerWidth);
    expect(await limits.evaluateAll(areOnScreen)).toEqual([true, true]);
    expect(await linesOf(code)).toBe(1);
    const cells = await requirementOn(page, row)
      .locator('td:visible')
      .evaluateAll((all) =>
        all.map((cell) => `${getComputedStyle(cell, '::before').content} ${cell.innerText.trim()}`),
      );
    expect(cells.slice(-2)).toEqual(['"Typical" 3.3 V', '"Maximum" 3.6 V']);

    await page.setViewportSize(PAPER);
    await page.emulateMedia({ media: 'print' });
    const outside = await page
      .locator('.upheld-prose :is(mn, mi, .tml-eqn, .equation-number, img, td)')
      .evaluateAll((all) =>
        all
          .filter((one) => one.getBoundingClientRect().right > innerWidth || one.getBoundingClientRect().left < 0)
          .map(({ outerHTML }) => outerHTML.slice(0, 60)),
      );
    expect(outside).toEqual([]);
    expect(await limits.first().evaluate((one) => parseFloat(getComputedStyle(one).fontSize))).toBeGreaterThan(13);
    expect(await linesOf(code)).toBe(1);
  });
});

test('AsciiDoc numbers footnotes in reading order, and names what a reference to another file leads to', async (context) => {
  const { page } = await visit(context, demandingSite, 'spec/asciidoc/');
  const notes = await page
    .locator('main sup a')
    .evaluateAll((all) =>
      all.map((link) => [link.innerText.match(/\d/)[0], document.querySelector(link.hash).innerText]),
    );
  expect(notes).toEqual([
    ['1', '1. First'],
    ['2', '2. Second'],
    ['3', '3. Third'],
    ['4', '4. Fourth'],
  ]);
  expect(await page.locator('#footnotes').innerText()).toMatch(/First\s+2\. Second\s+3\. Third\s+4\. Fourth/);
  expect(await page.locator('p:has(a[href$="#sizes"])').innerText()).toBe(
    'See Frame sizes, Board layout, [RFC 9110], The named paragraph and How it is wired.',
  );
});

test('a spec page explains its terms, without a script', async (context) => {
  const { page } = await visit(context, demandingSite, 'spec/markdown/', { viewport: PHONE, javaScriptEnabled: false });
  await page.getByRole('button', { name: 'What do these mean?' }).click();
  expect(await page.getByLabel('What the terms mean').innerText()).toMatch(/Gap\s+Nothing proves.*Gate/s);
});

test('on a long page, reload and Back return to the place that was being read', async (context) => {
  const { page, home } = await visit(context, demandingSite, 'spec/long/#long.20');
  const topOf = (id) => requirementOn(page, id).evaluate((one) => Math.round(one.getBoundingClientRect().top));
  // Reading gives the requirements on the way their real heights, which a new visit does not know.
  await page.evaluate(async () => {
    for (let number = 20; number <= 120; number += 5) {
      document.getElementById(`long.${number}`).scrollIntoView();
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }
  });
  const top = await topOf('long.120');
  const isBack = () => eventually(async () => Math.abs((await topOf('long.120')) - top)).toBeLessThan(5);

  await page.reload();
  await isBack();
  await page.goto(`${home}spec/parts/`);
  await page.goBack();
  await isBack();
  await page.locator('#upheld-outline a[href="#long.100"]').click();
  await page.goBack();
  await isBack();
});
