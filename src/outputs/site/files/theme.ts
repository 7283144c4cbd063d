import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { lookup } from 'mrmime';
import type { SiteData } from '../../../model/site-data.ts';
import { libFolder } from '../../../platform/installation.ts';
import { sha256 } from '../../../platform/project-files.ts';
import type { Assets } from '../site.ts';
import { readAsset } from './assets.ts';
import { styleWithItsFiles } from './custom-style.ts';
import type { Content, FileSet } from './file-set.ts';

const builtInFolder = path.join(libFolder, 'site/assets');

const builtInAsset = (name: string): string => readFileSync(path.join(builtInFolder, name), 'utf8');

/** Adds Upheld's script and styles, and the logos and styles that config names. */
export function addTheme(set: FileSet, data: SiteData): Assets {
  const { root, config } = data;
  const builtIn = readdirSync(builtInFolder).map((name) => [name, builtInAsset(name)] as const);
  for (const [name, content] of builtIn) set.add(`_upheld/${name}`, () => content);
  const version = sha256(builtIn.join()).slice(0, 8);

  function add(target: string, content: Content | undefined): string | undefined {
    if (content === undefined) return undefined;
    set.add(target, () => content);
    return `${target}?v=${sha256(content).slice(0, 8)}`;
  }
  const addLogo = (name: string, file?: string) =>
    file && add(`_upheld/${name}${path.extname(file).replace(/[^.\w]/g, '')}`, readAsset(set, root, file));
  const [logo, logoDark] = [addLogo('logo', config.logo), addLogo('logo-dark', config.logoDark)];
  const custom = config.css.flatMap(
    (file, index) => add(`_upheld/custom-${index + 1}.css`, styleWithItsFiles(set, data, file)) ?? [],
  );
  const styles = [`_upheld/site.css?v=${version}`, ...custom];
  return { styles, icon: logo ?? '_upheld/favicon.svg', logoDark, version };
}

/** What the 404 page carries in itself. */
export async function inlineTheme({ files }: FileSet, { icon, logoDark }: Assets) {
  async function dataUrl(address: string | undefined) {
    const file = address?.split('?')[0] ?? '';
    const content = await files.get(file)?.();
    return content && `data:${lookup(file)};base64,${Buffer.from(content).toString('base64')}`;
  }
  const logos = await Promise.all([icon, logoDark].map(dataUrl));
  return { style: builtInAsset('site.css'), script: builtInAsset('not-found.js'), logos };
}
