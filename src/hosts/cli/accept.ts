import { accept, type AcceptOptions } from '../../api.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import { describeCounts, describeFinding } from '../../outputs/wording/wording.ts';
import type { Flags } from './flags.ts';
import { onRefusal, print, printDiagnostics, printJson } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ json, ...flags }: Flags & AcceptOptions, select: string[]): Promise<number> {
  const report = await withProgress('checks', (onProgress) => accept({ ...flags, select }, { onProgress, onRefusal }));
  const refused = report.gate.verdict === 'invalid';
  if (json) printJson(report);
  else printDiagnostics(report.diagnostics);
  if (!json && refused) print(process.stderr, `Nothing was written to ${LOCK_FILE}.`);
  else if (!json && 'accepted' in report) {
    const { written, recorded } = report.accepted;
    for (const finding of recorded) print(process.stdout, plain(`Accepted ${describeFinding(finding)}`));
    const counts = describeCounts(report.summary) + (select.length > 0 ? ' among the matches' : '');
    print(
      process.stdout,
      written ? `Wrote ${LOCK_FILE}: ${counts}. Commit it.` : `${LOCK_FILE} is up to date: ${counts}.`,
    );
  }
  return refused ? 2 : 0;
}
