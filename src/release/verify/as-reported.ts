import { readLock } from '../../inputs/lock/lock-file.ts';
import { converted } from '../../inputs/lock/older-locks.ts';
import type { ExcludedRequirement, JudgedRequirement, Report } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Project } from '../../pipeline/project.ts';
import { resultsOf } from '../../proofs/saved-reports/join-results.ts';

/** Leaves out the fields of a verdict that judging again would not overwrite. */
function writtenPart(reported: JudgedRequirement | ExcludedRequirement) {
  const { failing, signed, targets, accepted, ...written } = reported as JudgedRequirement;
  return written;
}

/** The requirements as the report has them. It lacks the flat text, which `covers` may quote, so the specs give that. */
function reportedRequirements({ requirements, excluded = [] }: Report, present: Map<string, Requirement>) {
  return [...requirements, ...excluded].map((reported): Requirement => {
    const { was = [], flat } = present.get(reported.id) ?? {};
    const clauses = 'clauses' in reported ? reported.clauses.map(({ text }) => text) : [];
    return {
      ...writtenPart(reported),
      was,
      clauses,
      flat: flat && { ...flat, hash: reported.formerHash ?? reported.hash },
    };
  });
}

/**
 * The packed project with the texts of its report. An earlier release may have read the same specs otherwise, and its
 * statuses are right if they follow from what it read.
 */
export function asReported(project: Project, report: Report): Project {
  const present = new Map(project.requirements.map((requirement) => [requirement.id, requirement]));
  const requirements = reportedRequirements(report, present);
  const onTarget = (annotated: Requirement[]) => {
    const byId = new Map(annotated.map((requirement) => [requirement.id, requirement]));
    return requirements.map((reported) => {
      const { gap, owner, action, tags, refines } = byId.get(reported.id) ?? reported;
      return { ...reported, gap, owner, action, tags, refines };
    });
  };
  // A sign-off is of one text, so it can be judged again only where that text is still read the same.
  const reread = new Set(requirements.filter(({ id, hash }) => present.get(id)?.hash !== hash).map(({ id }) => id));
  const signOffs = project.signOffs && {
    ...project.signOffs,
    results: [
      ...project.signOffs.results.filter(({ requirements: [id = ''] }) => !reread.has(id)),
      ...resultsOf(report).filter(({ source, requirements: [id = ''] }) => source === 'sign-off' && reread.has(id)),
    ],
  };
  return {
    ...project,
    requirements,
    byTarget: Object.fromEntries(Object.entries(project.byTarget ?? {}).map(([name, all]) => [name, onTarget(all)])),
    baseline: converted(readLock(project.root), requirements).baseline,
    signOffs,
  };
}
