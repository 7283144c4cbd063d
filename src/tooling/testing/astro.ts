import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { project } from './project.ts';
import { passingProject } from './specs.ts';

export const configOf = (options, more = '') => `import upheld from 'upheld/astro';
export default { ${more} devToolbar: { enabled: false }, integrations: [upheld(${JSON.stringify(options)})] };`;

/** Astro cannot compile the styles of a component that is linked from far away, so Starlight is copied. */
function install(folder) {
  const namesIn = (scope) => readdirSync(`node_modules/${scope}`).map((name) => scope + name);
  mkdirSync(path.join(folder, '@astrojs'), { recursive: true });
  symlinkSync(path.resolve('.'), path.join(folder, 'upheld'));
  for (const name of [...namesIn(''), ...namesIn('@astrojs/')].filter((one) => !/^(\.|@astrojs$)/.test(one))) {
    const [from, to] = [path.resolve('node_modules', name), path.join(folder, name)];
    if (name === '@astrojs/starlight') cpSync(from, to, { recursive: true });
    else symlinkSync(from, to);
  }
}

/** An Astro project with a page of its own, and Upheld under a prefix. */
export function astroProject(more) {
  const made = project({
    ...passingProject('a'),
    'package.json': { type: 'module', dependencies: { upheld: '*' } },
    'astro.config.mjs': configOf({ prefix: '/status/', ci: true }, more),
    'src/pages/index.astro': '<h1>Their own page</h1>',
  });
  install(path.join(made.root, 'node_modules'));

  function astro(...args) {
    const env = { PATH: made.env.PATH, XDG_CACHE_HOME: made.env.XDG_CACHE_HOME, ASTRO_TELEMETRY_DISABLED: '1' };
    const child = spawn(process.execPath, [path.resolve('node_modules/.bin/astro'), ...args], { cwd: made.root, env });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const ended = once(child, 'close').then(([exitCode]) => [exitCode, stripVTControlCharacters(output)]);
    onTestFinished(() => (child.kill(), ended));
    return { ended, output: () => stripVTControlCharacters(output) };
  }

  async function dev() {
    const { output } = astro('dev', '--host', '127.0.0.1', '--port', '0');
    const address = () => /http:\/\/127\.0\.0\.1:\d+\S*/.exec(output())?.[0];
    await expect.poll(address, { timeout: 90_000 }).toBeDefined();
    return { address: address(), output };
  }
  return { ...made, dev, build: () => astro('build').ended };
}
