import type { Element } from 'hast';
import { elementsOf, isElement, plainText, remove } from '../html/tree.ts';
import { fold, type Marked } from '../markers/marker.ts';

import { type Convention, type Found, linesLike } from './convention.ts';

const IDENTIFIER = /^(?:identifier|label)::\s*(\S+)/;
const LABEL = /^\[.*\b(?:identifier|label)=["']?([^"',\]]+)/;

/** Takes an entry out of the block's metadata list, and gives its value. */
function takeEntry(block: Element, name: RegExp): string | undefined {
  const list = elementsOf(block).find(({ node }) => node.tagName === 'dl')?.node;
  const entries = list?.children.filter((child) => child.type === 'element') ?? [];
  const index = entries.findIndex((entry) => entry.tagName === 'dt' && name.test(plainText(entry)));
  const [term, value] = [entries[index], entries[index + 1]];
  if (!list || !term || !isElement(value, 'dd')) return undefined;
  // Text that follows the entry without a blank line is part of the statement.
  const words = plainText(value);
  if (/^\S+\s/.test(words) && name.test('identifier')) return words.split(' ')[0];
  for (const node of [term, value]) remove({ node, parent: list });
  return words;
}

/** A `[requirement]` block of Metanorma, named by `identifier::` or `label=`. */
export const ogc: Convention = ({ marked, lines }) => {
  const nested = new Set(marked.flatMap(({ element }) => elementsOf(element).map(({ node }) => node)));
  // Inside a requirement or its class, a labelled block is a part of it, or an empty one that lists a member.
  const isPart = ({ element, attributes: { label } }: Marked) =>
    label !== undefined && (plainText(element) === '' || (nested.has(element) && !label.includes('/')));

  const found = marked.flatMap((mark): Found | [] => {
    if (isPart(mark)) return [];
    const { element, heading, attributes } = mark;
    const marker = attributes.identifier ?? attributes.label ?? takeEntry(element, /^(identifier|label)$/);
    if (!marker) return [];
    // The block's anchor stays, for the cross-references that use it.
    element.properties.id = mark.id || undefined;
    const title = mark.title || (takeEntry(element, /^title$/) ?? '');
    return { id: marker.replace(/^\\?\/?/, '').replace(/\/$/, ''), marker, title, element, heading, attributes };
  });
  const dismissed = marked.filter(isPart);
  // Classes and tests have identifiers too, so these lines only locate: a lost block is reported by its own marker.
  const wanted = new Set(found.map(({ marker }) => fold(marker)));
  const members = new Set(dismissed.map(({ at }) => at));
  const places = [IDENTIFIER, LABEL].flatMap((pattern) => linesLike(lines, pattern, ''));
  const lookalikes = places.filter(({ at, key }) => !members.has(at) && wanted.delete(fold(key)));
  return { found, lookalikes, dismissed: dismissed.map(({ element }) => element) };
};
