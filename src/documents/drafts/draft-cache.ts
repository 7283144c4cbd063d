import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { userCacheFolder, version } from '../../files/installation.ts';
import { sha256 } from '../../files/project-files.ts';
import type { Draft } from '../draft.ts';

const HASH_LENGTH = 64;

/** One project's place in the cache, and all that its drafts depend on besides their files. */
export interface DraftCache {
  folder: string;
  key: string;
}

let codeFingerprint: string | undefined;

/** A build from git changes without a new version, so the code itself is part of the key. */
function fingerprintCode(): string {
  const folder = fileURLToPath(new URL('..', import.meta.url));
  const modules = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.d|\.test)\.[jt]s$/.test(name),
  );
  return sha256(Buffer.concat(modules.sort().map((name) => readFileSync(path.join(folder, name)))));
}

export const draftCache = (root: string, conventions: string[]): DraftCache => ({
  folder: path.join(userCacheFolder, 'documents', sha256(root).slice(0, 16)),
  key: JSON.stringify([version, (codeFingerprint ??= fingerprintCode()), conventions]),
});

/** One entry a file, so that the cache does not grow with every edit. */
const entryOf = ({ folder }: DraftCache, file: string) => path.join(folder, sha256(file).slice(0, 32));

/** The caller still has to compare the draft's sources with the files. */
export function readDraft(cache: DraftCache, file: string): Draft | undefined {
  try {
    const entry = readFileSync(entryOf(cache, file), 'utf8');
    const json = entry.slice(HASH_LENGTH);
    return entry.startsWith(sha256(cache.key + file + json)) ? (JSON.parse(json) as Draft) : undefined;
  } catch {
    return undefined;
  }
}

/** The checksum turns a damaged entry, or one that two runs wrote at once, into a miss. */
export function writeDraft(cache: DraftCache, file: string, json: string): void {
  try {
    mkdirSync(cache.folder, { recursive: true, mode: 0o700 });
    writeFileSync(entryOf(cache, file), sha256(cache.key + file + json) + json);
  } catch {
    // Without a writable cache, the next run is only slower.
  }
}
