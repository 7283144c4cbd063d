import type { Diagnostic } from './diagnostic.ts';
import { type Change, CHANGE_KINDS, type Gate, type Run, type Summary } from './report.ts';

/** In the order that a reader should meet them. */
export const DIFFERENCE_KINDS = ['gate-changed', 'decision-changed', ...CHANGE_KINDS] as const;

/** `id` is a decision's for `decision-changed`, and "gate" for `gate-changed`. */
export interface ReleaseChange extends Omit<Change, 'kind'> {
  kind: (typeof DIFFERENCE_KINDS)[number];
}

/** What `upheld diff` found. */
export interface Comparison {
  old: { file: string; run: Run; summary: Summary; gate: Gate['verdict']; headline: string };
  new: Comparison['old'];
  changes: ReleaseChange[];
  diagnostics: Diagnostic[];
}
