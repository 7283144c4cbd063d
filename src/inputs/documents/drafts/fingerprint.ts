import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { libFolder, version } from '../../../platform/installation.ts';
import { foldersUp } from '../../../platform/paths.ts';
import { sha256 } from '../../../platform/project-files.ts';

/** The parsers that are installed. The others are compiled in, and so part of the code. */
const PARSER = /^(?:@asciidoctor\/|highlight\.js|js-tokens|smol-toml)/;

function packageFolder(name: string, from: string): string | undefined {
  const places = foldersUp(from).map((folder) => path.join(folder, 'node_modules', name));
  const found = places.find(existsSync);
  return found && realpathSync.native(found);
}

/** The installed version of each parser under a package, which an update changes with no new version of Upheld. */
function parserVersions(folder: string, found = new Map<string, string>()): Map<string, string> {
  const own = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) as {
    version: string;
    dependencies?: object;
  };
  for (const name of Object.keys(own.dependencies ?? {})) {
    const inner = PARSER.test(name) && !found.has(name) && packageFolder(name, folder);
    if (inner) found.set(name, '').set(name, parserVersions(inner, found).get('') ?? '');
  }
  return found.set('', own.version);
}

/** A build from git changes without a new version, so the code counts too. Each chunk is named by its hash. */
const code = () => readdirSync(path.join(libFolder, 'chunks')).sort();

let fingerprint: string | undefined;

/** Of all the software that makes a draft. */
export const readerFingerprint = (): string =>
  (fingerprint ??= sha256(JSON.stringify([version, code(), [...parserVersions(path.dirname(libFolder))]])));
