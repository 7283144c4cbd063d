import { check, explain, list } from '../../../api.ts';
import { formatPlace, isProblem, isSound, Refusal } from '../../../model/diagnostic.ts';
import { needsReview } from '../../../model/report.ts';
import { changesInOrder } from '../../../outputs/wording/changes.ts';
import { shortOfPass, standingFindings } from '../../../outputs/wording/wording.ts';
import { draftCheck, lastAccepted, readEdited, type ServerFlags } from '../../../commands/editing.ts';
import { requirementNamed } from '../../../model/requirement-named.ts';
import { changeItem, checkItems, diagnosticItem, findingItem, runFacts, shortfallItem } from './items.ts';
import { type Answer, brief, inParts } from './pages.ts';

const FOR_A_PERSON = 'Only a person can accept, waive or sign.';

export async function listRequirements({ sandbox, ...setting }: ServerFlags, select?: string[]): Promise<Answer> {
  const { requirements, excluded, diagnostics } = await list({ ...setting, select });
  if (diagnostics.some(isProblem)) throw new Refusal(...diagnostics.filter(isProblem));
  const { baseline } = await readEdited(setting);
  return {
    facts: { warnings: diagnostics.length, ...(excluded && { excluded: excluded.length }) },
    items: requirements.map(({ id, was, title, text, ...place }) => ({
      ...{ id, title: brief(title || text, 80), at: formatPlace(place) },
      lastAccepted: lastAccepted({ id, was }, baseline)?.status,
    })),
    next: 'No check has run: lastAccepted is from the baseline. Call run_checks to learn what is unproven now.',
  };
}

export async function runChecks(setting: ServerFlags, select: string[] | undefined): Promise<Answer> {
  const report = await check({ ...setting, select });
  const facts = runFacts(report);
  const [findings, short] = [standingFindings(report), shortOfPass(report)];
  const errors = report.diagnostics.filter(isProblem);
  const warnings = report.diagnostics.filter((one) => !isProblem(one));
  const isUnchecked = short[0]?.reasons[0]?.kind === 'unchecked';
  const steps = [
    errors.length > 0 && 'Fix the errors, then call run_checks again.',
    short[0] &&
      `The worst is first. Call ${isUnchecked ? 'draft_check' : 'explain_requirement'} with the id ${short[0].id}.`,
    findings.length > 0 && `Fix the findings, or report them. ${FOR_A_PERSON}`,
    report.requirements.length === 0 && 'None of these applies, so nothing was checked.',
    'These all pass. Call review_changes before you hand over.',
  ];
  return {
    facts: { ...facts, findings: findings.length, warnings: warnings.length },
    items: [
      errors.map(diagnosticItem),
      short.map(shortfallItem),
      findings.map(findingItem),
      warnings.map(diagnosticItem),
    ].flat(),
    next: steps.find(Boolean) as string,
  };
}

export async function explainRequirement(setting: ServerFlags, given: string): Promise<Answer> {
  const report = await explain({ ...setting, select: [given] });
  const { ranAt } = runFacts(report);
  const [requirement] = report.requirements;
  if (!requirement) {
    const items = (report.excluded ?? []).map(({ reason, by }) => ({
      kind: 'excluded',
      reason: brief(reason, 1000),
      by,
    }));
    return {
      facts: { id: brief(given), status: 'excluded', ranAt },
      items,
      next: 'It does not apply, and needs no check.',
    };
  }
  const { id, title, status, failing, text, reasons, clauses, checks } = requirement;
  const steps = 'remedies' in report ? report.remedies : [];
  const next =
    reasons[0]?.kind === 'unchecked'
      ? `Call draft_check with the id ${id}.`
      : `Take the steps, then call run_checks for ${id}. Fix the product or the evidence; do not weaken a check. ${FOR_A_PERSON}`;
  return {
    facts: { id, title: brief(title), status, failing, at: formatPlace(requirement), ranAt },
    items: [
      ...inParts(text).map((part) => ({ kind: 'text', text: part })),
      ...reasons.map(({ kind, message }) => ({ kind: 'reason', reason: kind, message: brief(message, 500) })),
      ...checks.flatMap(checkItems),
      ...steps.map((step) => ({ kind: 'step', text: brief(step, 500) })),
      ...clauses.map((clause) => ({ kind: 'clause', state: clause.state, text: brief(clause.text, 1000) })),
      ...report.diagnostics.filter(isProblem).map(diagnosticItem),
    ],
    next: status === 'pass' ? 'It passes. Call review_changes before you hand over.' : next,
  };
}

export async function reviewChanges(setting: ServerFlags, base: string): Promise<Answer> {
  const report = await check({ ...setting, base });
  const facts = runFacts(report);
  const standing = standingFindings(report);
  const changes = changesInOrder(report);
  const toRead = changes.filter(({ kind }) => needsReview(kind)).length;
  // What makes the comparison itself doubtful comes as a diagnostic, so none is left out.
  const items = [
    ...[...standing, ...report.gate.findings.filter(({ lifted }) => lifted)].map(findingItem),
    ...changes.map(changeItem),
    ...report.diagnostics.map(diagnosticItem),
  ];
  const steps = [
    standing.length > 0 && `Undo or fix what each finding names, or report it. ${FOR_A_PERSON}`,
    toRead > 0 && 'A reviewer will read these changes. See that each was meant, and say why when you hand over.',
    'No change needs a reason. Read any warning, then hand over.',
  ];
  return {
    facts: { ...facts, base: report.run.base?.commit, findings: standing.length, changesToReview: toRead },
    items,
    next: steps.find(Boolean) as string,
  };
}

export async function draftCheckFor(setting: ServerFlags, given: string): Promise<Answer> {
  const project = await readEdited(setting);
  if (!isSound(project.diagnostics)) throw new Refusal(...project.diagnostics);
  const requirement = requirementNamed(given, project.requirements);
  const { file, exists, source } = draftCheck(project, requirement);
  const save = !file
    ? 'Add it to a check file'
    : exists
      ? 'That file is there, so add the check to it'
      : 'Save it as `file`';
  return {
    facts: { id: requirement.id, file, exists },
    items: inParts(source).map((part) => ({ kind: 'source', text: part })),
    next: `The items' texts join to the source. ${save}, put assertions on real evidence in place of each missing(), then call run_checks for ${requirement.id}.`,
  };
}
