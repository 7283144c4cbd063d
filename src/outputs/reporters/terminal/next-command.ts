import type { Report } from '../../../model/report.ts';
import { requirementOf, shortOfPass, standingFindings } from '../../wording/wording.ts';

interface Suggestion {
  command: string;
  purpose: string;
}

const ACCEPT = { command: 'upheld accept', purpose: 'record the improvements, so that the gate protects them' };

const explain = (id?: string, purpose = 'see what would make it pass') => ({
  command: `upheld explain ${id}`,
  purpose,
});

function afterFailure(report: Report): Suggestion[] {
  const findings = standingFindings(report).filter(({ environmental }) => !environmental);
  if (findings.every(({ rule }) => rule === 'baseline-behind')) return [ACCEPT];
  const acceptable = findings.filter(({ rule }) => !['decision', 'check-file', 'baseline-behind'].includes(rule));
  const known = new Set(report.requirements.map(({ id }) => id));
  const blockers = report.decisions.flatMap(({ enforce, blockers }) => (enforce ? blockers : []));
  const suspect = [
    ...acceptable.map(requirementOf),
    ...blockers.filter(({ waived }) => !waived).map(({ id }) => id),
  ].find((id) => id !== undefined && known.has(id));
  const ids = [...new Set(acceptable.map(({ id }) => id))];
  const suggestions = suspect ? [explain(suspect)] : [];
  if (findings.some(({ rule }) => rule === 'check-file')) {
    return [{ command: 'upheld check', purpose: 'once the check file loads' }, ...suggestions];
  }
  if (!acceptable.length) return suggestions;
  const command = ['upheld accept', ...(ids.length <= 3 && !ids.includes(undefined) ? ids : []), '--reason "…"'].join(
    ' ',
  );
  return [...suggestions, { command, purpose: 'only if the change is intended' }];
}

function afterSuccess(report: Report): Suggestion[] {
  if (report.diagnostics.some(({ code }) => code === 'baseline-behind')) return [ACCEPT];
  const [worst] = shortOfPass(report);
  if (!worst) return [];
  return worst.reasons[0]?.kind === 'unchecked'
    ? [{ command: `upheld init --check ${worst.id}`, purpose: 'start a check for it' }]
    : [explain(worst.id)];
}

function afterDoubt(report: Report): Suggestion[] {
  const hidden = standingFindings(report).find(({ rule }) => rule === 'blocked-failure');
  return [
    ...(hidden ? [explain(hidden.id, 'see whether the denial caused the failure')] : []),
    { command: 'upheld preflight', purpose: 'see what this sandbox grants and denies' },
  ];
}

export function nextCommands(report: Report): Suggestion[] {
  switch (report.gate.verdict) {
    case 'invalid':
      return [];
    case 'not-judged':
      return [{ command: 'upheld merge FILE…', purpose: "join every shard's JSON report into one result" }];
    case 'cannot-tell':
      return afterDoubt(report);
    case 'fails':
      return afterFailure(report);
    case 'holds':
      return afterSuccess(report);
  }
}
