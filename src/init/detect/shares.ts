import path from 'node:path';
import type { Requirement } from '../../model/requirement.ts';
import type { Candidate } from './candidates.ts';
import { demandsIn, sum } from './demands.ts';
import { DEMAND, weightOf } from './signs.ts';
import { isWithin, type SpecFiles } from './spec-files.ts';

/** What a candidate holds in one file: sentences with a keyword, and requirements with none, which demand something too. */
interface Held {
  sentences: number;
  others: number;
}

function weightWithoutKeyword(
  words: string,
  { conventions: [convention = ''], doubt }: Candidate,
  { keywords }: SpecFiles,
) {
  if (doubt === 'no-demands') return 0;
  // In a spec with keywords in capitals, an anchor before none is as likely a footnote's.
  if (convention.startsWith('anchor:') && !keywords) return 0.1;
  return DEMAND.test(words) ? 1 : weightOf(convention, 1);
}

function heldBy(candidate: Candidate, specFiles: SpecFiles): Map<string, Held> {
  const byFile = new Map<string, Held>();
  for (const { file, title, text, flat } of candidate.found) {
    const words = `${title}. ${flat?.text ?? text}`;
    const held = byFile.get(file) ?? { sentences: 0, others: 0 };
    const { length } = demandsIn(words, specFiles.keyword);
    held.sentences += length;
    if (length === 0) held.others += weightWithoutKeyword(words, candidate, specFiles);
    byFile.set(file, held);
  }
  return byFile;
}

const totalOf = (byFile: Map<string, Held>) =>
  sum([...byFile.values()].map(({ sentences, others }) => sentences + others));

/** OpenSpec and spec-kit keep plans and tasks beside each `spec.md`, which repeat its demands. */
const workingFoldersOf = ({ spec }: Candidate) =>
  spec.flatMap((glob) => (glob.endsWith('/**/spec.md') ? path.posix.dirname(path.posix.dirname(glob)) : []));

/** Gives each candidate the share of the repository's demands that lie in its requirements. */
export function measureShares(candidates: Candidate[], specFiles: SpecFiles): void {
  const { sources, demands, keyword } = specFiles;
  const measured = candidates.map((candidate) => ({ candidate, held: heldBy(candidate, specFiles) }));
  const repeating = candidates.flatMap((one) => (one.doubt ? [] : [...one.editions, ...workingFoldersOf(one)]));
  const common = new Map<string, Held>();
  for (const [file, sentences] of demands) {
    if (!isWithin(file, repeating)) common.set(file, { sentences, others: 0 });
  }
  function include(all: Map<string, Held>, held: Map<string, Held>): Map<string, Held> {
    for (const [file, { sentences, others }] of held) {
      const known = all.get(file) ?? { sentences: demandsIn(sources.get(file) ?? '', keyword).length, others };
      all.set(file, { sentences: Math.max(sentences, known.sentences), others: Math.max(others, known.others) });
    }
    return all;
  }
  for (const { candidate, held } of measured) if (!candidate.doubt) include(common, held);
  for (const { candidate, held } of measured) {
    if (candidate.doubt !== 'guess') candidate.share = totalOf(held) / (totalOf(include(new Map(common), held)) || 1);
  }
}

/** The share within files that the user has named, which have been read. */
export function shareHeld(requirements: Requirement[], outside: unknown[]): number {
  const held = sum(requirements.map(({ clauses }) => Math.max(1, clauses.length)));
  return held / (held + outside.length);
}
