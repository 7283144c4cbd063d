import type { Element, ElementContent, Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import type { Draft } from '../draft.ts';
import { formulaOf } from '../html/maths.ts';
import {
  element,
  elementsOf,
  firstChild,
  hasClass,
  headingDepth,
  isElement,
  isGenerated,
  text,
  textOf,
} from '../html/tree.ts';
import type { Marked } from '../marker.ts';
import { citedBy, isStruck } from '../text/marks.ts';
import { shownTitle, titleWithMarkup } from '../text/title.ts';

/** A title also stands inside links and lists, so it keeps only markup that names nothing and leads nowhere. */
const KEPT = new Set(['code', 'em', 'i', 'kbd', 'sub', 'sup', 'var']);

interface Title extends Pick<Draft['markedTitles'][number], 'of' | 'title' | 'number'> {
  content: ElementContent[];
  footnotes: Element[];
}

function copyOf(node: ElementContent): ElementContent[] {
  if (node.type === 'text') return [text(node.value)];
  if (node.type !== 'element' || isGenerated(node)) return [];
  if (formulaOf(node)) return [element('span', { className: ['maths'] }, [text(textOf(node))])];
  const children = node.children.flatMap(copyOf);
  if (isStruck(node)) return [element('del', {}, children)];
  return KEPT.has(node.tagName) && children.length > 0 ? [element(node.tagName, {}, children)] : children;
}

/** The number that Asciidoctor puts before the title of a section. */
function numberOf(heading: Element | undefined): string {
  const first = heading && headingDepth(heading) ? firstChild(heading) : undefined;
  return isElement(first) && hasClass(first, 'generated') ? first.children.map(textOf).join('') : '';
}

function titleOf(of: Title['of'], node: Element | undefined, number = ''): Title | [] {
  if (!node?.children.some(({ type }) => type === 'element')) return [];
  const content = node.children.flatMap(copyOf);
  const footnotes = elementsOf(node).flatMap((inner) => (citedBy(inner.node) ? inner.node : []));
  if (!number && footnotes.length === 0 && content.every(({ type }) => type === 'text')) return [];
  return { of, title: shownTitle(node), content, footnotes, number };
}

/** Copies the titles that have markup, before the page gives up those of itself and of its requirements. */
export function titlesWithMarkup(tree: Root, marked: Marked[]): Title[] {
  const headings = elementsOf(tree).filter(({ node }) => headingDepth(node));
  return [
    ...marked.flatMap((mark, index) => titleOf(index, titleWithMarkup(mark), numberOf(mark.heading))),
    ...headings.flatMap(({ node }) => titleOf(String(node.properties.id), node)),
  ];
}

const markerOf = (note: Element) => {
  const number = elementsOf(note).flatMap(({ node }) => node.children.map(textOf));
  return element('sup', {}, [element('a', { href: `#${citedBy(note)}` }, [text(`[${number.join('')}]`)])]);
};

export async function drawTitles(titles: Title[]): Promise<Draft['markedTitles']> {
  for (const { node } of elementsOf({ type: 'root', children: titles.flatMap(({ content }) => content) })) {
    const formula = formulaOf(node);
    const math = formula && (await import('./draw-maths.ts')).phraseOf(formula);
    if (math) node.children = [math];
  }
  return titles.map(({ of, title, content, footnotes, number }) => ({
    of,
    title,
    html: toHtml(content).trim(),
    footnotes: toHtml(footnotes.map(markerOf)),
    ...(number && { number }),
  }));
}
