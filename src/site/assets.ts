import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { libFolder } from '../files/installation.ts';
import { projectPath, readProjectFile, sha256 } from '../files/project-files.ts';
import { Refusal, warning } from '../model/diagnostic.ts';
import type { SiteData } from '../model/site-data.ts';
import type { FileSet } from './file-set.ts';
import { MANIFEST } from './out-folder.ts';
import type { Assets } from './site.ts';

const MAX_ASSET_BYTES = 100 * 2 ** 20;

const builtInFolder = path.join(libFolder, 'site/assets');

export const builtInAsset = (name: string): string => readFileSync(path.join(builtInFolder, name), 'utf8');

/** A file that cannot be read costs the site that file alone. */
function readAsset({ diagnostics }: FileSet, root: string, file: string): Buffer | undefined {
  try {
    return readProjectFile(root, file, MAX_ASSET_BYTES);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const { message, hint } of error.diagnostics) {
      diagnostics.push(warning('site-file-left-out', `${message} The site goes without it.`, hint, { file }));
    }
    return undefined;
  }
}

/** Adds Upheld's script and styles, and the logo and styles that config names. */
export function addTheme(set: FileSet, { root, config }: SiteData): Assets {
  const builtIn = readdirSync(builtInFolder).map((name) => [name, builtInAsset(name)] as const);
  for (const [name, content] of builtIn) set.add(`_upheld/${name}`, () => content);
  const version = sha256(builtIn.join()).slice(0, 8);

  function copy(file: string, target: string): string[] {
    const content = readAsset(set, root, file);
    if (!content) return [];
    set.add(target, () => content);
    return [`${target}?v=${sha256(content).slice(0, 8)}`];
  }
  const [logo] = config.logo
    ? copy(config.logo, `_upheld/logo${path.extname(config.logo).replace(/[^.\w]/g, '')}`)
    : [];
  const custom = config.css.flatMap((file, index) => copy(file, `_upheld/custom-${index + 1}.css`));
  return { styles: [`_upheld/site.css?v=${version}`, ...custom], icon: logo ?? '_upheld/favicon.svg', logo, version };
}

/** Adds the images that documents show, and the public folder. */
export function addProjectFiles(set: FileSet, { root, config, documents }: SiteData): void {
  function copy(file: string, target: string): void {
    const content = readAsset(set, root, file);
    if (content) set.add(target, () => content, file);
  }
  for (const image of new Set(documents.flatMap(({ assets }) => assets))) copy(image, image);
  if (config.public === undefined) return;

  const folder = path.resolve(root, config.public);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    const hint = 'Make the folder, or correct site.public.';
    set.diagnostics.push(warning('site-file-left-out', `The public folder ${config.public} is not there.`, hint));
    return;
  }
  const files = globSync('**', { cwd: folder, dot: true, ignore: ['**/.git/**', '**/.DS_Store'] }).sort();
  // A site that was built into the public folder would otherwise be copied into itself on every build.
  const builtSites = files.filter((file) => file.endsWith(MANIFEST)).map((file) => file.slice(0, -MANIFEST.length));
  for (const file of files.filter((candidate) => !builtSites.some((site) => candidate.startsWith(site)))) {
    copy(projectPath(root, path.join(folder, file)), file);
  }
}
