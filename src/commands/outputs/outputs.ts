import { existsSync, readFileSync, statSync } from 'node:fs';
import { onExit } from 'signal-exit';
import { type Diagnostic, INTERRUPTED, Refusal } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import type { ReporterOptions } from '../../outputs/reporters/reporter.ts';
import { parseReporter, REPORTER_NAMES, renderReport } from '../../outputs/reporters/reporters.ts';
import type { Evaluation } from '../../pipeline/evaluate.ts';
import { refusedReport } from '../../pipeline/report.ts';
import { clearOutput, writeOutput } from '../../platform/output-file.ts';
import { clashOf, evidenceClashes, isSameFile, isStream } from './clashes.ts';
import type { Destinations, OutputFile } from './destinations.ts';

/** Takes the text of each reporter that names no file. */
export type OnOutput = (reporter: string, text: string) => void;

type Reporter = ReturnType<typeof parseReporter>;

/** An output would have destroyed something. Unlike other refusals, this one leaves every file as it was. */
class Clash extends Refusal {}

/** What a command may do with its outputs, once they are known to be safe. */
export type Outputs = ReturnType<typeof openOutputs>;

/** A pack is of a release, and stays until a new one is complete. A saved report is still needed as an input. */
const resultsAmong = (files: OutputFile[], { inputs }: Destinations) =>
  files.filter(({ kind, file }) => kind !== 'pack' && !inputs.some((input) => isSameFile(input, file)));

async function siteMarker({ site }: Destinations): Promise<(diagnostics: Diagnostic[]) => void> {
  if (site === undefined) return () => {};
  const { markSiteInvalid } = await import('../../outputs/site/writing/invalid-site.ts');
  return (diagnostics) => markSiteInvalid(site, refusedReport(diagnostics));
}

/** Makes the site and the files of an earlier run say why there is no verdict now. */
export async function withdrawResults(destinations: Destinations, diagnostics: Diagnostic[]): Promise<void> {
  (await siteMarker(destinations))(diagnostics);
  for (const output of resultsAmong(destinations.files, destinations)) {
    try {
      if (await clashOf(output, destinations)) continue;
      clearOutput(output.file);
      const name = REPORTER_NAMES.find((known) => known === output.reporter);
      if (name)
        writeOutput(output.file, await renderReport(name, refusedReport(diagnostics), { repositoryPrefix: '' }));
    } catch {
      // The fault that stopped the command is the one to tell, and the other files must still be withdrawn.
    }
  }
}

async function send(reporters: Reporter[], report: Report, context: ReporterOptions, onOutput?: OnOutput) {
  for (const { name, file } of reporters) {
    const content = await renderReport(name, report, context);
    if (file) writeOutput(file, content);
    else onOutput?.(name, String(content));
    const summary = name === 'github' && process.env.GITHUB_STEP_SUMMARY;
    if (summary) writeOutput(summary, await renderReport('markdown', report, context), { append: true });
  }
}

function openOutputs(destinations: Destinations, reporters: Reporter[], onOutput?: OnOutput) {
  const cleared = new Map<string, Buffer>();

  /** Removes what an earlier run wrote, so that it cannot be taken for this run's if the process is killed. */
  function clearEarlier(): void {
    for (const { file } of resultsAmong(destinations.files, destinations)) {
      if (isStream(file) || !existsSync(file)) continue;
      if (statSync(file).size > 0) cleared.set(file, readFileSync(file));
      clearOutput(file);
    }
  }

  /** Throws if an output has turned out to be evidence. */
  function spareEvidence(report: Report): void {
    const clashes = evidenceClashes(destinations, report);
    if (clashes.length === 0) return;
    for (const [file, content] of cleared) writeOutput(file, content);
    throw new Clash(...clashes);
  }

  /** Sends the report to each reporter, with what came up while it was written out. */
  async function publish({ project, report: judged }: Evaluation, notices: Diagnostic[] = []): Promise<Report> {
    const report = { ...judged, diagnostics: [...judged.diagnostics, ...notices] };
    spareEvidence(report);
    const context = { repositoryPrefix: project.repository.prefix, siteUrl: project.config.site.url };
    await send(reporters, report, context, onOutput);
    return report;
  }

  return { clearEarlier, spareEvidence, publish };
}

/** Does a command's work, unless an output would destroy something. If the work stops, no earlier verdict stays. */
export async function withOutputs<Result>(
  destinations: Destinations,
  { reporter = [], onOutput }: { reporter?: string[] | undefined; onOutput?: OnOutput | undefined },
  work: (outputs: Outputs) => Promise<Result>,
): Promise<Result> {
  const clashes = await Promise.all(destinations.files.map((output) => clashOf(output, destinations)));
  if (clashes.some(Boolean)) throw new Clash(...clashes.filter((clash) => clash !== undefined));
  const markSite = await siteMarker(destinations);
  const release = onExit(() => {
    markSite([INTERRUPTED]);
    for (const { file } of resultsAmong(destinations.files, destinations)) clearOutput(file);
  });
  try {
    return await work(openOutputs(destinations, reporter.map(parseReporter), onOutput));
  } catch (error) {
    if (!(error instanceof Clash)) {
      await withdrawResults(destinations, error instanceof Refusal ? error.diagnostics : [INTERRUPTED]);
    }
    throw error;
  } finally {
    release();
  }
}
