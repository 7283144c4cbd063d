import type { Element, ElementContent, Root } from 'hast';
import type { SourceLine } from '../draft.ts';
import {
  element,
  elementsOf,
  hasClass,
  headingDepth,
  isBlank,
  isElement,
  isInline,
  type Placed,
  plainText,
  runFrom,
} from '../html/tree.ts';
import { fold, type Lookalike, type Marked } from '../marker.ts';
import { opensSection } from '../markers/shapes.ts';
import { contentOf } from '../text/blocks.ts';
import { holds } from '../text/clauses.ts';
import { type IdForm, isWellKnownName, lineOf, withPlainHyphens } from './convention.ts';

const DEMAND = /\b(?:MUST|SHALL|REQUIRED|SHOULD|must|shall)\b/;
/** A number, a task box, a bracket or an emoji may come before an ID. */
const LEAD = /^(?:\d[\d.]*[.)]?\s|\[.\]|[^\p{L}\d])*/u;
const NUMBERED_ID = /^(\p{L}[\p{L}._-]*?)[._-]?\d+((?:\.\d+)*)$/u;
/** A paragraph this short is only a label, for the block after it. */
const LONGEST_LABEL = 80;

/** The forms that IDs such as SRS-7 show: the same letters, then as many numbers. */
export function formsOf(markers: string[], hint: string): IdForm[] {
  const sources = markers.flatMap((marker) => {
    const [, prefix, more = ''] = NUMBERED_ID.exec(marker) ?? [];
    const numbers = String.raw`\d+${String.raw`\.\d+`.repeat(more.split('.').length - 1)}`;
    return prefix ? String.raw`^(${prefix.replace(/[._-]/g, '[._ -]')}[._ -]?${numbers}[a-z]?)(?!\.?[\p{L}\d])` : [];
  });
  return [...new Set(sources)].map((source) => ({ pattern: new RegExp(source, 'iu'), hint }));
}

const isUnit = (node: Element) =>
  headingDepth(node) > 0 || isElement(node, 'p', 'li', 'td', 'th', 'dt', 'summary') || hasClass(node, 'title');

const ownWords = (node: Element) =>
  plainText({ ...node, children: node.children.filter((child) => !isElement(child) || isInline(child)) });

/** What a reader takes an ID at this place to stand for. */
function reachOf({ node, parent }: Placed, placed: Map<unknown, Placed>): ElementContent[] {
  const holder = isElement(parent) && (hasClass(parent, 'paragraph') || isElement(parent, 'td', 'th'));
  const outer = holder ? placed.get(parent) : undefined;
  if (outer) return reachOf(outer, placed);
  const siblings = parent.children as ElementContent[];
  if (['td', 'th'].includes(node.tagName)) return siblings;
  const rest = runFrom(siblings, siblings.indexOf(node) + 1, opensSection).filter((next) => !isBlank(next));
  if (headingDepth(node)) return [node, ...rest];
  return node.tagName !== 'li' && plainText(node).length <= LONGEST_LABEL ? [node, ...rest.slice(0, 1)] : [node];
}

/**
 * Headings, paragraphs, items and cells that open with something like an ID and demand something, but are no requirement.
 * This goes by the words that are shown, so it finds them in any markup.
 */
export function strayIds(tree: Root, lines: SourceLine[], forms: IdForm[], marked: Marked[]): Lookalike[] {
  if (forms.length === 0) return [];
  const apart = new Set(marked.map((mark) => mark.element));
  const markers = new Set(marked.map(({ heading }) => heading));
  const known = new Set(marked.map(({ marker, id }) => fold(marker ?? id).toLowerCase()));
  const elements = elementsOf(tree);
  const byNode = new Map(elements.map((placed) => [placed.node, placed]));
  return elements.flatMap((placed): Lookalike | [] => {
    const { node, parent } = placed;
    if (
      !isUnit(node) ||
      markers.has(node) ||
      apart.has(node) ||
      (apart.has(parent as Element) && isElement(parent, 'tr'))
    )
      return [];
    const words = withPlainHyphens(ownWords(node)).replace(LEAD, '');
    const form = forms.find(({ pattern, inHeading }) => (!inHeading || headingDepth(node)) && pattern.test(words));
    const key = form?.pattern.exec(words)?.[1];
    if (!form || !key || known.has(fold(key).toLowerCase()) || isWellKnownName(key)) return [];
    if (!holds(contentOf(element('div', {}, reachOf(placed, byNode)), apart).blocks, DEMAND)) return [];
    const line = lineOf(node);
    const at = line ? lines[line - 1] : lines.find(({ text }) => fold(text).includes(fold(key)));
    return at ? { at, key, hint: form.hint, doubtful: true } : [];
  });
}
