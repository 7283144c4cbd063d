import type { Element, Root } from 'hast';
import { elementsOf, headingDepth } from '../html/tree.ts';
import type { Marked } from '../marker.ts';
import { contentOf, type BlockOrFrame } from './blocks.ts';
import { type Surroundings, TextWriter } from './kept-text.ts';
import { isFootnotes } from './marks.ts';
import { shownTitle } from './title.ts';

/** Some specs put a condition under a heading of the same rank as those of the requirements that it governs. */
const CONDITION = /^Condition\b/;

const ownProse = (part: BlockOrFrame): BlockOrFrame[] => {
  if (!('pieces' in part)) return [part];
  return part.heading ? [] : [{ ...part, pieces: part.pieces.filter(({ nested }) => !nested) }];
};

/** The text outside requirements, as blocks and by section, and the index of the section that each requirement is in. */
export function proseAround(tree: Root, marked: Marked[], page: Surroundings) {
  const sectionOf = new Map<Element, number>();
  if (marked.length === 0) return { blocks: contentOf(tree, page.apart).blocks, sections: [], sectionOf };
  const top = { title: '', depth: 0, index: 0, parent: undefined as number | undefined };
  const [all, open] = [[top], [top]];
  /** From which part on the prose belongs to which section. */
  const turns = [{ position: 0, index: 0 }];
  const headings = new Map(marked.map(({ element, heading }) => [element, heading]));

  function meet(node: Element, position: number): void {
    const isRequirement = page.apart.has(node);
    const depth = headingDepth(isRequirement ? headings.get(node) : node);
    const goesOn = (last = top) =>
      last.depth < depth || (isRequirement && last.depth === depth && CONDITION.test(last.title));
    while (depth > 0 && !goesOn(open.at(-1))) open.pop();
    const around = open.at(-1)?.index ?? 0;
    if (isRequirement) sectionOf.set(node, around);
    else if (depth > 0) {
      const section = { title: shownTitle(node), depth, index: all.length, parent: around };
      all.push(section);
      open.push(section);
    }
    if (isFootnotes(node)) turns.push({ position, index: -1 });
    else if (depth > 0 && turns.at(-1)?.index !== -1) turns.push({ position, index: open.at(-1)?.index ?? 0 });
  }
  const { blocks, parts } = contentOf(tree, page.apart, { meet });

  for (const { element } of marked) {
    if (sectionOf.size === marked.length) break;
    const index = sectionOf.get(element) ?? 0;
    for (const { node } of elementsOf(element)) if (headings.has(node)) sectionOf.set(node, index);
  }
  const prose = all.map((): BlockOrFrame[][] => []);
  turns.forEach(({ position, index }, turn) => prose[index]?.push(parts.slice(position, turns[turn + 1]?.position)));
  const sections = all.map(({ title, parent, index }) => {
    const own = (prose[index] ?? []).flat().flatMap(ownProse);
    return { title, parent, text: new TextWriter(page, own).whole(own) };
  });
  return { blocks, sections, sectionOf };
}
