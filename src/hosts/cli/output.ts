import { type Diagnostic, Refusal } from '../../model/diagnostic.ts';
import { printDiagnostics, printJson } from '../../outputs/reporters/console.ts';
import { refusedReport } from '../../pipeline/reports.ts';

export { print, printDiagnostics, printJson, printRun, styleOf } from '../../outputs/reporters/console.ts';

/** Makes a refusal of the API end the command as any other does. */
export function onRefusal(diagnostics: Diagnostic[]): never {
  throw new Refusal(...diagnostics);
}

/** Gives the exit code. */
export function printRefusal(diagnostics: Diagnostic[], json = false): number {
  printDiagnostics(diagnostics);
  if (json) printJson(refusedReport(diagnostics));
  return 2;
}
