import type { Blocker, JudgedDecision } from '../../../model/report.ts';
import { someOf } from '../../../model/some-of.ts';
import { alikeTargets, narrowed } from '../../../model/targets.ts';
import { count, number } from '../../wording/layout.ts';
import { matrixQuery, ownerAnchor } from '../addresses.ts';
import { markup } from '../markup/markup.ts';
import { explanation } from '../markup/shortlist.ts';
import type { SitePage } from '../page.ts';
import { KEPT_ITEMS } from '../site.ts';
import { isOpen, shortfallItem } from './shortfall.ts';

/** For each of these IDs, the decisions that it blocks, itself or as a cause. */
function waitingFor(ids: Set<string>, decisions: JudgedDecision[]) {
  const waiting = new Map<string, Map<JudgedDecision, Blocker>>([...ids].map((id) => [id, new Map()]));
  for (const decision of decisions) {
    for (const blocker of decision.blockers) {
      for (const one of [...(blocker.causes ?? []), blocker]) waiting.get(one.id)?.set(decision, one);
    }
  }
  return waiting;
}

/** For each person, what waits for them and which decisions wait for that. */
export function ownerSections(page: SitePage) {
  const { site, root } = page;
  const people = [...site.byOwner].map(([owner, held]) => {
    const open = held.map(({ requirement, targets }) => narrowed(requirement, targets)).filter(isOpen);
    return { owner, held: held.length, open: open.length, shown: open.slice(0, KEPT_ITEMS) };
  });
  const waiting = waitingFor(new Set(people.flatMap(({ shown }) => shown.map(({ id }) => id))), site.report.decisions);
  const sections = people.map(({ owner, held, open, shown }) => {
    const items = shown.map((requirement) => {
      const isTheirs = (name: string) => !requirement.targets || name in requirement.targets;
      const titles = [...(waiting.get(requirement.id) ?? [])]
        .filter(([decision, blocker]) => (blocker.targets ?? decision.targets)?.some(isTheirs) ?? true)
        .map(([{ title }]) => title);
      return markup`<li>
        ${shortfallItem(page, requirement)}
        ${titles.length > 0 && markup`<p class="upheld-quiet"><b>Holds up:</b> ${someOf(titles, 5)}</p>`}
      </li>`;
    });
    return markup`<section>
      <h2 id="${ownerAnchor(owner)}">${owner}</h2>
      <p class="upheld-quiet">
        ${number(open)} of <a href="${root}${matrixQuery({ owner })}">${count(held, 'requirement')}</a> open
        ${open > shown.length && `. The first ${shown.length} are shown here.`}
      </p>
      ${open > 0 && markup`<ul class="upheld-card upheld-list">${items}</ul>`}
    </section>`;
  });
  const unowned = site.worstFirst.filter(
    (one) =>
      !one.owner &&
      one.status !== 'pass' &&
      alikeTargets(one).some(({ seen }) => !seen.owner && seen.status !== 'pass'),
  ).length;
  return markup`${explanation('An owner is the person or team that answers for a requirement. It is open until it passes and nobody has to sign it.')}
    ${sections}
    ${unowned > 0 && markup`<p>Open with no owner: ${count(unowned, 'requirement')}, in <a href="${root}matrix/">the matrix</a>.</p>`}`;
}
