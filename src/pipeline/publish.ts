import { diagnosticsOf } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import type { ReporterOptions } from '../outputs/reporters/reporter.ts';
import { parseReporter, renderReport } from '../outputs/reporters/reporters.ts';
import { clearOutput, writeOutput } from '../platform/output-file.ts';
import type { Hooks } from '../commands/command.ts';
import { usage } from '../commands/flags.ts';
import type { Evaluation } from './report.ts';
import { refusedReport } from './reports.ts';

interface Audience extends Pick<Hooks, 'onOutput'> {
  reporter?: string[] | undefined;
}

/**
 * Sends a run's report to each reporter. The run calls `onRead` once it has read its inputs, among which an old
 * reporter file may be: from then on no such file is left to be taken for this run's.
 */
export async function published(
  { reporter = [], onOutput }: Audience,
  run: (onRead: () => void) => Promise<Evaluation>,
): Promise<Report> {
  const destinations = reporter.map(parseReporter);
  const homeless = onOutput ? undefined : destinations.find(({ file }) => !file);
  if (homeless) throw usage(`The reporter ${homeless.name} names no file.`, `Write it as ${homeless.name}=FILE.`);
  const files = destinations.filter(({ file }) => file);

  async function send(to: typeof destinations, report: Report, context: ReporterOptions): Promise<void> {
    for (const { name, file } of to) {
      const content = await renderReport(name, report, context);
      if (file) writeOutput(file, content);
      else onOutput?.(name, String(content));
      const summary = name === 'github' && process.env.GITHUB_STEP_SUMMARY;
      if (summary) writeOutput(summary, await renderReport('markdown', report, context), { append: true });
    }
  }

  const clear = () => files.forEach(({ file = '' }) => clearOutput(file));
  const { project, report } = await run(clear).catch(async (error: unknown) => {
    clear();
    await send(files, refusedReport(diagnosticsOf(error)), { repositoryPrefix: '' });
    throw error;
  });
  await send(destinations, report, { repositoryPrefix: project.repositoryPrefix, siteUrl: project.config.site.url });
  return report;
}
