import type { BaselineEntry } from './baseline.ts';
import type { Requirement } from './requirement.ts';

/**
 * The hash that the first release's citations of this text carry. It is of the flat text, so once a requirement is
 * locked it counts only while the locked text stands: a change to the marks alone must outdate a citation too.
 * A text that grew by what follows its colon keeps the hash that an older lock has for it in the same way.
 */
export function formerHashOf(
  { hash, flat, shorterHashes = [] }: Requirement,
  entries: BaselineEntry[],
): string | undefined {
  const locked = entries.filter(({ status }) => status !== 'removed');
  const stands = (entry: BaselineEntry) => entry.hash === hash || shorterHashes.includes(entry.hash);
  const former = locked.length === 0 ? flat?.hash : locked.find(stands)?.formerHash;
  return former === hash ? undefined : former;
}

export interface VerifiedCitation {
  file: string;
  line: number;
  link: string;
  id: string;
  /** `unpinned`: the link carries no hash. `elsewhere`: it leads to another site, so it was not judged. */
  state: 'current' | 'outdated' | 'dead' | 'unpinned' | 'elsewhere';
  /** The ID that the cited text has now, where that is another. */
  now?: string;
  message: string;
}
