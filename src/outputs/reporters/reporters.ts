import { usage } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import type { Report } from '../../model/report.ts';
import { plainJson } from '../wording/plain-text.ts';
import type { ReporterOptions } from './reporter.ts';

export const REPORTER_NAMES = ['json', 'junit', 'sarif', 'csv', 'markdown', 'github', 'xlsx', 'in-toto'] as const;
export type ReporterName = (typeof REPORTER_NAMES)[number];

type Render = (report: Report, options: ReporterOptions) => string | Promise<Uint8Array>;

const loaders: Record<ReporterName, () => Promise<Render>> = {
  json: async () => plainJson,
  junit: async () => (await import('./formats/junit.ts')).renderJunit,
  sarif: async () => (await import('./formats/sarif.ts')).renderSarif,
  csv: async () => (await import('./formats/csv.ts')).renderCsv,
  markdown: async () => (await import('./formats/markdown.ts')).renderMarkdown,
  github: async () => (await import('./formats/github.ts')).renderAnnotations,
  xlsx: async () => (await import('./formats/xlsx.bundle.ts')).renderXlsx,
  'in-toto': async () => (await import('./formats/in-toto.ts')).renderInToto,
};

/** `file` is absent for standard output. */
export function parseReporter(given: string): { name: ReporterName; file?: string } {
  const [, word = '', file] = /^([^=]*)(?:=(.+))?$/s.exec(given) ?? [];
  const name = REPORTER_NAMES.find((known) => known === word);
  if (name === 'xlsx' && (file ?? '-') === '-') {
    throw usage('A workbook needs a file.', 'Write it as xlsx=FILE.xlsx.');
  }
  if (name) return file === '-' ? { name } : { name, file };
  const hint = didYouMean(word, REPORTER_NAMES, `Write NAME or NAME=FILE, with one of ${REPORTER_NAMES.join(', ')}.`);
  throw usage(`Unknown reporter "${given}".`, hint);
}

export const renderReport = async (name: ReporterName, report: Report, options: ReporterOptions) =>
  (await loaders[name]())(report, options);
