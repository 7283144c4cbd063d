import { groupPairs } from '../../../model/group-by.ts';
import { isJudged, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { requirementLine } from './links.ts';
import { markup, type Markup } from './markup.ts';
import { nextStep, reasonList } from './standing.ts';

/** Past this depth a branch starts again at the margin. */
const DEEPEST = 8;

/** What `refines` builds. A requirement with several parents is unfolded under the first. */
export function refinementTree(page: SitePage) {
  const all = [...page.site.requirements.values()];
  const children = groupPairs(all.flatMap((child) => child.refines.map((parent) => [parent, child] as const)));
  const roots = all.filter(
    ({ id, refines }) => children.has(id) && !refines.some((parent) => page.site.requirements.has(parent)),
  );
  const unfolded = new Set<string>();

  function branch(requirement: ShownRequirement, depth: number): Markup {
    const line = requirementLine(page, requirement);
    const below = children.get(requirement.id);
    if (unfolded.has(requirement.id)) return markup`<li>${line}<p class="upheld-quiet">Also listed above.</p></li>`;
    if (below && depth === DEEPEST) {
      roots.push(requirement);
      return markup`<li>${line}<p class="upheld-quiet">Continued below.</p></li>`;
    }
    unfolded.add(requirement.id);
    const own = isJudged(requirement) ? requirement.reasons.filter(({ kind }) => kind !== 'child') : [];
    return markup`<li>
      ${line}${reasonList(page, own, requirement)}${own.length > 0 && nextStep(requirement)}
      ${below && markup`<ul class="upheld-tree">${below.map((child) => branch(child, depth + 1))}</ul>`}
    </li>`;
  }
  const trees: Markup[] = [];
  for (const root of roots) trees.push(branch(root, 0));
  return markup`<ul class="upheld-card upheld-list">${trees}</ul>`;
}
