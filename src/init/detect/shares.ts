import path from 'node:path';
import { groupBy } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Candidate } from './candidates.ts';
import { demandsIn, sum } from './demands.ts';
import { DEMAND, weightOf } from './signs.ts';
import type { Sources } from './sources.ts';
import { isWithin, type SpecFiles } from './spec-files.ts';

/** How many demands a candidate holds in each file. A requirement with no keyword is a demand too. */
function heldBy({ found, conventions: [convention = ''], doubt }: Candidate, keyword: RegExp): Map<string, number> {
  const held = found.map(({ file, title, text, flat }) => {
    const words = `${title}. ${flat?.text ?? text}`;
    const unmarked = doubt === 'no-demands' ? 0 : DEMAND.test(words) ? 1 : weightOf(convention, 1);
    return { file, count: demandsIn(words, keyword).length || unmarked };
  });
  return new Map(
    [...groupBy(held, ({ file }) => file)].map(([file, all]) => [file, sum(all.map(({ count }) => count))]),
  );
}

/** OpenSpec and spec-kit keep plans and tasks beside each `spec.md`, which repeat its demands. */
const workingFoldersOf = ({ spec }: Candidate) =>
  spec.flatMap((glob) => (glob.endsWith('/**/spec.md') ? path.posix.dirname(path.posix.dirname(glob)) : []));

/** Gives each candidate the share of the repository's demands that lie in its requirements. */
export function measureShares(candidates: Candidate[], { demands, keyword }: SpecFiles, sources: Sources): void {
  const held = new Map(candidates.map((candidate) => [candidate, heldBy(candidate, keyword)]));
  const repeating = candidates.flatMap((one) => (one.doubt ? [] : [...one.editions, ...workingFoldersOf(one)]));
  const common = new Map([...demands].filter(([file]) => !isWithin(file, repeating)));
  function include(totals: Map<string, number>, candidate: Candidate): Map<string, number> {
    for (const [file, count] of held.get(candidate) ?? []) {
      totals.set(file, Math.max(count, totals.get(file) ?? demandsIn(sources.get(file) ?? '', keyword).length));
    }
    return totals;
  }
  for (const candidate of candidates) if (!candidate.doubt) include(common, candidate);
  for (const candidate of candidates) {
    if (candidate.doubt === 'guess') continue;
    candidate.share =
      sum(held.get(candidate)?.values() ?? []) / (sum(include(new Map(common), candidate).values()) || 1);
  }
}

/** The share within files that the user has named, which have been read. */
export function shareHeld(requirements: Requirement[], outside: unknown[]): number {
  const held = sum(requirements.map(({ clauses }) => Math.max(1, clauses.length)));
  return held / (held + outside.length);
}
