import type { Element, Root } from 'hast';
import { elementsOf, hasClass, isElement, plainText, remove, wrap } from '../html/tree.ts';
import { fold, isId, type Marked } from '../markers/marker.ts';
import { takeBlockTitle } from '../markers/shapes.ts';
import { type Convention, type Found, linesLike } from './convention.ts';

const IDENTIFIER = /^(?:identifier|label)::\s*(\S+)/;
const LABEL = /^\[.*\b(?:identifier|label)=["']?([^"',\]]+)/;
const TABLE_HEAD = /\|\s*\*+Requirement\b[^|]*\|\s*\*+([^\s*]*\/[^\s*]+)/;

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

const idOf = (marker: string) => marker.replace(/^\\?\/?/, '').replace(/\/$/, '');

/** The older form: a table whose first row is "Requirement 1" and the identifier. */
function tables(tree: Root): Found[] {
  return elementsOf(tree).flatMap((placed): Found | [] => {
    const row = placed.node.tagName === 'table' && elementsOf(placed.node).find(({ node }) => node.tagName === 'tr');
    const [name, cell] = row ? row.node.children.filter((child) => child.type === 'element') : [];
    if (!row || !name || !cell || !/^Requirement(?: \S+)?$/.test(plainText(name))) return [];
    const identifier = elementsOf(cell).find(({ node }) => node.tagName === 'strong');
    const marker = identifier ? plainText(identifier.node) : '';
    if (!identifier || !marker.includes('/')) return [];
    // The number changes when another requirement is added before it.
    name.children = [];
    remove(plainText(cell) === marker ? row : identifier);
    return { id: idOf(marker), marker, title: takeBlockTitle(placed.node), element: wrap(placed, 'div') };
  });
}

/** A `[requirement]` block of Metanorma, named by `identifier::` or `label=`. */
export const ogc: Convention = ({ tree, marked, lines, argument }) => {
  const blocks = elementsOf(tree).flatMap(({ node }) => (hasClass(node, 'exampleblock') ? node : []));
  const holders = [...blocks, ...marked.map(({ element }) => element)];
  const nested = new Set(holders.flatMap((holder) => elementsOf(holder).map(({ node }) => node)));
  // Inside a requirement or its class, a labelled block is a part of it, or an empty one that lists a member.
  const isPart = ({ element, attributes: { label, identifier = label } }: Marked) =>
    identifier !== undefined && nested.has(element) && (plainText(element) === '' || !identifier.includes('/'));

  const places = [IDENTIFIER, LABEL].flatMap((pattern) => linesLike(lines, pattern, ''));
  const written = new Set(places.map(({ key }) => key));
  // Inline formatting has run over an identifier in a list, and changed any `--` or `__`.
  const byLetters = new Map(places.flatMap(({ key }) => (isId(idOf(key)) ? [[fold(key), key]] : [])));

  const found = marked.flatMap((mark): Found | [] => {
    if (isPart(mark)) return [];
    const { element, heading, attributes, id } = mark;
    const shown = attributes.identifier ?? attributes.label ?? takeEntry(element, /^(identifier|label)$/);
    const marker = shown ? (written.has(shown) ? shown : (byLetters.get(fold(shown)) ?? shown)) : /^\/.+/.exec(id)?.[0];
    if (!marker) return [];
    // The block's anchor stays, for the cross-references that use it.
    element.properties.id = id || undefined;
    const title = mark.title || (takeEntry(element, /^title$/) ?? '');
    return { id: idOf(marker), marker, title, element, heading, attributes };
  });
  const dismissed = marked.filter(isPart);
  // Classes and tests have identifiers too, so these lines only locate: a lost block is reported by its own marker.
  const wanted = new Set(found.map(({ marker }) => marker));
  const members = new Set(dismissed.map(({ at }) => at));
  const located = places.filter(({ at, key }) => !members.has(at) && wanted.delete(key));
  const hint = 'The convention ogc:tables reads a table whose first row is "Requirement" and a bold identifier.';
  return {
    found: argument === 'tables' ? [...found, ...tables(tree)] : found,
    lookalikes: [...located, ...linesLike(lines, TABLE_HEAD, hint, true)],
    dismissed: dismissed.map(({ element }) => element),
  };
};
