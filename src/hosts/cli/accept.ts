import { accept, type AcceptOptions } from '../../commands/accept.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import { describeCounts, describeFinding } from '../../outputs/wording/wording.ts';
import type { CliFlags } from './flags.ts';
import { print, printResult } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: CliFlags & AcceptOptions): Promise<number> {
  const report = await withProgress((hooks) => accept(flags, hooks));
  const isRefused = report.gate.verdict === 'invalid';
  printResult(flags, report, ({ accepted: { written, recorded }, summary }) => {
    if (isRefused) return '';
    const counts = describeCounts(summary) + (flags.select.length > 0 ? ' among the matches' : '');
    const outcome = written ? `Wrote ${LOCK_FILE}: ${counts}. Commit it.` : `${LOCK_FILE} is up to date: ${counts}.`;
    return [...recorded.map((finding) => plain(`Accepted ${describeFinding(finding)}`)), outcome].join('\n');
  });
  if (isRefused && !flags.json) print(process.stderr, `Nothing was written to ${LOCK_FILE}.`);
  return isRefused ? 2 : 0;
}
