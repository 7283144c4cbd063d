import type { EarlierText } from './cited-text.ts';
import type { SiteConfig } from './config.ts';
import type { Document } from './document.ts';
import type { Report, Summary } from './report.ts';

export interface TrendPoint {
  commit: string;
  date: string;
  summary: Summary;
}

/** Everything that the site is made from. */
export interface SiteData {
  /** The absolute folder that images, the logo, extra CSS and the public folder are read from. */
  root: string;
  title: string;
  config: SiteConfig;
  /** The root's path inside its git repository, ending in a slash; empty at the top. */
  repositoryPrefix: string;
  documents: Document[];
  report: Report;
  /** The files with a place on the site that the run's commit lacks, or holds in another version. */
  uncommitted?: Set<string>;
  /** Each ID that the lock knows, with its former ones. The report drops a former ID that is in use again. */
  lockedIds?: Map<string, { was: string[] }> | undefined;
  /** Reads the history of the spec, so it is called only when a page needs that. */
  earlierTexts?: (() => Promise<EarlierText[]>) | undefined;
  /** The text of each check file and proof file by path, with redacted values already replaced. */
  checkSources: Record<string, string>;
  /** Oldest first. */
  trend: TrendPoint[];
}
