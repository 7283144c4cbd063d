import { isProblem } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { print, printDiagnostics } from '../../outputs/reporters/console.ts';
import { oneLine } from '../../outputs/wording/plain-text.ts';
import { describeSummary, headline } from '../../outputs/wording/wording.ts';

/** Prints the errors and the verdict only when they change, or a log file in the project would start run after run. */
export function briefPrinter(): (report: Report) => void {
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
