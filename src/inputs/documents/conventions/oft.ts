import type { Element, ElementContent, Parents, Root, RootContent } from 'hast';
import {
  element,
  elementsOf,
  firstChild,
  headingDepth,
  isBlank,
  isElement,
  plainText,
  text,
  textOf,
  wrap,
} from '../html/tree.ts';
import { withoutCodeSpans } from '../markers/lookalikes.ts';
import type { WrittenBlock } from '../marker.ts';
import { opensSection, sectionShape, takeBlockTitle } from '../markers/shapes.ts';
import { type Convention, type Found, linesLike } from './convention.ts';
import { setFieldsAside, statusIn } from './oft-fields.ts';

const ITEM = String.raw`[A-Za-z]+~\p{L}[\p{L}\p{N}._-]*~\d+`;
const MARKER_LINE = new RegExp(String.raw`^ {0,3}\x60?(${ITEM})\x60?\s*(?:<a\b.*|\x60\s*)?$`, 'u');
const LIKE_MARKER = /^\s*`?([A-Za-z]+~[^~`]+~[^\s`]*)`?\s*(?:<a\b.*)?$/;
/** In a heading, a quote or bold, or with more on its line. */
const LIKE_ITEM = new RegExp(
  String.raw`(?:^(?:[\s>#\x60_]|\*(?!\s)|<[^<>]*>)*|\boft-sid\s*=\s*["'“]?(?=\S))(${ITEM}|(?<=sid\s*=\s*["'“]?)[^\s"',\]]+)`,
  'u',
);
const SWITCH = /(?:^\s*(?:\/\/|\.\.)?|<!--)\s*oft:(on|off)\b/g;
const WHOLE_ITEM = new RegExp(`^${ITEM}$`, 'u');
const MENTION = new RegExp(ITEM, 'gu');

const idOf = (item: string) => item.split('~').slice(0, 2).join('.');

/** The lines of a text, with those between `oft:off` and `oft:on` blanked. An example in code switches nothing. */
function activeLines(source: string, tree: Root): string[] {
  const listings = elementsOf(tree).flatMap(({ node }) => (node.tagName === 'pre' && node.position) || []);
  const isListed = (line: number) => listings.some(({ start, end }) => start.line <= line && line <= end.line);
  let active = true;
  return source.split('\n').map((text, index) => {
    const state = [...withoutCodeSpans(text).matchAll(SWITCH)].at(-1)?.[1];
    if (state && !isListed(index + 1)) active = state === 'on';
    return active ? text : '';
  });
}

/** The numbers of the lines right under `Covers:` or `Depends:` that are mentions without a bullet. */
function bareMentions(lines: string[]): Set<number> {
  const mentions = new Set<number>();
  for (const [index, text] of lines.entries()) {
    const inList = mentions.has(index) || /^(?:Covers|Depends):\s*$/.test(lines[index - 1] ?? '');
    if (inList && LIKE_ITEM.test(text)) mentions.add(index + 1);
  }
  return mentions;
}

/** The status is no part of the text, so a tag shows an item that is not settled. */
const statusTags = (status = 'approved') => (status === 'approved' ? [] : [`status-${status}`]);

/** Reads `Covers:` and `Tags:` from the lines of one item. */
function attributesOf(lines: string[]): Record<string, string> {
  const values: Record<string, string[]> = { Covers: [], Tags: statusTags(statusIn(lines)) };
  let section = '';
  for (const text of lines) {
    const [, keyword, rest = ''] = /^([A-Z][a-z]+):(.*)/.exec(text) ?? [];
    const entry = keyword ? rest : (/^\s*[-*+]\s(.*)/.exec(text) ?? MARKER_LINE.exec(text))?.[1];
    if (keyword || (entry === undefined && text.trim())) section = keyword ?? '';
    if (section === 'Tags') values.Tags?.push(entry ?? '');
    const covered = section === 'Covers' ? (entry?.match(MENTION) ?? []) : [];
    values.Covers?.push(...covered.slice(0, keyword ? undefined : 1).map(idOf));
  }
  return { refines: String(values.Covers), tags: String(values.Tags) };
}

/** Cuts a paragraph at the marker, which is dropped. Gives the paragraph that follows the cut. */
function cutAtMarker(paragraph: Element, parent: Parents, marker: string): Element | undefined {
  const opening = new RegExp(String.raw`(?:^|\n)${marker.replaceAll('.', '\\.')}(?=\s|$)`);
  const index = paragraph.children.findLastIndex((child, position, all) => {
    const before = all[position - 1];
    return opening.test(textOf(child)) && (child.type === 'text' || !before || /\n\s*$/.test(textOf(before)));
  });
  const child = paragraph.children[index];
  if (!child) return undefined;
  const [before = '', after = ''] = child.type === 'text' ? child.value.split(opening) : [];
  const rest = element('p', {}, [{ type: 'text', value: after }, ...paragraph.children.splice(index).slice(1)]);
  paragraph.children.push({ type: 'text', value: before });
  const opensParagraph = paragraph.children.every(isBlank);
  parent.children.splice(parent.children.indexOf(paragraph) + (opensParagraph ? 0 : 1), opensParagraph ? 1 : 0, rest);
  return rest;
}

/** Blocks that show nothing, such as an anchor on a line of its own, are passed over. */
function blockBefore(block: Element, { children }: Parents): RootContent | undefined {
  for (let index = children.indexOf(block) - 1, node; (node = children[index]); index--) {
    if (!isBlank(node) && !(isElement(node, 'p') && plainText(node) === '')) return node;
  }
  return undefined;
}

/** In AsciiDoc, an item is a block or a section with `oft-sid`. */
function asciidocItems(tree: Root, blocks: Map<Element, WrittenBlock>, rejected: Set<string>): Found[] {
  const placed = blocks.size > 0 ? elementsOf(tree) : [];
  return placed.reverse().flatMap(({ node, parent }): Found | [] => {
    const { at, attributes: written = {} } = blocks.get(node) ?? {};
    const marker = written['oft-sid']?.trim() ?? '';
    if (!WHOLE_ITEM.test(marker)) return [];
    const status = written['oft-status']?.toLowerCase();
    if (status === 'rejected') {
      rejected.add(marker);
      return [];
    }
    const first = firstChild(node);
    const heading = headingDepth(node)
      ? { node, parent }
      : isElement(first) && headingDepth(first) && { node: first, parent: node };
    const shape = heading ? sectionShape(heading) : { ...takeBlockTitle(node), element: wrap({ node, parent }, 'div') };
    const refines = (written['oft-covers']?.match(MENTION) ?? []).map(idOf).join();
    const tags = [...statusTags(status), written['oft-tags'] ?? ''].join();
    return { id: idOf(marker), marker, at, attributes: { refines, tags }, ...shape };
  });
}

/** OpenFastTrace: `req~name~1` alone on a line, up to the next heading or item. */
export const oft: Convention = ({ tree, file, source, blocks, lines: allLines }) => {
  const active = activeLines(source, tree);
  // The source is the page's own, and says nothing of the lines of an included file.
  const lines = allLines.filter((at) => at.file !== file || active[at.line - 1] !== '');
  const mentions = bareMentions(active);
  const paragraphs = elementsOf(tree).filter(({ node }) => node.tagName === 'p' && node.position);
  const items = new Set<ElementContent>();
  // A rejected item is shown, and is no requirement.
  const rejected = new Set<string>();
  const found = asciidocItems(tree, blocks, rejected);
  let body: string[] = [];

  // Backwards, so that each item finds the next one already wrapped.
  for (const { text: written, line } of lines.toReversed()) {
    const marker = mentions.has(line) ? undefined : MARKER_LINE.exec(written)?.[1];
    if (!marker) {
      if (/^(#+\s|=+\s*$|-{3,}\s*$)/.test(written)) body = [];
      else body.push(written);
      continue;
    }
    while ((paragraphs.at(-1)?.node.position?.start.line ?? 0) > line) paragraphs.pop();
    const { node: paragraph, parent } = paragraphs.at(-1) ?? {};
    const holds = paragraph && parent && (paragraph.position?.end.line ?? 0) >= line;
    const isRejected = statusIn(body) === 'rejected';
    const opening = holds && cutAtMarker(paragraph, parent, marker);
    if (!opening) continue;
    const above = blockBefore(opening, parent);
    const heading = isElement(above) && headingDepth(above) ? above : undefined;
    const ends = (next: ElementContent) => items.has(next) || opensSection(next);
    const item = wrap({ node: heading ?? opening, parent }, heading ? 'section' : 'div', ends);
    items.add(item);
    setFieldsAside(item);
    if (isRejected) {
      rejected.add(marker);
      opening.children.unshift(element('del', {}, [text(marker)]), text(' '));
    } else {
      const title = heading ? plainText(heading) : '';
      const attributes = attributesOf(body.reverse());
      found.push({ id: idOf(marker), marker, title, element: item, heading, line, attributes });
    }
    body = [];
  }
  const hint = 'Write `type~name~1` alone on a line of Markdown, or as oft-sid in AsciiDoc, with a revision number.';
  const open = lines.filter((at) => at.file !== file || !mentions.has(at.line));
  const others = open.filter(({ text }) => !LIKE_MARKER.test(text));
  const lookalikes = [...linesLike(open, LIKE_MARKER, hint), ...linesLike(others, LIKE_ITEM, hint, true)];
  return {
    found: found.reverse(),
    lookalikes: lookalikes.filter(({ key }) => !rejected.has(key)),
    forms: [{ pattern: /^([a-z]+~\p{L}[\p{L}\p{N}._-]*~\d*)/iu, hint }],
  };
};
