// What only two reports can tell apart: a lock holds no assertion, no hash of a file and no verdict.
import type { CheckResult } from '../../model/check.ts';
import type { JudgedDecision, Report, Standing } from '../../model/report.ts';
import { sameParams } from '../../model/shown-params.ts';
import { describeSignOff } from '../../model/sign-off.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import type { Assessed } from '../status/assess.ts';
import { lockedForm, stateOf } from '../baseline/check-states.ts';
import type { TargetName } from '../case/case.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import { aboutCheck, type Difference, type EarlierState, type Found, type Release, type State } from './difference.ts';
import { describeTerms } from './sign-offs.ts';
import { lineDiff, wordDiff } from './text-diff.ts';

const labelOf = ({ status, failing, signed }: Standing) =>
  `${status}${failing ? ' (failing)' : signed ? ' (by sign-off alone)' : ''}`;
const rankOf = ({ status, failing, signed }: Standing) => STATUS_RANK[status] - (failing || signed ? 0.5 : 0);

function demandsOf({ assertions, covers, controls = [], signOff }: CheckResult): string {
  if (signOff) return describeTerms({ ...signOff, covers, signers: false });
  const lines = [
    ...assertions.map(({ label, matcher, expected }) => `${label}: ${matcher} ${expected}`.replace(/\s+/g, ' ').trim()),
    ...(covers ?? []).map((quote) => `covers: ${quote}`),
    ...controls.map(({ swaps }) => `rejects: ${Object.values(swaps).join(', ')}`),
  ];
  return [...new Set(lines)].sort().join('\n');
}

function resultDifferences(before: CheckResult, now: CheckResult, isNamed: boolean): Found[] {
  const found: Found[] = [];
  const from = stateOf(lockedForm(before));
  const to = stateOf(lockedForm(now));
  if (from !== to && !isNamed)
    found.push({ kind: 'check-changed', message: `"${now.name}" went from ${from} to ${to}.` });
  if (demandsOf(before) !== demandsOf(now)) {
    const diff = lineDiff(demandsOf(before), demandsOf(now));
    found.push({ kind: 'check-changed', message: `"${now.name}" asserts something else.`, diff });
  }
  for (const old of before.signOff?.given ?? []) {
    if (now.signOff?.given.some(({ by, date }) => by === old.by && date === old.date)) continue;
    found.push({ kind: 'signed', message: `No longer stands: ${describeSignOff(old)}` });
  }
  return found.map((one) => ({ ...one, ...aboutCheck(now) }));
}

const readsOf = (checks: CheckResult[]) =>
  checks
    .flatMap(({ source, receipts }) => (source === 'sign-off' ? [] : receipts))
    .filter((receipt) => receipt.kind === 'read');

function filesOf({ requirements, checkFiles, proofFiles = [] }: Report) {
  return {
    evidence: new Map(requirements.flatMap(({ checks }) => readsOf(checks)).map(({ path, sha256 }) => [path, sha256])),
    proofs: new Map([...proofFiles, ...checkFiles].map(({ file, sha256 }) => [file, sha256])),
    imports: new Map(checkFiles.map(({ file, imports = [] }) => [file, imports])),
  };
}

/** Returns a function that names each file of proof or evidence that differs, of those that some checks rest on. */
function fileComparer(before: Release, now: Release): (earlier: CheckResult[], checks: CheckResult[]) => Found[] {
  const old = filesOf(before.report);
  const present = filesOf(now.report);
  function proofEdit(file: string): Found[] {
    if (!old.proofs.has(file) || !present.proofs.has(file) || old.proofs.get(file) === present.proofs.get(file))
      return [];
    const from = before.sourceOf(file);
    const to = now.sourceOf(file);
    const diff = from === undefined || to === undefined ? undefined : () => lineDiff(from, to);
    return [
      { kind: 'check-changed', message: `${file} changed, on which its checks rest.`, edit: { key: file, diff } },
    ];
  }
  function evidenceEdit(file: string): Found[] {
    if (old.evidence.get(file) === present.evidence.get(file)) return [];
    const from = old.evidence.get(file)?.slice(0, 12);
    const to = present.evidence.get(file)?.slice(0, 12);
    const news = !from
      ? `is newly read, as ${to}`
      : to
        ? `changed, from ${from} to ${to}`
        : `is no longer read; it was ${from}`;
    return [{ kind: 'evidence-changed', message: `${file} ${news}.`, edit: { key: file } }];
  }
  const proofFilesOf = ({ file, controls = [] }: CheckResult) =>
    [file, present.imports.get(file) ?? [], ...controls.map(({ swaps }) => Object.values(swaps))].flat();
  return (earlier, checks) => [
    ...[...new Set(checks.flatMap(proofFilesOf))].flatMap(proofEdit),
    ...[...new Set(readsOf([...checks, ...earlier]).map(({ path }) => path))].flatMap(evidenceEdit),
  ];
}

/** Returns a function that adds to what has been `found` of a requirement for one target, if both states are reports. */
export function releaseComparer({ release: before, views = [] }: EarlierState, { release: now }: State) {
  if (!before || !now) return undefined;
  const compareFiles = fileComparer(before, now);
  const paramsOf = ({ report }: Release, target = '') => report.targets?.[target]?.params ?? {};

  return (
    item: Assessed,
    formerId: string,
    target: TargetName,
    found: Found[],
    isNamed: (check: string) => boolean,
  ) => {
    const { standing, checks } = item;
    const view = views.find((one) => one.target === target);
    const earlier = (view ?? views[0])?.assessed.get(formerId);
    const more: Found[] = [];
    if (!view && target)
      more.push({ kind: 'included', message: `It is now judged for ${target}, as ${labelOf(standing)}.`, target });
    if (!earlier) return more;

    const rose = rankOf(standing) > rankOf(earlier.standing);
    const kind = rose ? 'improved' : 'regressed';
    if (view && rankOf(standing) !== rankOf(earlier.standing) && !found.some((one) => one.kind === kind)) {
      const why = standing.reasons[0] ? ` ${standing.reasons[0].message}` : '';
      const message = `It went from ${labelOf(earlier.standing)} to ${labelOf(standing)}.${why}`;
      const asksLess = rose && found.some(({ step }) => step?.rule === 'check-removed');
      more.push({ kind: asksLess ? 'check-changed' : kind, message });
    }
    for (const check of checks) {
      const old = earlier.checks.find(({ name, source }) => name === check.name && source === check.source);
      if (old) more.push(...resultDifferences(old, check, isNamed(check.name)));
    }
    // A target's params are part of the proof of each check that runs for it.
    if (view && checks.some((check) => check.target) && !sameParams(paramsOf(before, target), paramsOf(now, target))) {
      const [from, to] = [before, now].map((release) => canonicalJson(paramsOf(release, target)));
      const message = `The params of the target changed, from ${from} to ${to}.`;
      more.push({ kind: 'check-changed', message, target, edit: { key: `params of ${target}` } });
    }
    return [...more, ...compareFiles(earlier.checks, checks)];
  };
}

function decisionDifferences(old: JudgedDecision | undefined, present: JudgedDecision | undefined): Difference[] {
  const { id, title, verdict } = (present ?? old) as JudgedDecision;
  const said = (news: string): Difference => ({ id, kind: 'decision-changed', message: `"${title}" ${news}.` });
  if (!old || !present) return [said(present ? `is new; it is ${verdict}` : `is gone; it was ${verdict}`)];
  const terms = ({ atLeast, enforce, targets = [], requirements }: JudgedDecision) =>
    `at least ${atLeast}${enforce ? ', enforced' : ''}${targets.map((name) => `, on ${name}`).join('')}: ${requirements.toSorted().join(' ')}`;
  const found = old.verdict === verdict ? [] : [said(`went from ${old.verdict} to ${verdict}`)];
  if (terms(old) !== terms(present))
    found.push({ ...said('requires something else'), diff: wordDiff(terms(old), terms(present)) });
  return found;
}

/** The gate and the decisions of two whole runs. */
export function verdictDifferences(before: EarlierState, now: State): Difference[] {
  const old = before.release?.report;
  const present = now.release?.report;
  if (!old || !present || old.run.partial || present.run.partial) return [];
  const ids = new Set([...present.decisions, ...old.decisions].map(({ id }) => id));
  const decisionIn = ({ decisions }: Report, id: string) => decisions.find((one) => one.id === id);
  const found = [...ids].flatMap((id) => decisionDifferences(decisionIn(old, id), decisionIn(present, id)));
  if (old.gate.verdict === present.gate.verdict) return found;
  const message = `The gate went from ${old.gate.verdict} to ${present.gate.verdict}.`;
  return [{ id: 'gate', kind: 'gate-changed', message }, ...found];
}
