import { type Assertion, broke, type CheckResult } from '../model/check.ts';
import { formatPlace, isProblem } from '../model/diagnostic.ts';
import {
  type Blocker,
  bySeverity,
  type Finding,
  type JudgedRequirement,
  type JudgedWaiver,
  type Report,
} from '../model/report.ts';
import { count, groupBy, number } from './layout.ts';

/** The findings that nothing has lifted; those that the environment explains come last. */
export const standingFindings = ({ gate }: Report): Finding[] =>
  gate.findings.filter(({ lifted }) => !lifted).sort((a, b) => Number(!!a.environmental) - Number(!!b.environmental));

/** A decision's ID may equal a requirement's. */
export const requirementOf = ({ rule, id }: Finding): string | undefined => (rule === 'decision' ? undefined : id);

export const describeFinding = ({ id, message }: Finding): string => (id === undefined ? message : `${id}: ${message}`);

export interface Headline {
  /** `good` is kept for a whole run whose gate holds. */
  tone: 'good' | 'unsure' | 'bad';
  text: string;
}

/** The one sentence with which every format states the gate's verdict. */
export function headline(report: Report): Headline {
  const { gate, run, diagnostics } = report;
  const scope = run.filters?.length ? `the requirements that match ${run.filters.join(', ')}` : 'part of the spec';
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
      if (waived) return { tone: 'unsure', text: `The gate holds, with ${count(waived, 'finding')} waived.` };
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

/** "3 pass, 1 partial, 2 gap", and how many of those that fell short are failing or blocked. */
export function describeSummary(report: Report): string {
  if (report.run.shard) return describeShard(report);
  const { summary, requirements } = report;
  const notes = Object.entries({
    failing: requirements.filter(({ failing }) => failing).length,
    blocked: requirements.filter(isBlocked).length,
  })
    .filter(([, total]) => total)
    .map(([word, total]) => `${number(total)} ${word}`);
  const counts = `${number(summary.pass)} pass, ${number(summary.partial)} partial, ${number(summary.gap)} gap`;
  return `${count(requirements.length, 'requirement')}: ${counts}${notes.length ? ` (${notes.join(', ')})` : ''}`;
}

export function describeRun({ run: { sandbox, commit, dirty, base } }: Report): string {
  const backend = sandbox?.backend === 'unsandboxed' ? 'none (--unsandboxed)' : (sandbox?.backend ?? 'no check ran');
  return [
    `Sandbox: ${backend}${sandbox?.image ? ` (${sandbox.image})` : ''}`,
    ...(commit ? [`commit ${commit.slice(0, 7)}${dirty ? ' with uncommitted changes' : ''}`] : []),
    ...(base ? [`against ${base.ref} at ${base.commit.slice(0, 7)}`] : []),
  ].join(', ');
}

export const describeReasons = ({ reasons }: JudgedRequirement): string[] =>
  reasons.map(({ kind, message }) => `${kind}: ${message}`);

export const describeWaiver = ({ state, by, expires, reason }: JudgedWaiver): string =>
  ({
    active: `waived by ${by} until ${expires}: ${reason}`,
    unneeded: `the waiver by ${by} is no longer needed`,
    expired: `the waiver by ${by} expired on ${expires} and lifts nothing`,
    unauthorised: `the waiver by ${by} lifts nothing: ${by} is not an approver`,
  })[state];

export const describeNextStep = ({ owner, action }: Pick<Blocker, 'owner' | 'action'>): string =>
  [owner && `owner: ${owner}`, action && `action: ${action}`].filter(Boolean).join('; ');

export const failedAssertions = ({ assertions }: CheckResult): Assertion[] =>
  assertions.filter(({ passed }) => !passed);

/** `toBe` and its like go without saying; any other matcher changes what "expected" means. */
export const describeExpected = ({ matcher, expected }: Assertion): string =>
  /^(toBe|toEqual|toStrictEqual|schema)$/.test(matcher) ? expected : `${matcher} ${expected}`.trim();

/** Expected against actual for each broken check, a line each, for formats that have no layout of their own. */
export const describeFailures = ({ checks }: JudgedRequirement): string[] =>
  checks
    .filter(({ outcome }) => broke(outcome))
    .flatMap((check) => [
      ...failedAssertions(check).map((assertion) => {
        const { label, actual, file } = assertion;
        const place = formatPlace(file ? assertion : check);
        return `${place}: ${label || check.name}: expected ${describeExpected(assertion)}, actual ${actual}`;
      }),
      ...(check.error ? [`${formatPlace(check.error.file ? check.error : check)}: ${check.error.message}`] : []),
    ]);
