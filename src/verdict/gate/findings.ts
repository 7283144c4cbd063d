import { CONFIG_FILE } from '../../model/config.ts';
import type { Finding, JudgedDecision, JudgedWaiver } from '../../model/report.ts';
import type { View } from '../status/assess.ts';
import { withReportViews } from '../status/report-views.ts';
import { type Case, isPartial } from '../case/case.ts';
import type { Difference } from '../compare/difference.ts';
import { type Setback, setbacksIn, sinceBase, sinceLock } from '../compare/since.ts';
import { judgeDecision } from './decisions.ts';
import { updatedPackages } from './packages.ts';
import { unboundSetbacks } from './unbound.ts';
import { waiving } from '../case/waivers.ts';

export interface Examined {
  /** Those of targets that are other projects too. */
  views: View[];
  /** Since the base or, without one, since the lock was accepted. */
  differences: Difference[];
  /** The improvements that the working lock lacks. */
  gains: Difference[];
  decisions: JudgedDecision[];
  findings: Finding[];
  usedWaivers: Set<JudgedWaiver>;
}

/** What two findings share when they are about the same thing. */
export function subjectOf({ id, rule, check, target, message }: Finding): string {
  if (isOfNoRequirement({ rule })) return message;
  const isAboutOutcome = check !== undefined && rule !== 'check-softened' && rule !== 'examines-less';
  return JSON.stringify([id, target, isAboutOutcome ? { check } : [rule, check]]);
}

/** Its reason goes into the lock's stanza `config`, and no waiver lifts it. */
export const isOfNoRequirement = ({ rule }: Pick<Finding, 'rule'>): boolean =>
  rule === 'guard-eased' || rule === 'unbound-failure' || rule === 'proof-updated';

export const findingOf = ({ id, rule, check, target, message, file, line }: Setback): Finding => ({
  ...(!isOfNoRequirement({ rule }) && { id }),
  rule,
  ...(check !== undefined && { check }),
  ...(target !== undefined && { target }),
  message,
  ...(file !== undefined && { file, line }),
});

/** With a base, the working lock still counts: what falls short of it would fail as soon as it is merged. */
function differencesOf(views: View[], given: Case): Pick<Examined, 'differences' | 'gains'> {
  // The one target that was run is another project, of which the lock holds nothing.
  if (views.length === 0) return { differences: [], gains: [] };
  const working = given.baseline ?? new Map();
  const fromLock = sinceLock(working, views, given);
  const gains = fromLock.filter(({ gain }) => gain);
  if (!given.base) return { differences: fromLock, gains };
  const fromBase = sinceBase(working, views, given);
  const open = new Set(
    setbacksIn(fromBase)
      .filter(({ accepted }) => accepted === undefined)
      .map(subjectOf),
  );
  const further = fromLock.filter((one) => one.step && !open.has(subjectOf({ ...one, rule: one.step.rule })));
  return { differences: given.baseline ? [...fromBase, ...further] : fromBase, gains };
}

/** Applies every rule of the gate to one set of outcomes. `certain` leaves out what the environment explains. */
export function examine(views: View[], waivers: JudgedWaiver[], given: Case, certain = false): Examined {
  const usedWaivers = new Set<JudgedWaiver>();
  const waive = waiving(waivers, usedWaivers);
  const { differences, gains } = differencesOf(views, given);
  const setbacks = [...setbacksIn(differences), ...unboundSetbacks(given), ...updatedPackages(given)].filter(
    ({ environmental }) => !(certain && environmental),
  );
  const allViews = withReportViews(views, given);
  const decisions = (isPartial(given) ? [] : given.config.decisions).map((decision) =>
    judgeDecision(decision, allViews, setbacks, waive, given),
  );

  const findings = setbacks.map((setback): Finding => {
    const finding = findingOf(setback);
    if (setback.accepted !== undefined) return { ...finding, lifted: { by: 'accepted', reason: setback.accepted } };
    const waiver = isOfNoRequirement(setback) ? undefined : waive(setback.id, setback.on);
    if (!waiver) return finding;
    return {
      ...finding,
      lifted: { by: 'waiver', reason: waiver.reason, approver: waiver.by, expires: waiver.expires },
    };
  });
  for (const [index, { id, title, verdict, enforce }] of decisions.entries()) {
    if (!enforce || verdict === 'go' || verdict === 'go-with-waivers') continue;
    const place = { file: CONFIG_FILE, line: given.config.decisions[index]?.line };
    findings.push({ rule: 'decision', id, message: `The enforced decision "${title}" is ${verdict}.`, ...place });
  }
  for (const { file } of given.checkFiles.filter(({ broken }) => broken)) {
    findings.push({ rule: 'check-file', message: `${file} could not be loaded, or declares no check.`, file });
  }
  return { views: allViews, differences, gains, decisions, findings, usedWaivers };
}
