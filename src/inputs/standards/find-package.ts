import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { type Place, problem, Refusal } from '../../model/diagnostic.ts';
import { didYouMean, nearest } from '../../model/nearest.ts';
import { BUILT_IN } from '../../model/standard.ts';
import { libFolder } from '../../platform/installation.ts';
import { foldersUp } from '../../platform/paths.ts';

const PACKAGE_NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;

const builtInFolder = path.join(libFolder, 'standards');

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

export const builtInStandards = (): string[] => namesIn(builtInFolder).map((name) => BUILT_IN + name);

function findBuiltIn(name: string, at: Place): string {
  const known = builtInStandards();
  if (known.includes(name)) return path.join(builtInFolder, name.slice(BUILT_IN.length));
  const hint = didYouMean(name, known, `The built-in standards are ${known.join(', ')}.`);
  throw new Refusal(problem('unknown-standard', `There is no built-in standard "${name}".`, hint, at));
}

const installedIn = (modules: string) =>
  namesIn(modules).flatMap((name) =>
    name.startsWith('@') ? namesIn(path.join(modules, name)).map((inner) => `${name}/${inner}`) : name,
  );

/** The folder of a package, as Node would find it from `from`. It may be a link. Nothing of the package is loaded. */
export function findPackage(name: string, from: string, at: Place): string {
  if (name.startsWith(BUILT_IN)) return findBuiltIn(name, at);
  if (!PACKAGE_NAME.test(name)) {
    const hint = 'Give its name alone, with no version. For a path, use `folder` with `checks: true`.';
    throw new Refusal(problem('config', `"${name}" is not the name of a package.`, hint, at));
  }
  const searched = foldersUp(realpathSync(from)).map((folder) => path.join(folder, 'node_modules'));
  const found = searched.map((modules) => path.join(modules, name)).find((home) => existsSync(`${home}/package.json`));
  if (found) return found;
  const isPlugAndPlay = searched.some((modules) => existsSync(path.join(modules, '../.pnp.cjs')));
  const install = isPlugAndPlay
    ? 'Set `nodeLinker: node-modules` in .yarnrc.yml, and install it again.'
    : `Install it, as with \`npm install --save-dev ${name}\`.`;
  // A built-in standard is also found by its name without the prefix.
  const others = [...namesIn(builtInFolder), ...builtInStandards(), ...searched.flatMap(installedIn)];
  const near = nearest(name, others);
  const meant = near && builtInStandards().includes(BUILT_IN + near) ? BUILT_IN + near : near;
  const hint = meant && meant !== name ? `Did you mean "${meant}"? If not, install it.` : install;
  const message = `The package ${name} is not installed.`;
  throw new Refusal(problem('package-absent', message, hint, at));
}
