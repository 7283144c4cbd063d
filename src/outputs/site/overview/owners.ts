import type { JudgedRequirement } from '../../../model/report.ts';
import { count } from '../../wording/layout.ts';
import { ownerAnchor } from '../addresses.ts';
import { blockingIds, shortfallOf } from './decisions.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';
import { requirementLine } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';

const isOpen = ({ status, checks }: JudgedRequirement) =>
  status !== 'pass' || checks.some(({ signOff }) => signOff?.next);

/** For each person, what waits for them and which decisions wait for that. */
export function ownerSections(page: SitePage) {
  const { site, root } = page;
  const waiting = site.report.decisions.flatMap((decision) =>
    [...blockingIds([decision])].map((id) => ({ id, decision })),
  );
  const heldUp = groupBy(waiting, ({ id }) => id);
  function item(requirement: JudgedRequirement) {
    const titles = heldUp.get(requirement.id)?.map(({ decision }) => decision.title);
    return markup`<li>
      ${requirementLine(page, requirement)}${shortfallOf(page, requirement)}
      ${titles && markup`<p class="upheld-quiet"><b>Holds up:</b> ${titles.join('; ')}</p>`}
    </li>`;
  }
  const sections = [...site.byOwner].map(([owner, held]) => {
    const open = held.filter(isOpen);
    return markup`<section>
      <h2 id="${ownerAnchor(owner)}">${owner}</h2>
      <p class="upheld-quiet">${open.length} of ${count(held.length, 'requirement')} open</p>
      ${open.length > 0 && markup`<ul class="upheld-card upheld-list">${open.map(item)}</ul>`}
    </section>`;
  });
  const unowned = site.worstFirst.filter(({ owner, status }) => !owner && status !== 'pass').length;
  return markup`${sections}
    ${unowned > 0 && markup`<p>Open with no owner: ${count(unowned, 'requirement')}, in <a href="${root}matrix/">the matrix</a>.</p>`}`;
}
