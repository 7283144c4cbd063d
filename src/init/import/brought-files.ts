import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { packageFiles } from '../../inputs/standards/package-files.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { findFiles } from '../../platform/project-files.ts';

const NAMES_FILES = /\.([cm]?[jt]sx?|json|ya?ml)$/;
/** A quoted path, up to the first `${` of a template, or what a schema in YAML refers to. */
const PATH = /['"`]([\w@.][^'"`\n$#]*)(?=['"`#]|\$\{)|\$ref: +([\w./-]+)/g;
const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.json', '/index.ts', '/index.js'];

/** Whether the folder has a config of Upheld's, and a spec where that says. */
export async function isUpheldProject(home: string): Promise<boolean> {
  const { config, written } = await loadConfig(home);
  return written !== undefined && findFiles(home, config.spec).length > 0;
}

/**
 * What a standard's checks need, by paths from its folder: its config, all that `checks` and `proofs` match, and each file
 * whose path one of those spells out. Nothing is run to find them.
 */
export async function broughtFiles(home: string): Promise<string[]> {
  const { checks, proofs, standards } = (await loadConfig(home)).config;
  const all = new Set(packageFiles(home));
  const below = (folder: string) => [...all].filter((file) => file.startsWith(folder));
  const found = new Set(
    [checks, proofs].flatMap((patterns) => findFiles(home, patterns)).filter((file) => all.has(file)),
  );
  for (const file of found) {
    if (!NAMES_FILES.test(file) || lstatSync(path.join(home, file)).size > 2 ** 20) continue;
    for (const [, quoted, bare = ''] of readFileSync(path.join(home, file), 'utf8').matchAll(PATH)) {
      const written = quoted ?? bare;
      for (const target of [path.posix.join(file, '..', written), path.posix.normalize(written)]) {
        const named = [...ENDINGS.map((ending) => target + ending), target.replace(/\.([cm]?)js$/, '.$1ts')];
        for (const other of named.filter((one) => all.has(one))) found.add(other);
        if (/[^.]\/$/.test(target)) for (const other of below(target)) found.add(other);
      }
    }
  }
  const inner = Object.values(standards).flatMap((one) => (one.package ? [] : below(path.posix.join(one.folder, '/'))));
  return [...(all.has(CONFIG_FILE) ? [CONFIG_FILE] : []), ...found, ...inner];
}
