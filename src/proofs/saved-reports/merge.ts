import { isReportTarget, targetsOf } from '../../verdict/case/case.ts';
import type { Project } from '../project.ts';
import { refuseReport, type Saved } from './saved-report.ts';

const ALL_PARTS = 'Give each shard or target of one run exactly once.';

/** The shards of one target, or of all, in the order of their indexes. A report that is no shard is the only one. */
function inOrder(parts: Saved[], target: string | undefined): Saved[] {
  const of = parts[0]?.report.run.shard?.of ?? 1;
  const forTarget = target === undefined ? '' : ` for ${target}`;
  const shards = new Map<number, Saved>();
  for (const part of parts) {
    const { index, of: total } = part.report.run.shard ?? { index: 1, of: 1 };
    const name = part.report.run.shard ? `is shard ${index}/${total}${forTarget}` : `is the report${forTarget}`;
    if (total !== of) throw refuseReport(part.file, `${name}, but the others are of ${of}.`, ALL_PARTS);
    if (shards.has(index)) throw refuseReport(part.file, `${name}, which is repeated.`, ALL_PARTS);
    shards.set(index, part);
  }
  return Array.from({ length: of }, (_, offset) => {
    const part = shards.get(offset + 1);
    if (part) return part;
    throw refuseReport(
      parts.length > 0 ? `Shard ${offset + 1}/${of}${forTarget}` : `The report${forTarget}`,
      'is missing.',
      ALL_PARTS,
    );
  });
}

/** Refuses reports that are not, together, one whole run of this commit. */
export function wholeRunOf(parts: Saved[], project: Project): Saved[] {
  const backend = parts.find(({ report }) => report.run.sandbox)?.report.run.sandbox?.backend;
  const named = [...new Set(parts.flatMap(({ report }) => report.run.target ?? []))];
  // A target that is another project needs no part: where it has none, its report is read now.
  const needed = named.length > 0 ? targetsOf(project) : [undefined];
  const targets = [...needed, ...named.filter((name) => isReportTarget(project, name))];
  for (const { file, report } of parts) {
    const { shard, target, filters, commit, sandbox, upheld } = report.run;
    if (filters || (!shard && target === undefined)) {
      throw refuseReport(file, 'is not a shard.', 'Make the parts with `upheld check --shard 1/4` or `--target NAME`.');
    }
    if (!targets.includes(target))
      throw refuseReport(
        file,
        `is for ${target ?? 'every target'}, which does not fit the others or the config.`,
        ALL_PARTS,
      );
    if (commit !== project.run.commit) {
      throw refuseReport(
        file,
        `was made at the commit ${commit ?? '(none)'}, but this is ${project.run.commit ?? '(none)'}.`,
      );
    }
    if (upheld !== parts[0]?.report.run.upheld)
      throw refuseReport(file, `was made by Upheld ${upheld}, unlike the others.`);
    if (sandbox && sandbox.backend !== backend) {
      throw refuseReport(file, `ran in ${sandbox.backend}, the others in ${backend}.`, 'Name one with --sandbox.');
    }
  }
  return targets.flatMap((target) =>
    inOrder(
      parts.filter(({ report }) => report.run.target === target),
      target,
    ),
  );
}
