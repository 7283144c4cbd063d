import type { Config, Standard } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import { selectorsOf } from '../../model/standard.ts';
import { annotate } from './annotate.ts';

/** The requirements that a `select` leaves out. It sees the tags that a standard gives itself, but not the project's. */
export function unselectedOf(written: Requirement[], config: Config, mayLeaveOut?: Set<string>): Set<string> {
  const selecting = Object.entries(config.standards).filter(([, { select }]) => select);
  if (selecting.length === 0) return new Set();
  const { requirements } = annotate(written, { annotate: config.annotate.filter((one) => one.standard), targets: {} });
  function leftOutBy([name, standard]: [string, Standard]): string[] {
    const isSelected = selectorMatcher(selectorsOf(name, standard));
    return requirements.filter((one) => one.standard === name && !isSelected(one)).map(({ id }) => id);
  }
  return new Set(selecting.flatMap(leftOutBy).filter((id) => mayLeaveOut?.has(id) ?? true));
}
