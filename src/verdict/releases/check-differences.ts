import type { CheckResult } from '../../model/check.ts';
import type { Difference } from '../../model/difference.ts';
import type { Report } from '../../model/report.ts';
import { describeSignOff, type JudgedSignOff } from '../../model/sign-off.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import { lineDiff } from '../compare/text-diff.ts';
import { describeTerms } from '../compare/sign-offs.ts';

/** A report, with the text of its project's files where it came in a pack. */
export interface Release {
  report: Report;
  sourceOf(file: string): string | undefined;
}

type Found = Omit<Difference, 'id'>;

const sortedLines = (lines: string[]) => [...new Set(lines)].sort().join('\n');

const demandsOf = ({ assertions, covers = [], controls = [] }: CheckResult) =>
  sortedLines([
    ...assertions.map(({ label, matcher, expected }) => `${label}: ${matcher} ${expected}`.replace(/\s+/g, ' ').trim()),
    ...covers.map((quote) => `covers: ${quote}`),
    ...controls.map(({ swaps }) => `rejects: ${Object.values(swaps).join(', ')}`),
  ]);

const stateOf = ({ outcome, missing }: CheckResult) =>
  missing.length > 0 ? `${outcome} (${missing.toSorted().join('; ')})` : outcome;

function signOffDifferences(before: CheckResult | undefined, now: CheckResult | undefined): Found[] {
  const [earlier = [], given = []] = [before?.signOff?.given, now?.signOff?.given];
  const lacking = (own: JudgedSignOff[], others: JudgedSignOff[], keyOf: (one: JudgedSignOff) => unknown) =>
    own.filter((one) => !others.some((other) => canonicalJson(keyOf(other)) === canonicalJson(keyOf(one))));
  const found = [
    ...lacking(given, earlier, ({ file, diff, ...content }) => content).map(describeSignOff),
    ...lacking(earlier, given, ({ by, date }) => [by, date]).map((one) => `No longer stands: ${describeSignOff(one)}`),
  ].map((message): Found => ({ kind: 'signed', message }));
  const [from, to] = [before, now].map(
    (one) => one?.signOff && describeTerms({ ...one.signOff, covers: one.covers, signers: false }),
  );
  if (from && to && from !== to)
    found.push({ kind: 'check-changed', message: `Its sign-off rule went from (${from}) to (${to}).` });
  return found;
}

function pairDifferences(before: CheckResult | undefined, now: CheckResult | undefined): Found[] {
  const changed = (message: string): Found => ({ kind: 'check-changed', message });
  const found = signOffDifferences(before, now);
  if (!before || !now) {
    const [{ name, outcome }] = [before ?? now] as [CheckResult];
    return [
      changed(`The check "${name}" ${now ? 'is new; its outcome is' : 'is gone; its outcome was'} ${outcome}.`),
      ...found,
    ];
  }
  if (stateOf(before) !== stateOf(now))
    found.push(changed(`"${now.name}" went from ${stateOf(before)} to ${stateOf(now)}.`));
  const [from, to] = [demandsOf(before), demandsOf(now)];
  if (!now.signOff && from !== to)
    found.push({ ...changed(`"${now.name}" asserts something else.`), diff: lineDiff(from, to) });
  return found;
}

/** Each check of a requirement that came, went, or has another outcome or other assertions. */
export function checkDifferences(id: string, before: CheckResult[], now: CheckResult[]): Difference[] {
  const keyed = (checks: CheckResult[]) =>
    new Map(checks.map((one) => [JSON.stringify([one.name, one.target, one.source]), one]));
  const [earlier, present] = [keyed(before), keyed(now)];
  return [...new Map([...earlier, ...present])].flatMap(([key, { name, target }]) =>
    pairDifferences(earlier.get(key), present.get(key)).map((found) => ({
      id,
      ...found,
      check: name,
      ...(target && { target }),
    })),
  );
}

/** From each file to its hash and the requirements that rest on it. */
type Reach = Map<string, { sha256: string; ids: Set<string> }>;

function reachOf(
  { report }: Release,
  ids: Map<string, string>,
  filesOf: (check: CheckResult) => [string, string][],
): Reach {
  const reach: Reach = new Map();
  for (const requirement of report.requirements.filter(({ id }) => ids.has(id))) {
    for (const [file, sha256] of requirement.checks.filter(({ source }) => source !== 'sign-off').flatMap(filesOf)) {
      if (!reach.has(file)) reach.set(file, { sha256, ids: new Set() });
      reach.get(file)?.ids.add(ids.get(requirement.id) ?? '');
    }
  }
  return reach;
}

const evidenceFiles = ({ receipts }: CheckResult) =>
  receipts.flatMap((one): [string, string][] => (one.kind === 'read' ? [[one.path, one.sha256]] : []));

function proofFiles({ checkFiles, proofFiles: shared = [] }: Report) {
  const hashes = new Map([...shared, ...checkFiles].map(({ file, sha256 }) => [file, sha256]));
  const imports = new Map(checkFiles.map((one) => [one.file, one.imports ?? []]));
  return (check: CheckResult) =>
    [
      check.file,
      ...(imports.get(check.file) ?? []),
      ...(check.controls ?? []).flatMap(({ swaps }) => Object.values(swaps)),
    ].flatMap((file): [string, string][] => (hashes.has(file) ? [[file, hashes.get(file) ?? '']] : []));
}

const reaching = (...all: (Set<string> | undefined)[]) => {
  const [id = '', ...also] = new Set(all.flatMap((ids) => [...(ids ?? [])]));
  return { id, ...(also.length > 0 && { also }) };
};

/** Each file of proof or evidence that differs, once, with the requirements that it reaches. `heirs` maps old IDs to new. */
export function fileDifferences(before: Release, now: Release, heirs: Map<string, string>): Difference[] {
  const same = new Map([...heirs.values()].map((id) => [id, id]));
  const [oldProofs, proofs] = [
    reachOf(before, heirs, proofFiles(before.report)),
    reachOf(now, same, proofFiles(now.report)),
  ];
  const edits = [...proofs].flatMap(([file, { sha256, ids }]): Difference[] => {
    if ((oldProofs.get(file)?.sha256 ?? sha256) === sha256) return [];
    const [from, to] = [before.sourceOf(file), now.sourceOf(file)];
    const diff = from !== undefined && to !== undefined && lineDiff(from, to);
    return [
      {
        ...reaching(ids),
        kind: 'check-changed',
        message: `${file} changed, on which its checks rest.`,
        ...(diff && { diff }),
      },
    ];
  });

  const [oldEvidence, evidence] = [reachOf(before, heirs, evidenceFiles), reachOf(now, same, evidenceFiles)];
  const reads = [...new Set([...oldEvidence.keys(), ...evidence.keys()])].flatMap((file): Difference[] => {
    const [old, present] = [oldEvidence.get(file), evidence.get(file)];
    if (old?.sha256 === present?.sha256) return [];
    const [from, to] = [old?.sha256.slice(0, 12), present?.sha256.slice(0, 12)];
    const what =
      from && to
        ? `changed, from ${from} to ${to}`
        : to
          ? `is newly read, as ${to}`
          : `is no longer read; it was ${from}`;
    return [{ ...reaching(present?.ids, old?.ids), kind: 'evidence-changed', message: `${file} ${what}.` }];
  });
  return [...edits, ...reads];
}
