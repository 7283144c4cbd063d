import { expect, test } from 'vitest';
import { requireProgram } from '../testing/machine.ts';
import { backendConfig, checksProject, resultsOf } from '../testing/sandboxes.ts';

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
