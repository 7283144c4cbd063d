import type { Hooks } from '../../commands/command.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { print, printDiagnostics, printJson, printRun, styleOf } from '../../outputs/reporters/console.ts';
import type { Paint } from '../../outputs/wording/layout.ts';
import type { CliFlags } from './flags.ts';
import { withProgress } from './progress.ts';

export { print, printDiagnostics, printJson, styleOf };

/** Prints a result as JSON, or else any diagnostics that it holds and what `render` makes of it. */
export function printResult<Result>(
  { json }: Pick<CliFlags, 'json'>,
  result: Result & { diagnostics?: Diagnostic[] },
  render: (result: Result, paint: Paint) => string,
): void {
  if (json) return printJson(result);
  printDiagnostics(result.diagnostics ?? []);
  print(process.stdout, render(result, styleOf(process.stdout)));
}

/** Runs a command that ends in a verdict, with a counter, and prints it with the reporters that name no file. */
export async function runAndPrint<Given extends CliFlags>(
  command: (flags: Given, hooks: Hooks) => Promise<Report>,
  flags: Given,
): Promise<Report['gate']> {
  const report = await printRun(flags, (reporter, onOutput) =>
    withProgress((hooks) => command({ ...flags, reporter }, { ...hooks, onOutput })),
  );
  return report.gate;
}
