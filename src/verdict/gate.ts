import { LOCK_FILE } from '../model/baseline.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { type Diagnostic, warning } from '../model/diagnostic.ts';
import type { Finding, Gate, JudgedDecision, JudgedWaiver } from '../model/report.ts';
import { assess, type Assessed, type Checked, entriesFor } from './assess.ts';
import { type Case, scopeOf, workingBaseline } from './case.ts';
import { improvementOf } from './compare.ts';
import { judgeDecision } from './decisions.ts';
import { allSetbacks, type JudgedSetback, subjectOf } from './setbacks.ts';

export interface Examined {
  assessed: Map<string, Assessed>;
  setbacks: JudgedSetback[];
  decisions: JudgedDecision[];
  findings: Finding[];
}

/** Applies every rule of the gate to one set of outcomes. `waivers` holds the valid ones by requirement. */
export function examine(checked: Checked[], waivers: Map<string, JudgedWaiver>, given: Case): Examined {
  const assessed = assess(checked, workingBaseline(given));
  const setbacks = allSetbacks(assessed, given);
  const decisions = (given.filters.length > 0 ? [] : given.config.decisions).map((decision) =>
    judgeDecision(decision, assessed, (id) => waivers.has(id)),
  );

  const findings = setbacks.map(({ from, to, accepted, ...finding }): Finding => {
    const waiver = waivers.get(finding.id);
    if (accepted !== undefined) return { ...finding, lifted: { by: 'accepted', reason: accepted } };
    return waiver ? { ...finding, lifted: { by: 'waiver', reason: waiver.reason } } : finding;
  });
  for (const [index, { id, title, verdict, enforce }] of decisions.entries()) {
    if (!enforce || verdict === 'go' || verdict === 'go-with-waivers') continue;
    const place = { file: CONFIG_FILE, line: given.config.decisions[index]?.line };
    findings.push({ rule: 'decision', id, message: `The enforced decision "${title}" is ${verdict}.`, ...place });
  }
  for (const { file } of given.checkFiles.filter(({ broken }) => broken)) {
    findings.push({ rule: 'check-file', message: `${file} could not be loaded, or declares no check.`, file });
  }
  return { assessed, setbacks, decisions, findings };
}

/** Improvements that the working lock lacks. One with a waived finding is left out, as `accept` leaves it alone. */
function unacceptedImprovements({ assessed, findings }: Examined, given: Case): Finding[] {
  const inScope = scopeOf(given.filters);
  const waived = new Set(findings.filter(({ lifted }) => lifted?.by === 'waiver').map(({ id }) => id));
  return [...assessed.values()].flatMap((item): Finding[] => {
    const { id, file, line } = item.requirement;
    if (!inScope(id) || waived.has(id)) return [];
    const better = improvementOf(item, given.baseline ? entriesFor(item.requirement, given.baseline) : []);
    return better ? [{ rule: 'baseline-behind', id, message: `${better} The baseline lacks that.`, file, line }] : [];
  });
}

/** `ifUnblocked` is the same run with each blocked check at its baseline outcome. */
export function gateOf(
  actual: Examined,
  ifUnblocked: Examined,
  given: Case,
): { gate: Gate; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const certain = new Set(ifUnblocked.findings.filter(({ lifted }) => !lifted).map(subjectOf));
  const findings = actual.findings.map((finding): Finding =>
    finding.lifted || certain.has(subjectOf(finding)) ? finding : { ...finding, environmental: true },
  );
  // A blocked check can be the excuse for unproven clauses that would stay unproven if it ran.
  const found = new Set(findings.map(subjectOf));
  findings.push(...ifUnblocked.findings.filter((one) => one.rule === 'uncovered' && !found.has(subjectOf(one))));

  const behind = unacceptedImprovements(actual, given);
  if (behind.length > 0) {
    const ids =
      behind
        .slice(0, 3)
        .map(({ id }) => id)
        .join(', ') + (behind.length > 3 ? ` and ${behind.length - 3} more` : '');
    const message = `The baseline is behind, so these improvements are unprotected: ${ids}.`;
    diagnostics.push(
      warning('baseline-behind', message, `Run \`upheld accept\` and commit ${LOCK_FILE}.`, { file: LOCK_FILE }),
    );
    if (given.frozen) for (const finding of behind) findings.push(finding);
  }

  const open = findings.filter(({ lifted }) => !lifted);
  if (open.length === 0) return { gate: { verdict: 'holds', exitCode: 0, findings }, diagnostics };
  if (open.some(({ environmental }) => !environmental))
    return { gate: { verdict: 'fails', exitCode: 1, findings }, diagnostics };
  const message = 'The environment blocked checks that held in the baseline, so the gate cannot tell.';
  diagnostics.push(
    warning('cannot-tell', message, 'Run `upheld preflight` to see what is denied. With --ci this is exit 3.'),
  );
  return { gate: { verdict: 'cannot-tell', exitCode: given.ci ? 3 : 0, findings }, diagnostics };
}
