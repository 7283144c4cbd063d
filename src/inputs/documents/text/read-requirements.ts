import type { Root } from 'hast';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Draft, SourceLine } from '../draft.ts';
import { anchorsIn } from '../html/anchors.ts';
import type { Slots } from '../html/slots.ts';
import type { Placed } from '../html/tree.ts';
import type { Marked } from '../markers/marker.ts';
import { describe } from './describe.ts';
import type { ClauseRules } from './keywords.ts';
import { markClauses } from './mark-clauses.ts';
import { footnotesOf, withinStruck } from './marks.ts';
import { proseAround } from './sections.ts';
import { textFaults } from './text-faults.ts';
import { titleWithMarkup } from './title.ts';
import { unmarkedClauses } from './unmarked.ts';

/** Reads the text of a page and of its requirements, and puts slots around their clauses. */
export function readRequirements(
  { tree, elements, file, lines }: { tree: Root; elements: Placed[]; file: string; lines: SourceLine[] },
  marked: Marked[],
  rules: ClauseRules,
  slots: Slots,
): Pick<Draft, 'requirements' | 'sections' | 'unmarked'> & { faults: Diagnostic[] } {
  const apart = new Set(marked.flatMap(({ element, aside = [] }) => [element, ...aside]));
  const page = { apart, footnotes: footnotesOf(tree), struck: withinStruck(elements) };
  const titles = marked.map(titleWithMarkup);
  // The header shows the title, so only a heading's anchors stay.
  for (const { heading } of marked) if (heading) heading.children = anchorsIn(heading, apart);
  const { blocks, sections, sectionOf } = proseAround(tree, marked, page);
  const unmarked = unmarkedClauses(blocks, rules.keyword, file, lines);

  const faults: Diagnostic[] = [];
  const close = slots.hold('</span>');
  const requirements = marked.map((mark, index) => {
    const { found, clauses } = describe(mark, titles[index], page, rules);
    const requirement = Object.assign(found, { section: sectionOf.get(mark.element) ?? 0 });
    markClauses(clauses, (clause) => slots.hold({ slot: 'clause', index, clause }), close);
    faults.push(...textFaults(requirement, mark.element, apart));
    return requirement;
  });
  return { requirements, sections, unmarked, faults };
}
