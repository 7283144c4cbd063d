import type { ListReport } from '../model/report.ts';
import { groupByRequirement, listed } from '../model/requirement.ts';
import { targetsOf } from '../verdict/case/case.ts';
import { exclusionsOf } from '../verdict/case/exclusions.ts';
import { scopeOf } from '../verdict/status/selection.ts';
import { settingOf } from '../pipeline/report.ts';
import { command } from './command.ts';
import type { Flags, SPEC_FLAGS } from './flags.ts';
import { readProject } from './read-project.ts';

export type ListOptions = Pick<Flags, keyof typeof SPEC_FLAGS | 'select' | 'at' | 'target' | 'signal'> & {
  unmarked?: boolean;
};
export type Listing = ListReport;

export const list = command('list', async (options, { unmarked }: ListOptions): Promise<Listing> => {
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
});
