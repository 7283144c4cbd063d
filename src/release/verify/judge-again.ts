import { isProblem } from '../../model/diagnostic.ts';
import { PACKED, type PackFault } from '../../model/pack.ts';
import type { ExcludedRequirement, JudgedRequirement, Report, Standing } from '../../model/report.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { resultsOf } from '../../proofs/saved-reports/join-results.ts';

type Facts = Record<string, unknown>;

const standingFacts = ({ status, failing, signed }: Standing) =>
  `${status}${failing ? ', failing' : ''}${signed ? ', by sign-off' : ''}`;

const specFacts = ({ hash, text, title, gap, refines }: JudgedRequirement | ExcludedRequirement): Facts => ({
  text: [hash, text],
  attributes: [title, gap, refines],
});

const judgedFacts = (one: JudgedRequirement): Facts => ({
  ...specFacts(one),
  status: standingFacts(one),
  targets: Object.entries(one.targets ?? {}).map(([name, each]) => [
    name,
    'excluded' in each ? each : standingFacts(each),
  ]),
  clauses: one.clauses,
  waivers: one.waivers,
  'sign-offs': one.checks
    .filter(({ source }) => source === 'sign-off')
    .map(({ outcome, target, signOff }) => [outcome, target, signOff]),
});

/** A report that lists no reason for each target states that of the first. */
function excludedFacts(one: ExcludedRequirement): Facts {
  const { reason, by, signed } = Object.values(one.targets ?? {})[0]?.excluded ?? one;
  const ofTargets = one.targets && { exclusions: [one.reason, one.by, one.signed, one.targets] };
  return { ...specFacts(one), status: 'excluded', exclusion: [reason, by, signed], ...ofTargets };
}

/** What a reader decides by, for each requirement and each decision. */
const factsOf = ({ requirements, excluded = [], decisions }: Report) =>
  new Map<string, Facts>([
    ...requirements.map((one) => [one.id, judgedFacts(one)] as const),
    ...excluded.map((one) => [one.id, excludedFacts(one)] as const),
    ...decisions.map(({ id, verdict, blockers, requirements: required }) => {
      const facts = { verdict, requirements: [required, blockers.map((one) => [one.id, one.waived])] };
      return [`the decision ${id}`, facts] as const;
    }),
  ]);

function differenceOf(subject: string, stated?: Facts, found?: Facts): string | undefined {
  if (!stated) return `The packed project has ${subject}, which ${PACKED.report} lacks.`;
  if (!found) return `${PACKED.report} has ${subject}, which the packed project lacks.`;
  const aspect = Object.keys(stated).find((key) => canonicalJson(stated[key]) !== canonicalJson(found[key]));
  if (aspect === undefined) return undefined;
  return typeof stated[aspect] === 'string'
    ? `${PACKED.report} states ${subject} as ${stated[aspect]}, but the results make it ${found[aspect]}.`
    : `${PACKED.report} and the packed project differ on the ${aspect} of ${subject}.`;
}

/** Whether the project reads as the report has it, whatever the results. */
export function hasSameSpecs({ requirements }: Snapshot, report: Report): boolean {
  const texts = (all: { id: string; hash: string; title: string }[]) =>
    all
      .map(({ id, hash, title }) => [id, hash, title].join())
      .sort()
      .join();
  return texts(requirements) === texts([...report.requirements, ...(report.excluded ?? [])]);
}

/** Judges the report's results under the packed config, lock, specs and sign-offs. It runs nothing. */
export async function judgeAgain(now: Snapshot, report: Report, options: RunOptions): Promise<Report> {
  const { checkFiles, proofFiles } = report;
  const packed = { results: resultsOf([report], now), checkFiles, proofFiles, takenFrom: [report], diagnostics: [] };
  return (await evaluate({ now, results: async () => packed }, { ...options, ci: true })).report;
}

/** Where the packed report differs from the one that judging again gave. */
export function judgementFaults(report: Report, again: Report): PackFault[] {
  if (again.gate.verdict === 'invalid') {
    return again.diagnostics
      .filter(isProblem)
      .map(({ message }) => ({ kind: 'status', message: `The packed project is faulty: ${message}` }));
  }
  const [stated, found] = [factsOf(report), factsOf(again)];
  const faults = [...new Set([...stated.keys(), ...found.keys()])].flatMap((id): PackFault[] => {
    const message = differenceOf(id, stated.get(id), found.get(id));
    return message ? [{ kind: 'status', message, ...(!id.startsWith('the decision ') && { id }) }] : [];
  });
  // The run may have been stricter, by --frozen or by a failed test that names no requirement.
  if (again.gate.verdict !== 'holds' && report.gate.verdict === 'holds') {
    const [finding] = again.gate.findings.filter(({ lifted }) => !lifted);
    faults.push({
      kind: 'status',
      message: `${PACKED.report} states that the gate holds, but it does not: ${finding?.id ?? ''} ${finding?.message}`,
    });
  }
  return faults;
}
