import { writeLock } from '../inputs/lock/lock-file.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Diagnostic, isProblem, problem, warning } from '../model/diagnostic.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { Finding, Report } from '../model/report.ts';
import { someOf } from '../model/some-of.ts';
import { describeFinding } from '../outputs/wording/wording.ts';
import { nextBaseline } from '../verdict/accept/next-baseline.ts';
import { judge } from '../verdict/judge.ts';
import type { Evaluation } from './evaluate.ts';

export interface Accepted {
  /** The run as it stands against the new baseline; invalid when nothing was accepted. */
  report: Report;
  written: boolean;
  /** The steps down that were recorded with the reason. */
  recorded: Finding[];
}

const REASON_HINT = 'Fix it, or record why it is acceptable: `upheld accept --reason "…"`.';

function keptNotice(id: string): Diagnostic {
  const hint = `To accept it for good, run \`upheld accept ${id} --reason "…"\`.`;
  return warning('entry-kept', `${id} is waived, so its entry stays as it was.`, hint, { file: LOCK_FILE });
}

/** What such a check has not reached is in no lock, and a failure there goes unseen. */
function stoppedNotices({ requirements }: Pick<Report, 'requirements'>): Diagnostic[] {
  const stopped = requirements.filter(({ checks }) =>
    checks.some((check) => check.stopped && check.outcome === 'fail'),
  );
  if (stopped.length === 0) return [];
  const message = `A check of ${someOf(stopped.map(({ id }) => id))} stops at its first failure, so the gate cannot see what comes after it.`;
  const hint = 'Go through its items with each(), or use expect.soft(), so that every failure is listed.';
  return [
    warning(
      'stops-early',
      message,
      hint,
      stopped[0]?.checks.find((check) => check.stopped),
    ),
  ];
}

/** Writes the baseline for a run. A step down needs a reason; without one nothing is written. */
export async function acceptEvaluation({ project, report, judged }: Evaluation, reason = ''): Promise<Accepted> {
  const refused = (diagnostics: Diagnostic[]) => ({
    report: invalidReport(report.run, diagnostics),
    written: false,
    recorded: [],
  });
  if (!judged || report.diagnostics.some(isProblem)) return refused(report.diagnostics);

  const { baseline, lock, setbacks, waived } = nextBaseline(judged, reason.trim());
  const unexplained = reason.trim() ? [] : setbacks;
  const faults = unexplained.map((one) => problem('reason-needed', describeFinding(one), REASON_HINT, one));
  if (faults.length > 0) return refused(faults);
  const written = await writeLock(project.checkout, baseline, project.lock, lock);

  const outdated = new Set(judge(judged).diagnostics.map(({ message }) => message));
  const { diagnostics, ...verdict } = judge({ ...judged, baseline, lock });
  const lasting = report.diagnostics.filter(({ message }) => !outdated.has(message));
  const notices = [...waived.map(keptNotice), ...(written ? stoppedNotices(verdict) : [])];
  return {
    report: { ...report, ...verdict, diagnostics: [...lasting, ...diagnostics, ...notices] },
    written,
    recorded: setbacks,
  };
}
