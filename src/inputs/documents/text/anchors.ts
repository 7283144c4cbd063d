import path from 'node:path';
import GithubSlugger from 'github-slugger';
import type { Element, Root } from 'hast';
import type { Draft } from '../draft.ts';
import type { Marked } from '../marker.ts';
import { shownTitle } from './title.ts';
import { element, elementsOf, headingDepth, plainText, textOf } from '../html/tree.ts';

/** The site's own classes and IDs, with which a spec could imitate a status. */
const RESERVED = /^upheld/i;

/** Leaves each name once on the page, a requirement's ID to the requirement, and a name on every heading. */
export function nameElements(tree: Root, marked: Marked[]): string[] {
  const taken = new Set(marked.map(({ id }) => id));
  const anchors: string[] = [];
  const slugger = new GithubSlugger();
  const isFree = (id: string) => id !== '' && !taken.has(id) && !RESERVED.test(id);
  const name = ({ properties }: Element, id: string) => {
    properties.id = id;
    taken.add(id);
    anchors.push(id);
  };
  // The site writes a requirement's start tag, so another name for it moves inside.
  for (const { element: whole, heading = whole } of marked) {
    if (whole.properties.id) heading.children.unshift(element('span', { id: whole.properties.id }, []));
    whole.properties = {};
  }
  const elements = elementsOf(tree).map(({ node }) => node);
  for (const node of elements) {
    const { className, id, name: legacyName } = node.properties;
    if (Array.isArray(className)) {
      const names = className.join(' ');
      if (/upheld/i.test(names)) node.properties.className = names.split(/\s+/).filter((one) => !RESERVED.test(one));
    }
    if (id === undefined && legacyName === undefined) continue;
    const wanted = String(id ?? legacyName ?? '').normalize('NFC');
    if (id !== undefined) node.properties.id = undefined;
    if (legacyName !== undefined) node.properties.name = undefined;
    if (isFree(wanted)) name(node, wanted);
  }
  for (const node of elements) {
    if (!headingDepth(node) || node.properties.id) continue;
    let slug;
    do slug = slugger.slug(plainText(node)).replace(RESERVED, '_$&');
    while (!isFree(slug));
    name(node, slug);
  }
  return anchors;
}

/** What must outlive a heading's text: the anchors and the requirements in it. */
export const anchorsIn = (heading: Element, requirements: ReadonlySet<Element>): Element[] =>
  heading.children.flatMap((node) => {
    if (node.type !== 'element') return [];
    if (requirements.has(node)) return node;
    const { id } = node.properties;
    return [...(id ? [element('span', { id }, [])] : []), ...anchorsIn(node, requirements)];
  });

function titleOfFile(file: string): string {
  const { dir, name } = path.posix.parse(file);
  return /^(_?index|readme|spec)$/i.test(name) && dir ? path.posix.basename(dir) : name;
}

/** Takes the heading that titles the page out of the body. `declared` comes from front matter. */
export function takeTitle(
  tree: Root,
  file: string,
  marked: Marked[],
  declared?: string,
): Pick<Draft, 'title' | 'titleAnchor'> {
  const [first, ...others] = elementsOf(tree).filter(({ node }) => headingDepth(node));
  const fallback = { title: declared ?? titleOfFile(file) };
  if (!first) return fallback;
  const [depth, words] = [headingDepth(first.node), shownTitle(first.node)];
  const headsAll = () =>
    others.every(({ node }) => headingDepth(node) > depth) &&
    textOf(tree).trimStart().startsWith(textOf(first.node).trim());
  if (!words || (depth > 1 && !headsAll())) return fallback;
  if (marked.some(({ heading }) => heading === first.node)) return depth > 1 ? fallback : { title: declared ?? words };
  if (declared !== undefined && ![words, plainText(first.node)].some((form) => form.includes(declared)))
    return fallback;
  const kept = anchorsIn(first.node, new Set(marked.map((mark) => mark.element)));
  first.parent.children.splice(first.parent.children.indexOf(first.node), 1, ...kept);
  return { title: declared ?? words, titleAnchor: String(first.node.properties.id) };
}

/** The page's title is its only `h1`, so headings move to start at `h2`. */
export function outlineOf(tree: Root, marked: Marked[]): Draft['outline'] {
  const elements = elementsOf(tree).map(({ node }) => node);
  const headings = elements.filter(headingDepth);
  const shift = 2 - headings.reduce((least, node) => Math.min(least, headingDepth(node)), 6);
  for (const node of headings) node.tagName = `h${Math.min(6, headingDepth(node) + shift)}`;

  const indexes = new Map(marked.map((mark, index) => [mark.element, index]));
  const holders = headings.length > 0 ? marked : [];
  const inRequirement = new Set(holders.flatMap((mark) => elementsOf(mark.element).map(({ node }) => node)));
  return elements
    .filter((node) => indexes.has(node) || headingDepth(node))
    .flatMap((node): Draft['outline'] => {
      const index = indexes.get(node);
      if (index !== undefined) return [index];
      if (!headingDepth(node) || inRequirement.has(node) || node.properties.id === 'footnote-label') return [];
      return [
        { kind: 'heading', anchor: String(node.properties.id), title: shownTitle(node), depth: headingDepth(node) },
      ];
    });
}
