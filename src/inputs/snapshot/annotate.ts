import type { Annotation, Config } from '../../model/config.ts';
import { isFor } from '../../verdict/case/case.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';

export interface Annotated {
  /** With what `annotate` gives them. Those that do not apply are among them. */
  requirements: Requirement[];
  /** The same, for each target that `annotate` gives attributes of its own. */
  byTarget?: Record<string, Requirement[]> | undefined;
}

function applied(requirement: Requirement, annotation: Annotation, unselected: Set<string>): Requirement {
  const result = { ...requirement };
  const annotated = new Set(requirement.annotated);
  for (const name of ['gap', 'owner', 'action'] as const) {
    if (annotation[name] === undefined) continue;
    result[name] = annotation[name];
    annotated.add(name);
  }
  for (const name of ['tags', 'refines'] as const) {
    // A pattern for a parent's children often takes in the parent too.
    const added =
      annotation[name]?.filter((item) => name === 'tags' || (item !== requirement.id && !unselected.has(item))) ?? [];
    result[name] = [...new Set([...result[name], ...added])];
    if (added.length > 0) annotated.add(name);
  }
  return { ...result, annotated: [...annotated] };
}

/** Each entry matches on what the spec itself says, so that their order decides only which value wins. */
export function annotate(
  written: Requirement[],
  config: Pick<Config, 'annotate' | 'targets'>,
  unselected: Requirement[] = [],
): Annotated {
  if (config.annotate.length === 0) return { requirements: written };
  const leftOut = new Set(unselected.map(({ id }) => id));
  const entries = config.annotate.map((entry) => ({ entry, matches: selectorMatcher(entry.match) }));
  const on = (target?: string) =>
    written.map((requirement) =>
      entries
        .filter(({ entry, matches }) => isFor(entry, target) && matches(requirement))
        .reduce((result, { entry }) => applied(result, entry, leftOut), requirement),
    );
  const special = Object.keys(config.targets).filter((name) =>
    config.annotate.some(({ targets }) => targets?.includes(name)),
  );
  return { requirements: on(), byTarget: Object.fromEntries(special.map((name) => [name, on(name)])) };
}
