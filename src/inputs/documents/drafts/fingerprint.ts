import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../../../model/memoize.ts';
import { libFolder, version } from '../../../platform/installation.ts';
import { foldersUp } from '../../../platform/paths.ts';
import { sha256 } from '../../../platform/project-files.ts';

/** The parsers that are installed. The others are compiled in, and so part of the code. */
const PARSERS = ['@asciidoctor/core', 'highlight.js', 'js-tokens', 'smol-toml'];

/** An update changes it with no new version of Upheld. */
function installedVersion(name: string): string | undefined {
  const places = foldersUp(libFolder).map((folder) => path.join(folder, 'node_modules', name, 'package.json'));
  const manifest = places.find(existsSync);
  return manifest && (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
}

/** A build from git changes without a new version, so the code counts too. Each chunk is named by its hash. */
const code = () => readdirSync(path.join(libFolder, 'chunks')).sort();

/** Of all the software that makes a draft. */
export const readerFingerprint = memoize(() =>
  sha256(JSON.stringify([version, code(), PARSERS.map(installedVersion)])),
);
