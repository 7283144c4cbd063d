import { expect, test } from 'vitest';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { backendConfig, checksProject, resultsOf } from '../../tooling/testing/sandboxes.ts';

const browsing = (body) => [{ needs: ['browser'] }, body];

test('page() serves a folder, and leaves a screenshot unless that could show a secret', async (context) => {
  requireProgram(context, 'chromium');
  const token = "(await t.evidence.json('a.json')).token";
  const open = "const page = await t.page('site'); t.expect(1).toBe(1);";
  const checks = {
    follows: browsing(`${open} await page.click('a'); t.expect(await page.textContent('h1')).toBe('Café');`),
    absent: browsing('await t.page(t.scratch);'),
    file: browsing("await t.page('site/index.html');"),
    undeclared: [{}, open],
    field: browsing(`${open} await page.fill('input', ${token});`),
    frame: browsing(`${open} await page.frames()[1].evaluate((text) => document.write(text), ${token});`),
    fetched: browsing(`${open} await page.goto('data.json');`),
  };
  const results = await resultsOf(
    checksProject({ redact: ['token'], sandbox: backendConfig(context, 'bubblewrap') }, checks, {
      'site/index.html': '<a href="more">More</a><input><iframe srcdoc="a"></iframe>',
      'site/more/index.html': '<h1>Café</h1>',
      'site/data.json': { token: 'served-secret' },
      'a.json': { token: 'read-secret' },
    }),
  );
  expect(results).toMatchObject({
    // Base64 of the bytes that start a JPEG.
    follows: {
      outcome: 'pass',
      receipts: [{ kind: 'page', path: 'site', screenshot: expect.stringMatching(/^\/9j\//) }],
    },
    absent: { outcome: 'missing', missing: ['<scratch>/index.html'] },
    file: { outcome: 'error', error: { message: expect.stringContaining('is a file') } },
    undeclared: { outcome: 'error', error: { message: expect.stringContaining("needs: ['browser']") } },
  });
  for (const name of ['field', 'frame', 'fetched']) {
    expect([results[name].outcome, results[name].receipts.at(-1)], name).toEqual([
      'pass',
      { kind: 'page', path: 'site' },
    ]);
  }
});

test('checks share a Chromium but no state, and assertions on a page wait', async (context) => {
  requireProgram(context, 'chromium');
  const open = "const page = await t.page('site'); const at = (what) => page.locator(what);";
  const chromiums = `(await import('node:fs')).readdirSync(t.scratch + '/..').filter((name) => /dev_profile/.test(name))`;
  const clipboard = "await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);";
  const checks = {
    leaves: browsing(`${open} ${clipboard} t.note('browser', ${chromiums});
      await page.evaluate(() => { localStorage.a = document.cookie = 'a=1'; return navigator.clipboard.writeText('a'); });
      t.expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('a');`),
    finds: browsing(`${open} ${clipboard} t.note('browser', ${chromiums});
      t.expect(await page.evaluate(async () => [localStorage.length, document.cookie, await navigator.clipboard.readText()]))
        .toEqual([0, '', '']);
      await page.context().browser().newContext();`),
    waits: browsing(`${open} t.note('browser', ${chromiums});
      t.expect(page.context().browser().contexts()).toHaveLength(1);
      const waiting = t.expect(at('h1'), 'heading').toHaveText('Done');
      await page.click('button');
      await waiting;
      await t.expect(at('h1')).toContainText(/one$/);
      await t.expect(at('li')).toHaveCount(2);
      await t.expect(at('li')).toHaveText(['a', 'b']);
      await t.expect(at('p')).not.toBeVisible();
      await t.expect(at('p')).toBeAttached({ attached: false });
      await t.expect(at('input')).toBeChecked();
      await t.expect(at('input')).toHaveAttribute('type');
      await t.expect(at('input')).toHaveAttribute('type', 'checkbox');
      await t.expect(at('button')).toHaveAccessibleName('go', { ignoreCase: true });
      await t.expect(at('h1')).toHaveCSS('display', 'block');
      await t.expect(page).toHaveTitle('Shop');
      await t.expect(page).toHaveURL('/');`),
    fails: browsing(`${open} const soon = { timeout: 300 };
      await t.expect.soft(at('h1')).toHaveText('Done', soon);
      await t.expect.soft(at('h2')).not.toHaveText('Done', soon);
      await t.expect.soft(at('li')).toBeVisible(soon);
      await t.expect.soft(at('h1')).not.toBeVisible(soon);`),
    unawaited: browsing(`${open} t.expect(at('h1')).toBeVisible();`),
    truthy: browsing(`${open} t.expect(at('h2')).toBeTruthy();`),
  };
  const { json } = checksProject({ sandbox: backendConfig(context, 'bubblewrap') }, checks, {
    'site/index.html': `<title>Shop</title><h1>Busy</h1><ul><li>a<li>b</ul><input type="checkbox" checked>
      <button onclick="document.querySelector('h1').textContent = 'Done'">Go</button>`,
  });
  const { requirements } = (await json('check', '--workers', '1')).report;
  const results = Object.fromEntries(requirements.flatMap(({ checks }) => checks).map((one) => [one.name, one]));
  expect(results).toMatchObject({
    leaves: { outcome: 'pass' },
    finds: { outcome: 'pass' },
    waits: { outcome: 'pass' },
    fails: { outcome: 'fail', assertions: Array(4).fill({ passed: false, line: expect.any(Number) }) },
    unawaited: { outcome: 'error', error: { message: expect.stringContaining('did not await') } },
    truthy: { outcome: 'error', error: { message: expect.stringContaining('was given a locator') } },
  });
  expect(results.fails.assertions[0]).toMatchObject({ expected: '"Done"', actual: '"Busy"' });
  const [first, second, third] = ['leaves', 'finds', 'waits'].map((name) => results[name].notes[0].value);
  expect([first.includes('profile'), second === first, third === first]).toEqual([true, true, false]);
});
