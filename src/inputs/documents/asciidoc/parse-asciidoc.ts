import { groupBy } from '../../../model/group-by.ts';
import type { Located, SourceLine } from '../draft.ts';
import type { Element, Root } from 'hast';
import type { Folder } from '../../../platform/folder.ts';
import { elementsOf, firstChild, headingDepth, isElement, plainText } from '../html/tree.ts';
import type { Losses } from '../losses.ts';
import { Claims } from '../markers/claims.ts';
import { takeEndMark } from '../markers/end-mark.ts';
import { type Marked, type Parsed, redeemTicket, TICKET, type WrittenBlock } from '../marker.ts';
import { sectionShape, takeBlockTitle } from '../markers/shapes.ts';
import { leftOutOf } from './left-out.ts';
import { asciidocLookalikes, misreadings } from './marker-lines.ts';
import { parseHtml } from './parse-html.ts';
import { proseLines } from './prose-lines.ts';
import type { AsciidocReading } from './read-asciidoc.ts';
import { unexpanded } from './unexpanded.ts';

const TARGET = /<<([^,>]+)|\b(?:xref|link|image):+([^\s[]+)\[/g;

const placeOf = ({ file, line }: Located): Located => ({ file, line });
const lastPart = (target: string) => target.replace(/#$/, '').replace(/^.*[#/]|\.(adoc|html)$/g, '');

/** A value in single quotes has been converted to HTML. */
const attributesOf = (written: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(written).map(([name, value]) => [
      name,
      /&#?\w+;|<\/\w+>/.test(value) ? plainText(parseHtml(value)) : value,
    ]),
  );

/** Links have no place in Asciidoctor's tree, so they are found again in the source, in order. */
function linkLocator(file: string, lines: SourceLine[]): Parsed['locate'] {
  const links = lines
    .toReversed()
    .flatMap((at) => [...at.text.matchAll(TARGET)].map(([, short, long]) => ({ at, target: short ?? long ?? '' })));
  const places = groupBy(links, ({ target }) => lastPart(target));
  return (_, target) => {
    const found = places.get(lastPart(target)) ?? [];
    return (found.length > 1 ? found.pop() : found[0])?.at ?? { file, line: 1 };
  };
}

/** Takes the tickets out of the classes, and gives what was written for each element that had one. */
function tracedBlocks(tree: Root, traced: WrittenBlock[]): Map<Element, WrittenBlock> {
  const blocks = new Map<Element, WrittenBlock>();
  for (const { node } of traced.length > 0 ? elementsOf(tree) : []) {
    const { className } = node.properties;
    if (!Array.isArray(className) || !String(className[0]).startsWith(TICKET)) continue;
    const block = traced[Number(String(className.shift()).slice(TICKET.length))];
    if (block) blocks.set(node, block);
  }
  return blocks;
}

export function parseAsciidoc(
  folder: Folder,
  file: string,
  source: string,
  reading: AsciidocReading,
  losses: Losses,
): Parsed {
  const { html, requirements, order, component, sources, diagnostics } = reading;
  const tree = parseHtml(html, losses);
  const blocks = tracedBlocks(tree, reading.traced);
  const lines = proseLines(reading.taken);
  const asTyped = unexpanded(tree, lines);
  const lookalikes = asciidocLookalikes(lines);
  const claims = new Claims(lookalikes);
  const writtenIds = new Set<unknown>(lookalikes.map(({ key }) => key));

  const marked = elementsOf(tree)
    .filter(({ node }) => node.properties.id)
    .flatMap((placed): Marked | [] => {
      const block = requirements[redeemTicket(placed.node) ?? -1];
      if (!block) return [];
      const attributes = attributesOf(block.attributes);
      const isHeading = headingDepth(placed.node) > 0;
      // A heading's ID may be one that Asciidoctor made up from its words.
      const written = !isHeading || 'id' in attributes || writtenIds.has(block.id);
      const id = (written && block.id) || '';
      const at = claims.claim(id)?.at ?? block.at;
      const content = firstChild(placed.node);
      const shape = isHeading
        ? sectionShape(placed)
        : { element: placed.node, ...(isElement(content) ? takeBlockTitle(content) : { title: '' }) };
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
    blocks,
    lookalikes: claims.unclaimed(),
    locate: linkLocator(file, lines),
    embedded,
    sources,
    component,
    labels: reading.labels.map(([anchor, label]) => [anchor, /[<&]/.test(label) ? plainText(parseHtml(label)) : label]),
    allLines: () => reading.taken,
    ...(/(?:include|ifn?def|ifeval)::/.test(source) && {
      taken: lookalikes.map(({ at }) => placeOf(at)),
      ...leftOutOf(folder, reading, [file, ...embedded]),
    }),
    ...(order !== undefined && { order }),
    markerFaults: [...misreadings(lines), ...cutShort],
    diagnostics: [...diagnostics, ...asTyped],
  };
}
