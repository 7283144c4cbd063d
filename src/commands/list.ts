import type { ListReport } from '../model/report.ts';
import { groupByRequirement, listed } from '../model/requirement.ts';
import { exclusionsOf } from '../verdict/case/exclusions.ts';
import { scopeOf } from '../verdict/status/selection.ts';
import { joinedExclusion } from '../verdict/status/standings.ts';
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
  const exclusionOf = exclusionsOf(project);
  const targets = options.target === undefined ? Object.keys(project.config.targets) : [options.target];
  const excluded = shown.flatMap((requirement) => {
    const all = (targets.length > 0 ? targets : [undefined]).map((target) => [
      target,
      exclusionOf(requirement.id, target),
    ]);
    if (all.some(([, exclusion]) => !exclusion)) return [];
    const { clauses, ...written } = listed(requirement);
    return [{ ...written, ...joinedExclusion(all as Parameters<typeof joinedExclusion>[0]) }];
  });
  const excludedIds = new Set(excluded.map(({ id }) => id));
  const tags = groupByRequirement(project.codeTags);
  const listing: Listing = {
    version: 1,
    run: project.run,
    requirements: shown
      .filter(({ id }) => !excludedIds.has(id))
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
  if (!listing.standards) return listing;
  return (await import('../proofs/secrets/in-params.ts')).withShownParams(listing, [], project.config);
});
