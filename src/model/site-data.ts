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
  /** The text of each check file by path, with redacted values already replaced. */
  checkSources: Record<string, string>;
  /** Oldest first. */
  trend: TrendPoint[];
}
