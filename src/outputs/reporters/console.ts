import picocolors from 'picocolors';
import { type Diagnostic, usage } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import type { Paint } from '../wording/layout.ts';
import { plainJson } from '../wording/plain-text.ts';
import { parseReporter } from './reporters.ts';
import { renderDiagnostics } from './terminal/diagnostics.ts';

export const styleOf = (stream: NodeJS.WriteStream): Paint =>
  picocolors.createColors(
    !process.env.NO_COLOR &&
      (process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : !!stream.isTTY && stream.hasColors()),
  );

export function print(stream: NodeJS.WriteStream, text: string): void {
  if (text) stream.write(text.endsWith('\n') ? text : `${text}\n`);
}

export const printJson = (value: unknown): void => print(process.stdout, plainJson(value));

export const printDiagnostics = (diagnostics: Diagnostic[]): void =>
  print(process.stderr, renderDiagnostics(diagnostics, styleOf(process.stderr)));

type Run = (reporter: string[], onOutput: (reporter: string, text: string) => void) => Promise<Report>;

/** Prints a run for people, with the reporters that name no file. In GitHub Actions it adds annotations. */
export async function printRun({ json = false, reporter = [] as string[] }, run: Run): Promise<Report> {
  const asked = reporter.map(parseReporter);
  const onStdout = asked.filter(({ name, file }) => !file && name !== 'github' && !(json && name === 'json'));
  if (onStdout.length + Number(json) > 1) {
    throw usage('Two reports would both go to standard output.', 'Use --reporter NAME=FILE.');
  }
  const annotates = process.env.GITHUB_ACTIONS === 'true' && !asked.some(({ name }) => name === 'github');
  const outputs: [string, string][] = [];
  const report = await run(annotates ? [...reporter, 'github'] : reporter, (...output) => outputs.push(output));

  const forPeople = json || onStdout.length > 0 ? process.stderr : process.stdout;
  if (!json) print(forPeople, (await import('./terminal/terminal.ts')).renderTerminal(report, styleOf(forPeople)));
  for (const [name, text] of outputs) {
    if (name === 'github') print(forPeople, text);
    else if (!json) print(process.stdout, text);
  }
  if (json) printJson(report);
  return report;
}
