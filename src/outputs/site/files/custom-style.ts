import path from 'node:path';
import { unescape } from 'node:querystring';
import { warning } from '../../../model/diagnostic.ts';
import type { SiteData } from '../../../model/site-data.ts';
import { hasEntry, sha256 } from '../../../platform/project-files.ts';
import { readAsset } from './assets.ts';
import type { FileSet } from './file-set.ts';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Comments and other strings are matched too, so that nothing in them is taken for an address. */
const TOKEN = new RegExp(
  [
    String.raw`/\*[^]*?\*/`,
    String.raw`(?<lead>@import\s*(?:url\(\s*)?|url\(\s*|image-set\(\s*|(?<=\d(?:x|dppx|dpi)),\s*)(?<written>${STRING}|(?<=\(\s*)(?:[^"'()\s\\]|\\.)+(?=\s*\)))`,
    STRING,
  ].join('|'),
  'gi',
);

/**
 * A team's stylesheet, for the folder `_upheld`. The fonts, images and stylesheets that it names are added beside it,
 * under names that change with their content.
 */
export function styleWithItsFiles(set: FileSet, data: SiteData, file: string, importers: string[] = []) {
  const { root, config } = data;
  const inPublic = (address: string) => path.posix.join(config.public ?? '.', address);

  function addressFor(target: string, isImport: boolean): string | undefined {
    const isRooted = target.startsWith('/');
    const source = isRooted ? inPublic(target) : path.posix.join(path.posix.dirname(file), target);
    if (!hasEntry(root, source)) {
      // The host may serve the one, and the public folder the other.
      if (isRooted || (config.public && hasEntry(root, inPublic(`_upheld/${target}`)))) return undefined;
      const hint = 'Name a file of the project, relative to the stylesheet.';
      set.diagnostics.push(
        warning('site-file-left-out', `${file} names ${target}, which is not there.`, hint, { file }),
      );
      return undefined;
    }
    const chain = [...importers, path.posix.normalize(file)];
    if (chain.includes(source)) return 'data:text/css,';
    const content = isImport ? styleWithItsFiles(set, data, source, chain) : readAsset(set, root, source);
    if (content === undefined) return undefined;
    const name = `custom-${sha256(content).slice(0, 12)}${isImport ? '.css' : path.extname(source).replace(/[^.\w]/g, '')}`;
    set.add(`_upheld/${name}`, () => content);
    return name;
  }

  const bytes = readAsset(set, root, file);
  // Read byte for byte, so that any encoding which a browser takes comes through.
  const style = bytes?.toString('latin1').replace(TOKEN, (token, lead: string | undefined, written: string) => {
    if (lead === undefined) return token;
    const address = Buffer.from(written, 'latin1')
      .toString()
      .replace(/^["']|["']$|\\(?=\W)/g, '');
    if (/^([a-z][\w+.-]*:|\/\/|#|$)/i.test(address)) return token;
    const added = addressFor(unescape(address.replace(/[?#].*/, '')), lead.startsWith('@'));
    return added ? `${lead}"${added}${/#[\w-]*$/.exec(address)?.[0] ?? ''}"` : token;
  });
  return style === undefined ? undefined : Buffer.from(style, 'latin1');
}
