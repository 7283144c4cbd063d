import type { Root } from 'hast';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Draft, DraftRequirement, SourceLine } from '../draft.ts';
import { anchorsIn } from './anchors.ts';
import type { Slots } from '../html/slots.ts';
import { type Placed, plainText } from '../html/tree.ts';
import type { Marked } from '../marker.ts';
import { describe } from './describe.ts';
import type { ClauseRules } from './keywords.ts';
import { markClauses } from './mark-clauses.ts';
import { footnotesOf, withinStruck } from './marks.ts';
import { blanksIn, fillParameters, type ParameterValues } from './parameters.ts';
import { proseAround } from './sections.ts';
import { textFaults } from './text-faults.ts';
import { titleWithMarkup } from './title.ts';
import { unmarkedClauses } from './unmarked.ts';

interface Page {
  tree: Root;
  elements: Placed[];
  file: string;
  lines: SourceLine[];
  /** Only a standard has these. */
  parameters: { values: ParameterValues; labels: Map<string, string> } | undefined;
}

/** Reads the text of a page and of its requirements, and puts slots around their clauses. */
export function readRequirements(
  { tree, elements, file, lines, parameters }: Page,
  marked: Marked[],
  rules: ClauseRules,
  slots: Slots,
): Pick<Draft, 'requirements' | 'sections' | 'unmarked' | 'parameters'> & { faults: Diagnostic[] } {
  const apart = new Set(marked.flatMap(({ element, aside = [] }) => [element, ...aside]));
  const page = { apart, footnotes: footnotesOf(tree), struck: withinStruck(elements) };
  const titles = marked.map(titleWithMarkup);
  // The header shows the title, so only a heading's anchors stay.
  for (const { heading } of marked) if (heading) heading.children = anchorsIn(heading, apart);
  const texts = [tree, ...titles.filter((title) => title !== undefined)];
  const names = parameters ? fillParameters(texts, parameters.values, parameters.labels) : [];
  const { blocks, sections, sectionOf } = proseAround(tree, marked, page);
  const unmarked = unmarkedClauses(blocks, rules.keyword, file, lines);

  const faults: Diagnostic[] = [];
  const close = slots.hold('</span>');
  const requirements = marked.map((mark, index) => {
    const title = titles[index];
    if (title && names.length > 0 && mark.title.includes('{{')) mark.title = plainText(title);
    const { found, clauses } = describe(mark, title, page, rules);
    const requirement: DraftRequirement = Object.assign(found, { section: sectionOf.get(mark.element) ?? 0 });
    const blanks = names.length > 0 ? blanksIn(title ? [title, mark.element] : [mark.element]) : [];
    if (blanks.length > 0) requirement.blanks = blanks;
    if (mark.introduced) {
      // The set is shared, since a copy for each requirement would take quadratic time.
      for (const block of mark.introduced) apart.add(block);
      const { hash, flat } = describe(mark, title, page, rules).found;
      for (const block of mark.introduced) apart.delete(block);
      if (hash !== found.hash) requirement.shorterHashes = flat ? [hash, flat.hash] : [hash];
    }
    markClauses(clauses, (clause) => slots.hold({ slot: 'clause', index, clause }), close);
    faults.push(...textFaults(requirement, mark, apart));
    return requirement;
  });
  return { requirements, sections, unmarked, ...(names.length > 0 && { parameters: names }), faults };
}
