import type { BoundResult, Failure, ProofFile } from '../../model/check.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { distinct } from '../../model/group-by.ts';
import { restoreLockedMissing } from '../../model/lock-form.ts';
import type { Report } from '../../model/report.ts';
import { pairFailures } from '../../verdict/baseline/known-failures.ts';
import { baselinesOf } from '../../verdict/case/case.ts';
import { OUTCOME_RANK } from '../../verdict/case/ranks.ts';
import { worstCases } from '../../verdict/test-cases.ts';
import { gatherTests } from '../gather/gather-tests.ts';
import { givenSecrets } from '../secrets/rules.ts';
import type { Project, Results } from '../project.ts';

/** What judging says, or reading the base or the sign-offs, is said afresh or no longer holds. */
const SAID_AFRESH =
  /^(baseline-behind|old-lock|failures-unknown|cannot-tell|decision-eased|check-softened|wide-quote|(waiver|exclusion|sign-off|report)-.+|other-commit|no-base-lock|faulty-base|project-moved)$/;

const byFile = (a: { file: string }, b: { file: string }) => (a.file < b.file ? -1 : Number(a.file > b.file));

/** The results that reports hold, each with its lock form where a lock of the project has that. */
export function resultsOf(reports: Report[], project: Pick<Project, 'baseline' | 'base'>): BoundResult[] {
  const results = reports
    .flatMap(({ requirements }) => requirements)
    .flatMap(({ id, checks }) => checks.map((check) => ({ ...check, requirements: [id] })))
    .filter(({ source }) => source !== 'report');
  const entries = baselinesOf(project).flatMap((baseline) => [...baseline.values()]);
  const locked = entries.flatMap(({ checks }) => checks.flatMap(({ missing }) => missing));
  return restoreLockedMissing(results, locked);
}

/** Where two jobs ran one check, a failure that either saw counts, as often as it was seen at most. */
function withFailuresOf(others: Failure[], result: BoundResult): BoundResult {
  const own = result.failures ?? [];
  const pairs = pairFailures(others, own);
  const paired = new Set(pairs.values());
  const counted = own.map((failure) => ({
    ...failure,
    count: Math.max(failure.count, pairs.get(failure)?.count ?? 0),
  }));
  return { ...result, failures: [...counted, ...others.filter((failure) => !paired.has(failure))] };
}

/** Each job reads the test reports that it can see, and each target's runs the shared checks. The worst reading stands. */
function worstReadings(all: BoundResult[], targets: string[]): BoundResult[] {
  const readings = new Map<string, BoundResult>();
  for (const result of all.flatMap((one) => one.requirements.map((id) => ({ ...one, requirements: [id] })))) {
    const { requirements, name, target, source, file } = result;
    const key = JSON.stringify([requirements, name, target, source ?? file]);
    const other = readings.get(key);
    if (!other || OUTCOME_RANK[result.outcome] < OUTCOME_RANK[other.outcome]) readings.set(key, result);
    else if (other.failures && result.failures) readings.set(key, withFailuresOf(result.failures, other));
  }
  const byTarget = (a: BoundResult, b: BoundResult) =>
    targets.indexOf(a.target ?? '') - targets.indexOf(b.target ?? '');
  const having = (wanted?: string) => [...readings.values()].filter(({ source }) => source === wanted).sort(byTarget);
  return [...having().sort(byFile), ...worstCases(having('junit'))];
}

function joinDiagnostics(reports: Report[], own: Diagnostic[], project: Project): Diagnostic[] {
  const saved = reports.flatMap(({ diagnostics }) => diagnostics);
  const redone = new Set(project.diagnostics.map(({ code }) => code));
  // Only a report that this job lacks too was seen by nobody.
  const isMoot = ({ code, message }: Diagnostic) =>
    code === 'no-test-reports' && !own.some((one) => one.message === message);
  const kept = saved.filter((one) => !redone.has(one.code) && !SAID_AFRESH.test(one.code) && !isMoot(one));
  // This job knows none of the checks' secrets, so where both say a thing the saved words are kept.
  const place = ({ code, file, line, fails }: Diagnostic) => JSON.stringify([code, file, line, fails]);
  const said = new Set(kept.map(place));
  return distinct([...kept, ...own.filter((one) => one.code !== 'no-test-reports' && !said.has(place(one)))]);
}

/** The results of saved reports, with those of the test reports that are here now. */
export async function joinResults(reports: Report[], project: Project): Promise<Results> {
  const here = await gatherTests(project, undefined, givenSecrets(project));
  const sandboxes = reports.flatMap(({ run }) => run.sandbox ?? []);
  const [counts] = [here.tests?.counts, ...reports.map(({ run }) => run.tests)]
    .filter((one) => !!one)
    .sort((a, b) => b.read - a.read);
  const distinctFiles = <File extends ProofFile>(files: File[]) => distinct(files, ({ file, sha256 }) => file + sha256);
  const checkFiles = reports.flatMap((report) => report.checkFiles);
  const proofFiles = reports.flatMap((report) => report.proofFiles ?? []);
  const evidenceFiles = reports.flatMap((report) => report.evidenceFiles ?? []);
  return {
    results: worstReadings([...resultsOf(reports, project), ...here.results], Object.keys(project.config.targets)),
    checkFiles: distinctFiles(checkFiles.sort((a, b) => Number(!!a.broken) - Number(!!b.broken))).sort(byFile),
    ...(reports.every((report) => report.proofFiles) && { proofFiles: distinctFiles(proofFiles).sort(byFile) }),
    evidenceFiles: distinctFiles([...evidenceFiles, ...(here.tests?.reports ?? [])]),
    takenFrom: reports,
    tests: here.tests && counts && { ...here.tests, counts },
    sandbox: sandboxes.length > 0 ? Object.assign({}, ...sandboxes) : undefined,
    diagnostics: joinDiagnostics(reports, here.diagnostics, project),
  };
}
