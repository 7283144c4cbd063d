import type { Diagnostic } from '../model/diagnostic.ts';
import { invalidReport, startRun } from '../pipeline/reports.ts';
import { renderDiagnostics } from '../reporters/diagnostics.ts';

export const styleOf = (stream: NodeJS.WriteStream): { colour: boolean } => ({
  colour:
    !process.env.NO_COLOR &&
    (process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : !!stream.isTTY && stream.hasColors()),
});

export function print(stream: NodeJS.WriteStream, text: string): void {
  if (text) stream.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** `##[` is spelled with an escape, since a CI runner would obey it even inside JSON. */
export const printJson = (value: unknown): void =>
  print(process.stdout, JSON.stringify(value, null, 2).replaceAll('##[', '#\\u0023['));

export const printDiagnostics = (diagnostics: Diagnostic[]): void =>
  print(process.stderr, renderDiagnostics(diagnostics, styleOf(process.stderr)));

/** Gives the exit code. */
export function printRefusal(diagnostics: Diagnostic[], json = false): number {
  printDiagnostics(diagnostics);
  if (json) printJson(invalidReport(startRun({}), diagnostics));
  return 2;
}
