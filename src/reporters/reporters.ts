import type { Report } from '../model/report.ts';
import { plainJson } from './plain-text.ts';

export const REPORTER_NAMES = ['json', 'junit', 'sarif', 'csv', 'markdown', 'github'] as const;
export type ReporterName = (typeof REPORTER_NAMES)[number];

export interface ReporterOptions {
  /** The root's path inside its git repository, ending in a slash; empty at the top. */
  repositoryPrefix: string;
  siteUrl?: string;
}

type Render = (report: Report, options: ReporterOptions) => string;

const loaders: Record<ReporterName, () => Promise<Render>> = {
  json: async () => plainJson,
  junit: async () => (await import('./junit.ts')).renderJunit,
  sarif: async () => (await import('./sarif.ts')).renderSarif,
  csv: async () => (await import('./csv.ts')).renderCsv,
  markdown: async () => (await import('./markdown.ts')).renderMarkdown,
  github: async () => (await import('./github.ts')).renderAnnotations,
};

export const renderReport = async (name: ReporterName, report: Report, options: ReporterOptions): Promise<string> =>
  (await loaders[name]())(report, options);
