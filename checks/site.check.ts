import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { check, type CheckContext, type CheckOptions } from 'upheld';
import { fixture } from './fixture.ts';

const exec: CheckOptions = { needs: ['exec'], timeout: 90_000 };
const browser: CheckOptions = { ...exec, needs: ['exec', 'browser'] };

const checkNamed = (name: string) => `import { check } from 'upheld';
check('pump.on', ${JSON.stringify(name)}, async (t) => { t.expect((await t.evidence.json('state.json')).on).toBe(true); });`;

const PUMP = {
  'spec/pump.md': '# Pump\n\n:::requirement[Power]{id="pump.on" was="pump.old"}\nThe pump MUST be on.\n:::\n',
  'spec/valve.md': '# Valve\n\nr[valve.shut]\nThe valve MUST shut before [the pump](#pump.on) stops.\n',
  'checks/pump.check.ts': checkNamed('is on'),
  'state.json': { on: true },
};
const OFF = { 'state.json': { on: false } };
const DUPLICATE = { 'spec/again.md': 'r[pump.on]\nIt MUST be on.\n' };

const statusIn = (html: string) => /id="pump\.on"[^>]* data-status="(\w+)"/.exec(html)?.[1];

async function openSite(t: CheckContext, files = {}) {
  const { root, upheld } = fixture(t, { ...PUMP, ...files });
  await upheld('build');
  return t.page(path.join(root, 'dist'));
}

check('site.statuses', 'a pass, a failure and an invalid run each show as such', exec, async (t) => {
  const { upheld, write, read } = fixture(t, PUMP);
  const build = async () => [(await upheld('build')).exitCode, statusIn(read('dist/spec/pump/index.html'))];
  const badgeOn = (name: string) => /upheld-badge[^>]*>([^<]*)/.exec(read(`dist/spec/${name}/index.html`))?.[1];
  t.expect(await build(), 'sound evidence').toEqual([0, 'pass']);
  write(OFF);
  t.expect(await build(), 'spoilt evidence').toEqual([1, 'gap']);
  t.expect([badgeOn('pump'), badgeOn('valve')], 'failed and unchecked').toEqual(['gap: failing', 'gap']);
  write({ ...PUMP, ...DUPLICATE });
  t.expect(await build(), 'a duplicate ID').toEqual([2, undefined]);
});

check('site.out', 'a foreign folder is refused, and a foreign file kept', exec, async (t) => {
  const { root, upheld, write, read } = fixture(t, { ...PUMP, 'notes/index.html': 'mine' });
  t.expect((await upheld('build', '--out', 'notes')).exitCode, 'exit code').toBe(2);
  t.expect(read('notes/index.html'), 'the foreign page').toBe('mine');
  const hasValve = () => existsSync(path.join(root, 'dist/spec/valve'));
  await upheld('build');
  t.expect(hasValve(), 'the page at first').toBe(true);
  write({ 'spec/valve.md': null, 'dist/CNAME': 'mine' });
  await upheld('build');
  t.expect(hasValve(), 'the page once its spec is gone').toBe(false);
  t.expect(read('dist/CNAME'), 'the added file').toBe('mine');
});

check('site.live', 'the served page follows the files', { ...exec, needs: ['exec', 'loopback'] }, async (t) => {
  const { root, write } = fixture(t, PUMP);
  const args = [path.resolve('lib/cli/main.js'), 'dev', '--port', '0', '--json'];
  const env = { ...process.env, XDG_CACHE_HOME: path.join(t.scratch, 'cache') };
  const server = spawn(process.execPath, args, { cwd: root, env });
  try {
    const printed = String(await once(server.stdout, 'data'));
    const { url } = JSON.parse(printed) as { url?: string };
    if (!url) throw new Error(`upheld dev did not start: ${printed}`);
    const page = async () => (await fetch(`${url}spec/pump/`)).text();
    const pageAfter = async (changes: Parameters<typeof write>[0], isThere: (html: string) => boolean) => {
      write(changes);
      for (let tries = 0; tries < 200 && !isThere(await page()); tries++) await sleep(100);
      return page();
    };
    t.expect(statusIn(await page()), 'at first').toBe('pass');
    t.expect(statusIn(await pageAfter(OFF, (html) => statusIn(html) === 'gap')), 'once spoilt').toBe('gap');
    const faulty = await pageAfter(DUPLICATE, (html) => !statusIn(html));
    t.expect(faulty.includes('duplicate-id'), 'the error is on the page').toBe(true);
    t.expect(statusIn(await pageAfter({ 'spec/again.md': null }, (html) => !!statusIn(html))), 'mended').toBe('gap');
  } finally {
    server.kill();
  }
});

check('site.astro', 'a failing gate fails astro build, with the site written', exec, async (t) => {
  const { root, read } = fixture(t, {
    ...PUMP,
    ...OFF,
    'src/pages/index.astro': '<h1>Home</h1>',
    'astro.config.mjs': `import upheld from 'upheld/astro';
      export default { integrations: [upheld({ prefix: 'status' })] };`,
  });
  mkdirSync(path.join(root, 'node_modules'));
  symlinkSync(path.resolve('.'), path.join(root, 'node_modules/upheld'));
  symlinkSync(path.resolve('node_modules/astro'), path.join(root, 'node_modules/astro'));
  const env = { XDG_CACHE_HOME: path.join(t.scratch, 'cache'), ASTRO_TELEMETRY_DISABLED: '1' };
  // The project's own Node, since Astro needs a newer one than Upheld does.
  const [node, astro] = [path.resolve('node_modules/.bin/node'), path.resolve('node_modules/.bin/astro')];
  const { exitCode, stderr } = await t.run(node, [astro, 'build'], { cwd: root, env });
  t.expect([exitCode, stderr.includes('The gate fails')], 'exit code and cause').toEqual([1, true]);
  t.expect(statusIn(read('dist/status/spec/pump/index.html')), 'status').toBe('gap');
  t.expect(read('dist/index.html'), "the project's page").toBe('<!DOCTYPE html><h1>Home</h1>');
});

check('site.citations', 'each kind of old link arrives', browser, async (t) => {
  const page = await openSite(t);
  const notices = {
    'r/pump.on/': [],
    'r/pump.old/': ['This requirement was renamed.'],
    'spec/valve/#pump.on': ['This requirement has moved.'],
    'r/pump.on/?h=000000000000': ['The text under this ID has changed since this was cited.'],
  };
  await t.each('link', Object.entries(notices), { name: ([link]) => link }, async ([link, expected]) => {
    await page.goto(link);
    await page.waitForURL(/spec\/pump\//);
    t.expect(await page.locator(':target').getAttribute('id'), 'target').toBe('pump.on');
    t.expect(await page.locator('.upheld-notice strong').allTextContents(), 'notices').toEqual(expected);
  });
});

check('site.cited-text', 'a renumbered and a removed row are both found', browser, async (t) => {
  const rows = (...texts: string[]) => texts.map((text, index) => `r[row.${index + 1}]\n${text}\n`).join('\n');
  const [stop, logIn] = ['The pump MUST stop.', 'It MUST log in with the password tulip77.'];
  const { root, upheld, write, commit } = fixture(t, { 'spec/rows.md': rows(stop, 'It MUST hum.', logIn) });
  await upheld('accept');
  await commit();
  const cited = (await upheld('cite', 'row.1', 'row.3')).stdout;
  const [renumbered = '', removed = ''] = cited.match(/r\/row\.\d\/\?h=\w+/g) ?? [];
  write({ 'spec/rows.md': rows('A panel MUST show each fault.', stop) });
  await upheld('build');
  const page = await t.page(path.join(root, 'dist'));

  await page.goto(renumbered);
  await page.waitForURL(/#row\.2$/);
  await page.getByText('now names another').waitFor();
  t.expect(await page.locator(':target').innerText(), 'the renumbered row').toContain('The cited text is now row.2.');
  await page.goto(removed);
  const words = await page.locator('.upheld-earlier').innerText();
  t.expect(words, 'the removed row').toContain('It MUST log in with the password [redacted].');
});

check('site.whole', 'a formula, its number and a title fit a phone', browser, async (t) => {
  const sum = Array.from({ length: 20 }, (_, index) => `x_{${index}}`).join(' + ');
  const formula = `$$\n${sum} \\le 4096 \\label{sum}\n$$`;
  const page = await openSite(t, {
    'spec/limits.md': `# Limits\n\nSee $\\eqref{sum}$.\n\n${formula}\n\n~~~yaml title="pump.yaml"\non: true\n~~~\n`,
  });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('spec/limits/');
  const end = await page.locator('mn:text-is("4096")').boundingBox();
  t.expect(end && end.x + end.width, "the right edge of the formula's end").toBeLessThan(360);
  t.expect(await page.locator('.equation-number').innerText(), 'its number').toBe('(1)');
  t.expect(await page.locator('.upheld-prose p').first().innerText(), 'the reference').toBe('See (1).');
  t.expect(await page.locator('figcaption').innerText(), 'the title of the code').toBe('pump.yaml');
});

check('site.finding', 'a filter outlasts a reload, and an ID comes first', browser, async (t) => {
  const page = await openSite(t);
  await page.goto('matrix/');
  await page.getByRole('button', { name: '1 gap' }).click();
  await page.reload();
  await page.getByText('1 of 2 requirements').waitFor();
  t.expect(await page.locator('tbody .upheld-id').allTextContents(), 'rows').toEqual(['valve.shut']);
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('pump.on');
  t.expect(await page.locator('#upheld-results > a').first().innerText(), 'first result').toMatch(/pump\.on\s+pass/);
});

check('site.accessible', 'axe finds nothing, and the pages fit a phone', browser, async (t) => {
  const axe = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
  const audit = `axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] })
    .then(({ violations }) => violations.map(({ id }) => id))`;
  const page = await openSite(t, OFF);
  await page.setViewportSize({ width: 390, height: 844 });
  await t.each('page', ['./', 'matrix/', 'source/checks/pump.check.ts/', 'spec/pump/'], async (address) => {
    await page.goto(address);
    await page.evaluate(`for (const each of document.querySelectorAll('details')) each.open = true; ${axe}`);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      t.expect(await page.evaluate(audit), `violations in ${colorScheme}`).toEqual([]);
    }
    t.expect(await page.evaluate('document.documentElement.scrollWidth'), 'width').toBe(390);
  });
});

check('site.inert', 'planted script does not run, and a remote image is not fetched', browser, async (t) => {
  const script = '"><script>window.ran = true</script><img src="x" onerror="window.ran = true">';
  const page = await openSite(t, {
    'spec/pump.md': `${PUMP['spec/pump.md']}\n${script}\n\n![Plan](https://example.invalid/plan.png)\n`,
    'checks/pump.check.ts': checkNamed(script),
    'state.json': { on: script },
  });
  const hosts = new Set<string>();
  page.on('request', (request) => hosts.add(new URL(request.url()).hostname));
  await t.each('page', ['./', 'matrix/', 'source/checks/pump.check.ts/', 'spec/pump/'], async (address) => {
    await page.goto(address);
    const shown = (await page.locator('main').textContent())?.includes('<script>window.ran');
    t.expect({ shown, ran: await page.evaluate('!!window.ran') }, 'the script').toEqual({ shown: true, ran: false });
  });
  t.expect([...hosts], 'hosts asked').toEqual(['127.0.0.1']);
});

check('site.disk', 'a link leads on from the disk, and print unfolds the evidence', browser, async (t) => {
  const { root, upheld } = fixture(t, PUMP);
  await upheld('build');
  const page = await t.page(path.join(root, 'dist'));
  await page.goto(pathToFileURL(path.join(root, 'dist/spec/valve/index.html')).href);
  await page.getByRole('link', { name: 'the pump' }).click();
  await page.waitForURL(/spec\/pump\//);
  t.expect(await page.locator(':target').getAttribute('id'), 'the requirement reached').toBe('pump.on');
  const showsReceipt = async () => (await page.locator('main').innerText()).includes('state.json');
  t.expect(await showsReceipt(), 'on screen').toBe(false);
  await page.emulateMedia({ media: 'print' });
  t.expect(await showsReceipt(), 'in print').toBe(true);
});
