import { isProblem } from '../../model/diagnostic.ts';
import {
  type Blocker,
  bySeverity,
  type Counts,
  type Exclusion,
  type Finding,
  type JudgedDecision,
  type JudgedRequirement,
  type JudgedWaiver,
  type Report,
} from '../../model/report.ts';
import { readable } from '../../model/readable.ts';
import { groupBy } from '../../model/group-by.ts';
import { someOf } from '../../model/some-of.ts';
import { count, number } from './layout.ts';

const LONGEST_CAPTION = 80;

/** The findings that nothing has lifted; those that the environment explains come last. */
export const standingFindings = ({ gate }: Report): Finding[] =>
  gate.findings.filter(({ lifted }) => !lifted).sort((a, b) => Number(!!a.environmental) - Number(!!b.environmental));

/** A decision's ID may equal a requirement's. */
export const requirementOf = ({ rule, id }: Finding): string | undefined => (rule === 'decision' ? undefined : id);

export const onTargets = (targets?: string | string[]): string =>
  targets?.length ? ` on ${someOf([targets].flat(), 10)}` : '';

export const describeFinding = ({ id, target, message }: Finding): string =>
  id === undefined ? message : `${id}${onTargets(target)}: ${message}`;

/** Its title or, with none, the start of its text. */
export function captionOf({ title, text }: Pick<JudgedRequirement, 'title' | 'text'>): string {
  const words = title || readable(text);
  return title || words.length <= LONGEST_CAPTION
    ? words
    : `${words.slice(0, LONGEST_CAPTION).replace(/\s+\S*$|\p{Cs}$/u, '')}…`;
}

/** The waivers without which the gate would not hold, each as a line that names its requirement. */
export function waiversInForce({ gate, decisions, requirements }: Report): string[] {
  const blockers = decisions.flatMap(({ enforce, blockers }) =>
    enforce ? blockers.filter(({ waived }) => waived) : [],
  );
  const ids = new Set(
    [...blockers, ...gate.findings.filter(({ lifted }) => lifted?.by === 'waiver')].map(({ id }) => id),
  );
  if (ids.size === 0) return [];
  const present = requirements
    .flatMap(({ id, waivers }) => (ids.delete(id) ? waivers : []))
    .filter(({ state }) => state === 'active');
  const absent = gate.findings.flatMap(({ id = '', lifted }): JudgedWaiver[] => {
    if (lifted?.by !== 'waiver' || !ids.delete(id)) return [];
    const { approver: by = '', expires = '', reason } = lifted;
    return [{ requirement: id, by, expires, reason, state: 'active' }];
  });
  return [...present, ...absent].map((waiver) => `${waiver.requirement}: ${describeWaiver(waiver)}`);
}

interface Headline {
  /** `good` is kept for a whole run whose gate holds. */
  tone: 'good' | 'unsure' | 'bad';
  text: string;
}

/** The one sentence with which every format states the gate's verdict. */
export function headline(report: Report): Headline {
  const { gate, run, diagnostics } = report;
  const part = run.target ? 'the requirements' : 'part of the spec';
  const scope =
    (run.filters?.length ? `the requirements that match ${run.filters.join(', ')}` : part) + onTargets(run.target);
  const unjudged = run.partial ? ` This partial run judged only ${scope}.` : '';
  const findings = count(standingFindings(report).length, 'finding');
  switch (gate.verdict) {
    case 'invalid':
      return { tone: 'bad', text: `Nothing was judged: ${count(diagnostics.filter(isProblem).length, 'error')}.` };
    case 'not-judged': {
      const shard = run.shard ? `shard ${run.shard.index} of ${run.shard.of}` : 'a shard';
      return { tone: 'unsure', text: `The gate was not judged: this is ${shard}.` };
    }
    case 'fails':
      return { tone: 'bad', text: `The gate fails: ${findings}.${unjudged}` };
    case 'cannot-tell':
      return {
        tone: gate.exitCode ? 'bad' : 'unsure',
        text: `Cannot tell whether the gate holds: the environment blocked checks that it depends on.${unjudged}`,
      };
    case 'holds': {
      if (run.partial)
        return { tone: 'unsure', text: `Partial run: no finding for ${scope}. The rest was not judged.` };
      const waived = gate.findings.filter(({ lifted }) => lifted?.by === 'waiver').length;
      if (waived) return { tone: 'unsure', text: `The gate holds with waivers: ${count(waived, 'finding')} waived.` };
      if (report.decisions.some(({ enforce, verdict }) => enforce && verdict === 'go-with-waivers')) {
        return { tone: 'unsure', text: 'The gate holds with waivers, which an enforced decision needs.' };
      }
      return { tone: 'good', text: 'The gate holds.' };
    }
  }
}

export const isBlocked = ({ failing, checks }: JudgedRequirement): boolean =>
  !failing && checks.some(({ outcome }) => outcome === 'blocked');

/** What did not pass, worst first. A shard knows only of the checks that it ran. */
export const shortOfPass = ({ requirements, run }: Report): JudgedRequirement[] =>
  requirements
    .filter(({ status, checks }) => (run.shard ? checks.some(({ outcome }) => outcome !== 'pass') : status !== 'pass'))
    .sort(bySeverity);

function describeShard({ requirements }: Report): string {
  const outcomes = requirements.flatMap(({ checks }) => checks.map(({ outcome }) => outcome));
  const counts = [...groupBy(outcomes, String)].map(([outcome, { length }]) => `${number(length)} ${outcome}`);
  return `${count(outcomes.length, 'check result')} in this shard${counts.length ? `: ${counts.join(', ')}` : ''}`;
}

export const describeCounts = ({ pass, partial, gap, signed }: Counts): string =>
  `${number(pass)} pass${signed ? ` (${number(signed)} by sign-off alone)` : ''}, ${number(partial)} partial, ${number(gap)} gap`;

export const describeExcluded = ({ excluded }: Counts) => (excluded ? `; ${number(excluded)} not applicable` : '');

/** A whole release in a line: its counts, and the headline of its gate. */
export const describeOutcome = (counts: Counts, gate: string): string =>
  `${describeCounts(counts)}${describeExcluded(counts)}. ${gate}`;

export const describeExclusion = ({ by, reason, signed, reported }: Exclusion): string =>
  `marked not applicable by ${by} (${reported ? 'in that project' : signed ? 'signed' : 'unsigned'}): ${reason}`;

/** What a decision takes on the word of other projects. */
export const describeTakenOnTrust = ({ selfExcluded, caveats }: JudgedDecision): string =>
  [
    selfExcluded && `${count(selfExcluded, 'exclusion')} that the projects made themselves`,
    caveats && `${count(caveats, 'result')} with a caveat`,
  ]
    .filter(Boolean)
    .join(' and ');

export function describeDecisionScope(decision: JudgedDecision): string {
  const { enforce, targets, excluded, unselected } = decision;
  return [
    enforce && 'enforced',
    onTargets(targets).trim(),
    excluded && `${number(excluded)} of its requirements not applicable`,
    unselected && `${number(unselected)} of its requirements not selected`,
    describeTakenOnTrust(decision),
  ]
    .filter(Boolean)
    .join(', ');
}

export const describeSelection = (selected: { count: number; of: number }): string =>
  `${number(selected.count)} of ${number(selected.of)} selected`;

export const describeBlockerState = ({ status, targets, waived }: Blocker): string =>
  `${status}${onTargets(targets)}${waived ? ', waived' : ''}`;

/** "3 pass, 1 partial, 2 gap", how many of those are failing or blocked, and the demands that none of them holds. */
export function describeSummary(report: Report): string {
  if (report.run.shard) return describeShard(report);
  const { summary, requirements } = report;
  const notes = Object.entries({
    failing: requirements.filter(({ failing }) => failing).length,
    blocked: requirements.filter(isBlocked).length,
  })
    .filter(([, total]) => total)
    .map(([word, total]) => `${number(total)} ${word}`);
  const counts = describeCounts(summary);
  const statuses = `${count(requirements.length, 'requirement')}: ${counts}${notes.length ? ` (${notes.join(', ')})` : ''}${describeExcluded(summary)}`;
  const { length: unmarked } = report.unmarked ?? [];
  return unmarked > 0 ? `${statuses}; ${count(unmarked, 'MUST sentence')} in no requirement` : statuses;
}

export const describeTests = (tests: { read: number; bound: number }): string =>
  `${count(tests.read, 'test case')} read, ${number(tests.bound)} linked to requirements`;

export function describeRun({ run: { sandbox, commit, dirty, base, tests } }: Report): string {
  const backend = sandbox?.backend === 'unsandboxed' ? 'none (--unsandboxed)' : (sandbox?.backend ?? 'no check ran');
  return [
    `Sandbox: ${backend}${sandbox?.image ? ` (${sandbox.image})` : ''}`,
    ...(commit ? [`commit ${commit.slice(0, 7)}${dirty ? ' with uncommitted changes' : ''}`] : []),
    ...(base ? [`against ${base.ref} at ${base.commit.slice(0, 7)}`] : []),
    ...(tests ? [describeTests(tests)] : []),
  ].join(', ');
}

export const describeReasons = ({ reasons }: JudgedRequirement): string[] =>
  reasons.map(({ kind, message }) => `${kind}: ${message}`);

export const describeWaiver = ({ state, by, expires, reason, targets, signed }: JudgedWaiver): string =>
  ({
    active: `waived${onTargets(targets)} by ${by} until ${expires}${signed ? ' (signed)' : ''}: ${reason}`,
    unneeded: `the waiver by ${by} is no longer needed`,
    expired: `the waiver by ${by} expired on ${expires}`,
    unsigned: `the waiver by ${by} does not count, because it is not signed`,
    unauthorised: `the waiver by ${by} does not count, because ${by} is not an approver`,
  })[state];

export const describeNextStep = ({ owner, action }: Pick<Blocker, 'owner' | 'action'>): string =>
  [owner && `owner: ${owner}`, action && `action: ${action}`].filter(Boolean).join('; ');
