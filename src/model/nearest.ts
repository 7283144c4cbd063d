import { distance } from 'fastest-levenshtein';

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= limit) continue;
    const apart = distance(lower, candidate.toLowerCase());
    if (apart < limit) [best, limit] = [candidate, apart];
  }
  return best;
}

/** A hint that names the nearest candidate, or `otherwise` when none is close. */
export function didYouMean(word: string, candidates: Iterable<string>, otherwise: string): string {
  const match = nearest(word, candidates);
  return match === undefined ? otherwise : `Did you mean "${match}"?`;
}
