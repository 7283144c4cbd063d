import type { EarlierText } from '../../model/cited-text.ts';
import { groupBy } from '../../model/group-by.ts';
import { CITED_HASH_LENGTH } from '../../model/permalink.ts';
import { readable } from '../../model/readable.ts';
import type { HistoryLimit } from '../../platform/git/file-changes.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { earlierVersions, type VersionText } from './earlier-versions.ts';

type Hashed = Pick<VersionText, 'id' | 'hash'>;

/** Gives the records of the texts that stood in a spec at one time. */
function recorderAmong(all: Hashed[]) {
  const byHash = groupBy(all, ({ hash }) => hash);
  return ({ id, hash }: Hashed, formerHash?: string): EarlierText => ({
    id,
    hashes: [hash, formerHash ?? []].flat().map((whole) => whole.slice(0, CITED_HASH_LENGTH)),
    twins: (byHash.get(hash) ?? []).map((one) => one.id).filter((other) => other !== id),
  });
}

function lockedTexts({ baseline, requirements }: Snapshot): EarlierText[] {
  const hashes = new Map(requirements.map(({ id, hash }) => [id, hash]));
  // A removed entry is from another time than the rest, so it cannot tell which texts were twins.
  const entries = [...(baseline?.values() ?? [])].filter(({ status }) => status !== 'removed');
  const changed = entries.filter(({ id, hash }) => hashes.get(id) !== hash);
  if (changed.length === 0) return [];
  const record = recorderAmong(entries);
  return changed.map((entry) => record(entry, entry.formerHash));
}

/** The texts that git or the lock has, and that the spec no longer has under that ID in that file. Latest first. */
export async function earlierTexts(project: Snapshot, limit: HistoryLimit): Promise<EarlierText[]> {
  const keyOf = ({ id, hash, file }: VersionText) => `${id} ${hash} ${file}`;
  const texts: EarlierText[] = [];
  const spec = new Map<string, VersionText[]>(groupBy(project.requirements, ({ document }) => document));
  let seen: Set<string> | undefined;
  for await (const { until, documents } of earlierVersions(project, limit)) {
    for (const [file, requirements] of documents) spec.set(file, requirements);
    const before = [...documents.values()].flat();
    if (before.length === 0) continue;
    seen ??= new Set(project.requirements.map(keyOf));
    const record = recorderAmong([...spec.values()].flat());
    for (const one of before) {
      if (seen.has(keyOf(one))) continue;
      seen.add(keyOf(one));
      const words = { title: one.title, text: readable(one.text), file: one.file, until };
      texts.push({ ...record(one, one.flat?.hash), words });
    }
  }
  return [...texts, ...lockedTexts(project)];
}
