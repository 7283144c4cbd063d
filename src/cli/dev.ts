import { isProblem } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { createLiveSession, type RunOptions } from '../pipeline.ts';
import { realRoot } from '../pipeline/project.ts';
import { oneLine } from '../reporters/plain-text.ts';
import { describeSummary, headline } from '../reporters/wording.ts';
import { type LiveSite, startLiveSite } from '../site/live/live-site.ts';
import { serveOnLoopback } from '../site/live/server.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson } from './output.ts';

interface DevFlags extends Flags {
  port: number;
  search: boolean;
}

/** Prints the errors and the verdict only when they change, or a log file in the project would start run after run. */
function briefPrinter(): (report: Report) => void {
  let last = '';
  return (report) => {
    const errors = report.diagnostics.filter(isProblem);
    const summary = report.gate.verdict === 'invalid' ? '' : `${describeSummary(report)}. `;
    const line = oneLine(summary + headline(report).text);
    const brief = JSON.stringify([errors, line]);
    if (brief === last) return;
    last = brief;
    printDiagnostics(errors);
    print(process.stderr, `${new Date().toTimeString().slice(0, 8)} ${line}`);
  };
}

/** The live site of a project, for either host. */
export async function followProject(options: RunOptions, search: boolean): Promise<LiveSite> {
  const root = realRoot(options.root);
  const session = createLiveSession(options);
  const site = await startLiveSite({ root, search, refresh: session.refresh, onReport: briefPrinter() });
  return { ...site, close: () => site.close().finally(session.close) };
}

/** Returns once the site is up; the server keeps the process alive. */
export async function run({ port, search, ...flags }: DevFlags): Promise<number> {
  const url = await serveOnLoopback(port, () => followProject(runOptions(flags), search));
  if (flags.json) printJson({ url });
  else print(process.stdout, `Serving ${url} (Ctrl+C stops it)`);
  return 0;
}
