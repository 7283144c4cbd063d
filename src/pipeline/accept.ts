import { writeLock } from '../baseline/lock-file.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Diagnostic, isProblem, problem, warning } from '../model/diagnostic.ts';
import type { Finding, Report } from '../model/report.ts';
import { nextBaseline } from '../verdict/next-baseline.ts';
import { judge } from '../verdict/judge.ts';
import type { Evaluation } from './evaluation.ts';
import { invalidReport } from './reports.ts';

export interface Accepted {
  /** The run as it stands against the new baseline; invalid when nothing was accepted. */
  report: Report;
  written: boolean;
  /** The steps down that were recorded with the reason. */
  recorded: Finding[];
}

const REASON_HINT = 'Mend it, or record why it may stand: `upheld accept --reason "…"`.';

/** Writes the baseline for a run. A step down needs a reason; without one nothing is written. */
export async function acceptEvaluation({ project, report, judged }: Evaluation, reason = ''): Promise<Accepted> {
  const refused = (diagnostics: Diagnostic[]) => ({
    report: invalidReport(report.run, diagnostics),
    written: false,
    recorded: [],
  });
  if (!judged || report.diagnostics.some(isProblem)) return refused(report.diagnostics);

  const { baseline, setbacks, waived } = nextBaseline(judged, reason.trim());
  if (setbacks.length > 0 && !reason.trim()) {
    return refused(setbacks.map((one) => problem('reason-needed', `${one.id}: ${one.message}`, REASON_HINT, one)));
  }
  const written = await writeLock(project.checkout, baseline, project.reconciled ? undefined : project.baseline);

  const outdated = new Set(judge(judged).diagnostics.map(({ message }) => message));
  const { diagnostics, ...verdict } = judge({ ...judged, baseline });
  const kept = waived.map((id) => {
    const hint = `To accept it for good, run \`upheld accept ${id} --reason "…"\`.`;
    return warning('entry-kept', `${id} is waived, so its entry stays as it was.`, hint, { file: LOCK_FILE });
  });
  const lasting = report.diagnostics.filter(({ message }) => !outdated.has(message));
  return {
    report: { ...report, ...verdict, diagnostics: [...lasting, ...diagnostics, ...kept] },
    written,
    recorded: setbacks,
  };
}
