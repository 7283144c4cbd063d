// Without a usable cache a run is only slower, so every failure here is passed over.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { userCacheFolder } from '../../../platform/installation.ts';
import { sha256 } from '../../../platform/project-files.ts';
import type { DraftReading } from '../collections.ts';
import type { Draft } from '../draft.ts';
import { readerFingerprint } from './fingerprint.ts';

const HASH_LENGTH = 64;
export const MOST_PROJECTS = 32;
/** Entries for files that are gone, as on another branch, which a project may keep. */
const SPARE_ENTRIES = 500;

/** A file has one entry for each, so that the cache does not grow with every edit or commit. */
const SIDES = ['work', 'at', 'base'] as const;
export type CacheSide = (typeof SIDES)[number];

export interface CachePlace {
  folder: string;
  side: CacheSide;
}

/** One project's place in the cache, and all that its drafts depend on besides their files. */
export interface DraftCache extends CachePlace {
  key: string;
}

export const cachePlace = (
  checkout: string,
  side: CacheSide,
  all = path.join(userCacheFolder, 'documents'),
): CachePlace => ({
  folder: path.join(all, sha256(checkout).slice(0, 16)),
  side,
});

export const draftCache = (place: CachePlace, reading: DraftReading): DraftCache => ({
  ...place,
  key: sha256(JSON.stringify([readerFingerprint(), reading])),
});

const nameOf = (file: string) => sha256(file).slice(0, 32);

/** Whether its files are as they were. A draft that failed names no sources, and is never reused. */
export const isOfSources = ({ file, sources }: Draft, read: (file: string) => { fingerprint: string }): boolean =>
  file in sources && Object.entries(sources).every(([source, fingerprint]) => read(source).fingerprint === fingerprint);

/** Gives the entry of any side that `isCurrent` accepts. */
export function draftReader({ folder, side, key }: DraftCache) {
  let entries: Set<string> | undefined;
  const sides = [...new Set([side, ...SIDES])];
  return (file: string, isCurrent: (draft: Draft) => boolean): Draft | undefined => {
    entries ??= new Set(attempt(() => readdirSync(folder)));
    const name = nameOf(file);
    for (const one of sides) {
      const entry =
        entries.has(`${name}.${one}`) && attempt(() => readFileSync(path.join(folder, `${name}.${one}`), 'utf8'));
      if (!entry) continue;
      const json = entry.slice(HASH_LENGTH);
      const draft = entry.startsWith(sha256(key + file + json)) && (JSON.parse(json) as Draft);
      if (draft && isCurrent(draft)) return draft;
    }
    return undefined;
  };
}

/** The checksum turns a damaged entry, or one that two runs wrote at once, into a miss. */
export function writeDraft({ folder, side, key }: DraftCache, file: string, json: string): void {
  attempt(() => writeFileSync(path.join(folder, `${nameOf(file)}.${side}`), sha256(key + file + json) + json));
}

/** Makes a project's folder, in place of the one that was used longest ago, or drops what it no longer needs. */
export function makeRoom({ folder }: CachePlace, files: string[]): void {
  const remove = (target: string) => rmSync(target, { recursive: true, force: true });
  attempt(() => {
    if (existsSync(folder)) {
      utimesSync(folder, new Date(), new Date());
      const entries = readdirSync(folder);
      if (entries.length <= files.length * SIDES.length + SPARE_ENTRIES) return;
      const needed = new Set(files.map(nameOf));
      for (const entry of entries) if (!needed.has(path.parse(entry).name)) remove(path.join(folder, entry));
      return;
    }
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const others = readdirSync(path.dirname(folder))
      .map((name) => path.join(path.dirname(folder), name))
      .filter((other) => other !== folder)
      .map((other) => ({ other, used: statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
    for (const { other } of others.sort((one, two) => two.used - one.used).slice(MOST_PROJECTS - 1)) remove(other);
  });
}
