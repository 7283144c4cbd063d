import { type CheckResult, denialOf } from '../../model/check.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { isOlder } from '../../model/older-reports.ts';
import type { RerunCheck } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { gatherResults } from '../../proofs/gather/gather-results.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { version } from '../../platform/installation.ts';
import { pairFailures } from '../../verdict/baseline/known-failures.ts';
import { someOf } from '../../model/some-of.ts';
import { controlsOf, evidenceOf, packedPath } from '../pack/named-files.ts';
import type { OpenPack } from './unpacked-project.ts';

type RerunFinding = Pick<RerunCheck, 'result' | 'message'>;

const notRun = (message: string): RerunFinding => ({ result: 'not-run', message });

function keyedChecks({ requirements }: Report) {
  const all = requirements.flatMap(({ id, checks }) =>
    checks.filter(({ source }) => source !== 'sign-off').map((check) => ({ id, check })),
  );
  return new Map(all.map((one) => [JSON.stringify([one.id, one.check.name, one.check.target]), one]));
}

function absentInputs(check: CheckResult, { members, report }: OpenPack): string[] {
  const imports = report.checkFiles.find(({ file }) => file === check.file)?.imports ?? [];
  const files = [check.file, ...imports, ...[...evidenceOf(check), ...controlsOf(check)].map(({ file }) => file)];
  const isFolder = (file: string) =>
    [...members.keys()].some((name) => name.startsWith(`${packedPath(file).replace(/\/\.?$/, '')}/`));
  return [...new Set(files)].filter(
    (file) => !/^<(scratch|text)>/.test(file) && !members.has(packedPath(file)) && !isFolder(file),
  );
}

const searches = ({ receipts }: CheckResult) =>
  receipts
    .flatMap((one) => (one.kind === 'glob' ? JSON.stringify([one.pattern, one.matches]) : []))
    .sort()
    .join();

const stateOf = ({ outcome, missing }: CheckResult) =>
  /^(partial|missing)$/.test(outcome) ? `${outcome} (${missing.toSorted().join('; ')})` : outcome;

/** An older report lists no failures, so there only the outcome is compared. */
function hasSameFailures({ failures: stated }: CheckResult, { failures: found = [] }: CheckResult): boolean {
  if (!stated) return true;
  const pairs = pairFailures(stated, found);
  return stated.length === found.length && found.every((failure) => pairs.get(failure)?.count === failure.count);
}

/** A check that lacks its inputs proves nothing here, whatever it comes to. */
function compare(stated: CheckResult, found: CheckResult | undefined, pack: OpenPack, unloaded?: string): RerunFinding {
  const absent = absentInputs(stated, pack);
  if (absent.length > 0) return notRun(`the pack lacks ${someOf(absent)}`);
  if (unloaded) return notRun(unloaded);
  if (!found) return { result: 'differs', message: 'the packed project has no such check' };
  if (found.outcome === 'blocked' && stated.outcome !== 'blocked')
    return notRun(`it is denied here (${denialOf(found.blocked ?? '')})`);
  const hasSameState = stateOf(found) === stateOf(stated);
  const isSame = hasSameState && hasSameFailures(stated, found);
  const isUnread = /^(missing|partial|error)$/.test(found.outcome) || hasSameState;
  if (isUnread && found.receipts.some(({ kind }) => kind === 'glob') && searches(found) !== searches(stated)) {
    return notRun('it searches for files that the pack does not all hold');
  }
  if (isSame) return { result: 'same' };
  const change = hasSameState
    ? 'it has other failures here'
    : `it was ${stateOf(stated)}, and is ${stateOf(found)} here`;
  // No receipt says what a program or a page read, so its files may never have been packed.
  const isOpaque = ({ omitted, needs }: CheckResult) => !!omitted?.receipts || !!needs?.length;
  const lacksFile = /\b(ENOENT|ERR_MODULE_NOT_FOUND)\b/.test(found.error?.message ?? '');
  if (lacksFile || isOpaque(found) || stated.omitted?.receipts || stated.receipts.some(({ kind }) => kind === 'page')) {
    return notRun(`${change}, but it uses files or programs that the pack may not hold`);
  }
  if (isOlder(pack.report, version)) {
    return notRun(
      `${change}, but Upheld ${version} has newer rules than ${pack.report.run.upheld}, which made the pack`,
    );
  }
  return { result: 'differs', message: change };
}

/** Runs the packed checks in a sandbox, and sets each result beside the report's. */
export async function rerunChecks(now: Snapshot, pack: OpenPack, options: RunOptions) {
  const { report, judged } = await evaluate({ now, results: gatherResults }, options);
  const why = report.diagnostics.find(isProblem)?.message ?? 'the packed project cannot be run';
  const stated = keyedChecks(pack.report);
  const found = judged && keyedChecks(report);
  function loadFault({ file }: CheckResult): string | undefined {
    const isBrokenIn = ({ checkFiles }: Report) => checkFiles.some((one) => one.file === file && one.broken);
    if (isBrokenIn(pack.report) || !isBrokenIn(report)) return undefined;
    const fault = report.diagnostics.find(({ code, message }) => code === 'check-file' && message.startsWith(file));
    return fault?.message ?? `${file} cannot be loaded`;
  }
  const row = (id: string, { name, target }: CheckResult, finding: RerunFinding): RerunCheck => ({
    id,
    check: name,
    ...(target && { target }),
    ...finding,
  });
  const checks = [
    ...[...stated].map(([key, { id, check }]) =>
      row(id, check, compare(check, found?.get(key)?.check, pack, found ? loadFault(check) : why)),
    ),
    ...[...(found ?? [])]
      .filter(([key, { check }]) => !stated.has(key) && !loadFault(check))
      .map(([, { id, check }]) =>
        row(id, check, { result: 'differs', message: `it is ${check.outcome} here, and the report lacks it` }),
      ),
  ];
  return { checks, sandbox: report.run.sandbox?.backend };
}
