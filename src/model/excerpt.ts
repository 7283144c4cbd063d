import type { CheckResult, EvidencePlace } from './check.ts';

/** A line of evidence with its neighbours. */
export interface Excerpt extends EvidencePlace {
  lines: { line: number; text: string }[];
}

/** Only the terminal shows excerpts. JSON leaves a symbol out, so they reach no saved report, site or pack. */
const EXCERPTS = Symbol('excerpts');

/** To be spread into a check's result. */
export const carryingExcerpts = (excerpts: Excerpt[]): object => ({ [EXCERPTS]: excerpts });

export const excerptAt = (check: CheckResult, place: EvidencePlace): Excerpt | undefined =>
  (check as { [EXCERPTS]?: Excerpt[] })[EXCERPTS]?.find(({ file, line }) => file === place.file && line === place.line);
