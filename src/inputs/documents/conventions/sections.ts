import path from 'node:path';
import GithubSlugger from 'github-slugger';
import type { Element, ElementContent, Parents, Root } from 'hast';
import {
  element,
  elementsOf,
  hasClass,
  headingDepth,
  isBlank,
  isElement,
  plainText,
  runFrom,
  wrap,
} from '../html/tree.ts';
import { opensSection } from '../markers/shapes.ts';
import { contentOf } from '../text/blocks.ts';
import { definesKeywords } from '../text/keywords.ts';
import { isFootnotes } from '../text/marks.ts';
import { clausesOutside } from '../text/unmarked.ts';
import { type Convention, type Found, lineOf } from './convention.ts';

/** Leaves room for the path within the limit of an ID. */
const LONGEST_ANCHOR = 100;

const asIdPart = (name: string) =>
  name
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}._:/-]+/gu, '-')
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}]+$/gu, '');

/** Each heading's anchor: the one that its author gave it, or else the one that GitHub makes. */
function anchorsOf(headings: Element[]): Map<Element, string> {
  const slugger = new GithubSlugger();
  const taken = new Set<string>();
  return new Map(
    headings.map((heading) => {
      const written = String(heading.properties.id ?? slugger.slug(plainText(heading)));
      const wanted = asIdPart(asIdPart(written).slice(0, LONGEST_ANCHOR)) || 'section';
      let anchor = wanted;
      for (let count = 1; taken.has(anchor); count++) anchor = `${wanted}-${count}`;
      taken.add(anchor);
      return [heading, anchor];
    }),
  );
}

/** Asciidoctor wraps a chapter's own text together with its subsections. */
function openSectionBodies(tree: Root): void {
  for (const { node, parent } of elementsOf(tree)) {
    if (!isElement(parent) || !hasClass(parent, 'sect1') || !hasClass(node, 'sectionbody')) continue;
    parent.children = parent.children.flatMap((child) => (child === node ? node.children : child));
  }
}

/** A heading in a quote, a list, a table, the footnotes or another requirement is part of that, and opens no section. */
function* openingHeadings(parent: Parents, apart: ReadonlySet<Element>): Generator<[Element, Parents]> {
  for (const node of parent.children) {
    if (!isElement(node) || apart.has(node) || isFootnotes(node)) continue;
    if (headingDepth(node)) yield [node, parent];
    else if (!isElement(node, 'blockquote', 'ul', 'ol', 'dl', 'table')) yield* openingHeadings(node, apart);
  }
}

/** For a spec with no IDs: each section whose own text has a keyword. The argument is a folder that IDs leave out. */
export const sections: Convention = ({ tree, file, marked, keyword, blocks, argument: root }) => {
  const apart = new Set(marked.map((mark) => mark.element));
  const fromRoot = path.posix.relative(`/${root}`, `/${file}`);
  const page = asIdPart(fromRoot.slice(0, -path.posix.extname(file).length)) || 'page';

  function demands(nodes: ElementContent[]): boolean {
    const content = contentOf(element('div', {}, nodes), apart);
    return clausesOutside(content.blocks, keyword).some(({ text }) => !definesKeywords(text));
  }

  openSectionBodies(tree);
  const anchors = anchorsOf(elementsOf(tree).flatMap(({ node }) => (headingDepth(node) ? node : [])));
  const found: Found[] = [];
  // Backwards, so that wrapping one moves none that is still to come.
  for (const [heading, parent] of [...openingHeadings(tree, apart)].reverse()) {
    const siblings = parent.children as ElementContent[];
    if (!demands([heading, ...runFrom(siblings, siblings.indexOf(heading) + 1, opensSection)])) continue;
    const title = plainText(heading);
    const at = (blocks.get(heading) ?? blocks.get(parent as Element))?.at;
    const whole = wrap({ node: heading, parent }, 'section', opensSection);
    apart.add(whole);
    const id = `${page}.${anchors.get(heading)}`;
    const line = lineOf(heading);
    found.push({ id, marker: title, title, heading, element: whole, line, at, byClause: true });
  }

  const opening = runFrom(tree.children as ElementContent[], 0, opensSection);
  if (demands(opening)) {
    const whole = element('div', {}, opening);
    tree.children.splice(0, opening.length, whole);
    const line = opening.find((node) => !isBlank(node))?.position?.start.line;
    found.push({ id: page, marker: page, title: '', element: whole, at: { file, line: line ?? 1 }, byClause: true });
  }
  return { found: found.reverse(), lookalikes: [] };
};
