import { groupByRequirement } from '../model/requirement.ts';
import { isSound, readProject } from '../pipeline/project.ts';
import { renderList } from '../reporters/list.ts';
import { plain } from '../reporters/plain-text.ts';
import { scopeOf } from '../verdict/case.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run({ unmarked, ...flags }: Flags & { unmarked?: boolean }, filters: string[]): Promise<number> {
  const project = await readProject(runOptions(flags, filters));
  const inScope = scopeOf(filters);
  const tags = groupByRequirement(project.codeTags);
  const list = {
    version: 1 as const,
    run: project.run,
    requirements: project.requirements
      .filter(({ id }) => inScope(id))
      .map((requirement) => ({
        ...requirement,
        clauses: requirement.clauses.map((text) => ({ text })),
        codeTags: (tags.get(requirement.id) ?? []).map(({ requirement, ...tag }) => tag),
      })),
    ...(unmarked && { unmarked: project.unmarked }),
    diagnostics: project.diagnostics,
  };
  if (flags.json) printJson(list);
  else if (unmarked) {
    printDiagnostics(list.diagnostics);
    for (const { file, line, text } of project.unmarked) print(process.stdout, plain(`${file}:${line}  ${text}`));
    print(process.stdout, `MUST sentences outside any requirement: ${project.unmarked.length}`);
  } else print(process.stdout, renderList(list, styleOf(process.stdout)));
  return isSound(project.diagnostics) ? 0 : 2;
}
