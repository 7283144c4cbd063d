import { LOCK_FILE } from '../model/baseline.ts';
import { evaluate } from '../pipeline.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { plain } from '../reporters/plain-text.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ reason, ...flags }: Flags & { reason?: string }, filters: string[]): Promise<number> {
  const evaluation = await withProgress('checks', (onProgress) =>
    evaluate({ ...runOptions(flags, filters), reconcile: true, onProgress }),
  );
  const { report, written, recorded } = await acceptEvaluation(evaluation, reason);
  const refused = report.gate.verdict === 'invalid';
  if (flags.json) printJson({ ...report, accepted: { written, recorded } });
  else {
    printDiagnostics(report.diagnostics);
    for (const { id, message } of recorded) print(process.stdout, plain(`Accepted ${id}: ${message}`));
    const { pass, partial, gap } = report.summary;
    const counts = `${pass} pass, ${partial} partial, ${gap} gap${filters.length > 0 ? ' among the matches' : ''}`;
    if (refused) print(process.stderr, `Nothing was written to ${LOCK_FILE}.`);
    else
      print(
        process.stdout,
        written ? `Wrote ${LOCK_FILE}: ${counts}. Commit it.` : `${LOCK_FILE} is up to date: ${counts}.`,
      );
  }
  return refused ? 2 : 0;
}
