import { CONFIG_FILE } from '../model/config.ts';
import type { Finding, JudgedDecision, JudgedWaiver } from '../model/report.ts';
import type { View } from './assess.ts';
import { type Case, isPartial } from './case.ts';
import { judgeDecision } from './decisions.ts';
import type { JudgedSetback, Setback } from './setbacks/setback.ts';
import { allSetbacks } from './setbacks/setbacks.ts';
import { waiving } from './waivers.ts';

export interface Examined {
  views: View[];
  setbacks: JudgedSetback[];
  decisions: JudgedDecision[];
  findings: Finding[];
  usedWaivers: Set<JudgedWaiver>;
}

export const findingOf = ({ id, rule, check, target, message, file, line }: Setback): Finding => ({
  id,
  rule,
  ...(check !== undefined && { check }),
  ...(target !== undefined && { target }),
  message,
  ...(file !== undefined && { file, line }),
});

/** Applies every rule of the gate to one set of outcomes. `certain` leaves out what the environment explains. */
export function examine(views: View[], waivers: JudgedWaiver[], given: Case, certain = false): Examined {
  const usedWaivers = new Set<JudgedWaiver>();
  const waive = waiving(waivers, usedWaivers);
  const setbacks = allSetbacks(views, given).filter(({ environmental }) => !(certain && environmental));
  const decisions = (isPartial(given) ? [] : given.config.decisions).map((decision) =>
    judgeDecision(decision, views, setbacks, waive, given),
  );

  const findings = setbacks.map((setback): Finding => {
    const finding = findingOf(setback);
    if (setback.accepted !== undefined) return { ...finding, lifted: { by: 'accepted', reason: setback.accepted } };
    const waiver = waive(setback.id, setback.on);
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
  for (const { message, file, line } of given.unboundFailures?.filter(({ fails }) => fails) ?? []) {
    findings.push({ rule: 'unbound-failure', message, file, line });
  }
  return { views, setbacks, decisions, findings, usedWaivers };
}
