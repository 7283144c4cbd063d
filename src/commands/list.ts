import type { ListReport } from '../model/report.ts';
import { groupByRequirement, listed } from '../model/requirement.ts';
import { targetsOf } from '../verdict/case.ts';
import { exclusionsOf } from '../verdict/exclusions.ts';
import { scopeOf } from '../verdict/selection.ts';
import type { RunOptions } from '../inputs/options.ts';
import { readProject, settingOf } from '../pipeline/project.ts';
import { type Flags, SPEC_FLAGS } from './flags.ts';

export const FLAGS = { ...SPEC_FLAGS, select: 'list', at: 'string', target: 'string', unmarked: 'boolean' } as const;
export type ListOptions = Pick<Flags, keyof typeof SPEC_FLAGS | 'select' | 'at' | 'target' | 'signal'> & {
  unmarked?: boolean;
};
export type Listing = ListReport;

export async function run(options: RunOptions, { unmarked }: ListOptions): Promise<Listing> {
  const project = await readProject(options);
  const inScope = scopeOf(options.filters ?? [], project);
  const shown = project.requirements.filter(({ id }) => inScope(id));
  const exclusionOf = exclusionsOf(settingOf(project));
  const excluded = shown.flatMap((requirement) => {
    const exclusion =
      !project.applies(requirement.id) && exclusionOf(requirement.id, options.target ?? targetsOf(project)[0]);
    if (!exclusion) return [];
    const { clauses, ...written } = listed(requirement);
    return [{ ...written, ...exclusion }];
  });
  const tags = groupByRequirement(project.codeTags);
  return {
    version: 1,
    run: project.run,
    requirements: shown
      .filter(({ id }) => project.applies(id))
      .map((requirement) => ({
        ...listed(requirement),
        clauses: requirement.clauses.map((text) => ({ text })),
        codeTags: (tags.get(requirement.id) ?? []).map(({ requirement, ...tag }) => tag),
      })),
    ...(excluded.length > 0 && { excluded }),
    ...(project.standards && { standards: project.standards }),
    ...(unmarked && { unmarked: project.unmarked }),
    diagnostics: project.diagnostics,
  };
}
