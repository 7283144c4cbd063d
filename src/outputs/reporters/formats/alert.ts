import type { Place } from '../../../model/diagnostic.ts';

/** Something to show at a place in the repository. */
export interface Alert extends Place {
  rule: string;
  level: 'error' | 'warning' | 'note';
  /** What it is about, which stays the same when lines move. */
  subject: string;
  lines: string[];
  /** No finding is about it, or its file has not changed. */
  stood?: boolean | undefined;
}
