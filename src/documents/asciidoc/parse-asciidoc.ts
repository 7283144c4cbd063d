import type { AbstractBlock } from '@asciidoctor/core';
import type { Located, SourceLine } from '../draft.ts';
import { elementsOf, firstChild, headingDepth, plainText } from '../html/tree.ts';
import { Claims } from '../markers/claims.ts';
import { takeEndMark } from '../markers/end-mark.ts';
import { type Marked, type Parsed, redeemTicket } from '../markers/marker.ts';
import { sectionShape, takeBlockTitle } from '../markers/shapes.ts';
import { DOCUMENT_EXTENSION } from '../source.ts';
import { convert } from './convert.ts';
import { Includes } from './includes.ts';
import { asciidocLookalikes, misreadings } from './marker-lines.ts';
import { parseHtml } from './parse-html.ts';
import { proseLines } from './prose-lines.ts';

const TARGET = /<<([^,>]+)|\b(?:xref|link|image):+([^\s[]+)\[/g;

const placeOf = ({ file, line }: Located): Located => ({ file, line });
const lastPart = (target: string) => target.replace(/#$/, '').replace(/^.*[#/]|\.(adoc|html)$/g, '');

/** A value in single quotes has been converted to HTML. */
function attributesOf(block: AbstractBlock): Record<string, string> {
  const named = Object.entries(block.attributes as Record<string, unknown>).flatMap(([name, value]) => {
    if (typeof value !== 'string' || /^\d+$/.test(name)) return [];
    return [[name, /&#?\w+;|<\/\w+>/.test(value) ? plainText(parseHtml(value)) : value]];
  });
  return Object.fromEntries(named) as Record<string, string>;
}

/** Links have no place in Asciidoctor's tree, so they are found again in the source, in order. */
function linkLocator(file: string, lines: SourceLine[]): Parsed['locate'] {
  const places = new Map<string, Located[]>();
  for (const at of lines.toReversed()) {
    for (const [, short, long] of at.text.matchAll(TARGET)) {
      const key = lastPart(short ?? long ?? '');
      places
        .set(key, places.get(key) ?? [])
        .get(key)
        ?.push(at);
    }
  }
  return (_, target) => {
    const found = places.get(lastPart(target)) ?? [];
    return (found.length > 1 ? found.pop() : found[0]) ?? { file, line: 1 };
  };
}

/** The markers that the parser took and those that it never saw, if anything could have kept one from it. */
function selection(includes: Includes, embedded: string[], taken: Located[]): Pick<Parsed, 'taken' | 'leftOut'> {
  const seen = new Set(includes.taken.map(({ file, line }) => `${file}:${line}`));
  const leftOut = embedded
    .filter((file) => DOCUMENT_EXTENSION.test(file))
    .flatMap((file) => asciidocLookalikes(proseLines(includes.files.get(file) ?? [])))
    .filter(({ at, doubtful }) => !doubtful && !seen.has(`${at.file}:${at.line}`));
  return { taken: taken.map(placeOf), leftOut: leftOut.map(({ at }) => placeOf(at)) };
}

export async function parseAsciidoc(root: string, file: string, source: string): Promise<Parsed> {
  const includes = new Includes(root, file, source);
  const { html, requirements, order, diagnostics } = await convert(file, source, includes);
  const tree = parseHtml(html);
  const lines = proseLines(includes.taken);
  const lookalikes = asciidocLookalikes(lines);
  const claims = new Claims(lookalikes);
  const writtenIds = new Set<unknown>(lookalikes.map(({ key }) => key));

  const marked = elementsOf(tree).flatMap((placed): Marked | [] => {
    const block = requirements[redeemTicket(placed.node) ?? -1];
    if (!block) return [];
    const attributes = attributesOf(block);
    const isHeading = headingDepth(placed.node) > 0;
    // A heading's ID may be one that Asciidoctor made up from its words.
    const written = !isHeading || 'id' in attributes || writtenIds.has(block.id);
    const id = (written && block.id) || '';
    const at = claims.claim(id)?.at ?? includes.placeOf(block.sourceLocation ?? { lineno: 1 });
    const content = firstChild(placed.node);
    const shape = isHeading
      ? sectionShape(placed)
      : { element: placed.node, title: content?.type === 'element' ? takeBlockTitle(content) : '' };
    return { id, attributes, at, ...shape };
  });

  const cutShort = marked.toReversed().flatMap((mark) => (mark.heading ? [] : takeEndMark(mark)));

  const embedded = [...new Set(lines.filter(({ text }) => text).map((at) => at.file))].filter(
    (other) => other !== file,
  );
  return {
    tree,
    lines,
    marked,
    lookalikes: claims.unclaimed(),
    locate: linkLocator(file, lines),
    embedded,
    sources: Object.fromEntries([...includes.sources].map(([name, { fingerprint }]) => [name, fingerprint])),
    ...(/(?:include|ifn?def|ifeval)::/.test(source) &&
      selection(
        includes,
        [file, ...embedded],
        lookalikes.map(({ at }) => at),
      )),
    ...(Number.isFinite(order) && { order }),
    markerFaults: [...misreadings(lines), ...cutShort],
    diagnostics: [...includes.diagnostics, ...diagnostics],
  };
}
