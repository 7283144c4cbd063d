import { readLock } from '../../inputs/lock/lock-file.ts';
import { converted } from '../../inputs/lock/older-locks.ts';
import type { JudgedRequirement, Report } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';

/** The requirements as the report has them. It lacks the flat text, which `covers` may quote, so the specs give that. */
function reportedRequirements({ requirements, excluded = [] }: Report, present: Map<string, Requirement>) {
  return [...requirements, ...excluded].map((reported): Requirement => {
    const { was = [], flat } = present.get(reported.id) ?? {};
    const clauses = 'clauses' in reported ? reported.clauses.map(({ text }) => text) : [];
    // Judging again would not overwrite these fields of a verdict.
    const { failing, signed, targets, accepted, ...written } = reported as JudgedRequirement;
    return { ...written, was, clauses, flat: flat && { ...flat, hash: reported.formerHash ?? reported.hash } };
  });
}

/**
 * The packed project with the texts of its report. An earlier release may have read the same specs otherwise, and its
 * statuses are right if they follow from what it read.
 */
export function asReported(project: Snapshot, report: Report): Snapshot {
  const present = new Map(project.requirements.map((requirement) => [requirement.id, requirement]));
  const requirements = reportedRequirements(report, present);
  const onTarget = (annotated: Requirement[]) => {
    const byId = new Map(annotated.map((requirement) => [requirement.id, requirement]));
    return requirements.map((reported) => {
      const { gap, owner, action, tags, refines } = byId.get(reported.id) ?? reported;
      return { ...reported, gap, owner, action, tags, refines };
    });
  };
  return {
    ...project,
    requirements,
    byTarget: Object.fromEntries(Object.entries(project.byTarget ?? {}).map(([name, all]) => [name, onTarget(all)])),
    baseline: converted(readLock(project.root), requirements).baseline,
  };
}
