import { explain } from '../../api.ts';
import { renderExplanations } from '../../outputs/reporters/terminal/explain.ts';
import type { Flags } from './flags.ts';
import { onRefusal, print, printDiagnostics, printJson, styleOf } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ json, ...flags }: Flags, select: string[]): Promise<number> {
  const report = await withProgress('checks', (onProgress) => explain({ ...flags, select }, { onProgress, onRefusal }));
  if (json) printJson(report);
  else {
    printDiagnostics(report.diagnostics);
    print(process.stdout, renderExplanations(report, styleOf(process.stdout)));
  }
  return 0;
}
