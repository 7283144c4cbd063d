import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, openBrowser, requirementOn } from '../testing/browser.ts';
import { project } from '../testing/project.ts';
import { checkFile, passingProject } from '../testing/specs.ts';
import upheld from './index.ts';

const configOf = (options, more = '') => `import upheld from 'upheld/astro';
export default { ${more} devToolbar: { enabled: false }, integrations: [upheld(${JSON.stringify(options)})] };`;

/** An Astro project with a page of its own, and Upheld under a prefix. */
function astroProject(more) {
  const made = project({
    ...passingProject('a'),
    'package.json': { type: 'module' },
    'astro.config.mjs': configOf({ prefix: '/status/', ci: true }, more),
    'src/pages/index.astro': '<h1>Their own page</h1>',
  });
  mkdirSync(path.join(made.root, 'node_modules'));
  symlinkSync(path.resolve('.'), path.join(made.root, 'node_modules/upheld'));
  symlinkSync(path.resolve('node_modules/astro'), path.join(made.root, 'node_modules/astro'));

  function astro(...args) {
    const env = { PATH: made.env.PATH, XDG_CACHE_HOME: made.env.XDG_CACHE_HOME, ASTRO_TELEMETRY_DISABLED: '1' };
    const child = spawn(process.execPath, [path.resolve('node_modules/.bin/astro'), ...args], { cwd: made.root, env });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const ended = once(child, 'close').then(([exitCode]) => [exitCode, stripVTControlCharacters(output)]);
    onTestFinished(() => (child.kill(), ended));
    return { ended, output: () => stripVTControlCharacters(output) };
  }
  return { ...made, astro, build: () => astro('build').ended };
}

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

test('astro dev serves the site under its base, and updates an open page', async (context) => {
  const page = await openBrowser(context);
  const { astro, write } = astroProject("base: '/book', trailingSlash: 'always',");
  const { output } = astro('dev', '--host', '127.0.0.1', '--port', '0');
  const address = () => /http:\/\/127\.0\.0\.1:\d+\/book\//.exec(output())?.[0];
  await eventually(address).toBeDefined();
  await page.goto(`${address()}status/spec/main/`);
  const status = () => requirementOn(page, 'a').getAttribute('data-status');
  expect(await status()).toBe('pass');
  write({ 'state.json': { a: false } });
  await eventually(status).toBe('gap');
  expect(await (await fetch(address())).text()).toContain('Their own page');
});

test.for([
  [{ frozn: true }, 'no option "frozn"'],
  [{ unsandboxed: true }, 'no option "unsandboxed"'],
  [{ sandbox: 'unsandboxed' }, 'Unknown sandbox'],
  [{ frozen: 'yes' }, 'not a boolean'],
  [{ prefix: '../out' }, 'no folder within the site'],
])('the options %j are refused', ([options, message]) => {
  expect(() => upheld(options)).toThrow(message);
});
