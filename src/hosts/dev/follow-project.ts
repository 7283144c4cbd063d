import { isProblem } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { print, printDiagnostics } from '../../outputs/reporters/console.ts';
import { type LiveSite, type ShownSite, startLiveSite } from './live-site.ts';
import { oneLine } from '../../outputs/wording/plain-text.ts';
import { describeSummary, headline } from '../../outputs/wording/wording.ts';
import { createLiveSession } from '../../commands/dev/live-session.ts';
import type { Flags } from '../../commands/flags.ts';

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

interface Following {
  search: boolean;
  /** Lets a host add to what each site is made from. */
  adapt?: (data: SiteData) => SiteData;
  onShown?: (shown: ShownSite) => void;
}

/** The live site of a project, for `upheld dev` and `astro dev`. Each whole run's verdict goes to the terminal. */
export async function followProject(flags: Flags, { onShown, ...rest }: Following): Promise<LiveSite> {
  const source = createLiveSession(flags);
  const printBrief = briefPrinter();
  function show(shown: ShownSite): void {
    if (!shown.isChecking) printBrief(shown.report);
    onShown?.(shown);
  }
  const site = await startLiveSite({ root: source.root, source, onShown: show, ...rest });
  return { ...site, close: () => site.close().finally(source.close) };
}
