import type { Element, Root } from 'hast';
import { element, elementsOf, hasClass, isElement, plainText, remove, text, wrap } from '../html/tree.ts';
import { fold, isId, type Marked } from '../marker.ts';
import { takeBlockTitle } from '../markers/shapes.ts';
import { type Convention, type Found, linesLike } from './convention.ts';

const IDENTIFIER = /^(?:identifier|label)::\s*(\S+)/;
const LABEL = /^\[.*\b(?:identifier|label)=["']?([^"',\]]+)/;
const TABLE_HEAD = /\|\s*\*+Requirement\b[^|]*\|\s*\*+([^\s*]*\/[^\s*]+)/;
const NAME = /^(?:identifier|label)$/;
const OTHER_TYPE =
  /^(?:(?:requirements?|conformance|abstract)?[ _-]?(?:class|test)|verification|recommendation|permission)$/i;

/** An entry of the block's own metadata list, which is not that of a block inside it. */
function entryOf(block: Element, name: RegExp): { list: Element; term: Element; value: Element } | undefined {
  const [, ...inside] = elementsOf(block).map(({ node }) => node);
  const list = inside.find((node) => node.tagName === 'dl' || hasClass(node, 'exampleblock'));
  const entries = list?.children.filter((child) => child.type === 'element') ?? [];
  const index = entries.findIndex((entry) => entry.tagName === 'dt' && name.test(plainText(entry)));
  const [term, value] = [entries[index], entries[index + 1]];
  return list && term && isElement(value, 'dd') ? { list, term, value } : undefined;
}

/** Takes an entry out of the block's metadata list, and gives its value. */
function takeEntry(block: Element, name: RegExp): string | undefined {
  const entry = entryOf(block, name);
  if (!entry) return undefined;
  const { list, term, value } = entry;
  // Text that follows the entry without a blank line is part of the statement.
  const words = plainText(value);
  if (/^\S+\s/.test(words) && name.test('identifier')) return words.split(' ')[0];
  for (const node of [term, value]) remove({ node, parent: list });
  return words;
}

/** Older standards write classes and tests as `[requirement]` too, and tell them apart by a type. */
function isOtherType({ element, attributes: { type, label, identifier = label } }: Marked): boolean {
  if (type !== undefined) return OTHER_TYPE.test(type) && (identifier ?? entryOf(element, NAME)) !== undefined;
  const entry = entryOf(element, NAME) && entryOf(element, /^type$/);
  return entry !== undefined && OTHER_TYPE.test(plainText(entry.value));
}

/** The marks that are classes, tests, parts of a requirement, or the empty blocks by which a class lists its members. */
function othersAmong(marked: Marked[], tree: Root): Set<Marked> {
  const within = (holders: Element[]) => new Set(holders.flatMap((one) => elementsOf(one).map(({ node }) => node)));
  const typed = new Set(marked.filter(isOtherType));
  const inTyped = within([...typed].map(({ element }) => element));
  const inRequirement = within(marked.flatMap((mark) => (typed.has(mark) ? [] : mark.element)));
  const inBlock = within(elementsOf(tree).flatMap(({ node }) => (hasClass(node, 'exampleblock') ? node : [])));
  const isPart = ({ id, element, attributes: { label, identifier = label } }: Marked) => {
    if (identifier === undefined) return inRequirement.has(element) && !id && !entryOf(element, NAME);
    if (!inRequirement.has(element) && !inBlock.has(element)) return false;
    return (
      plainText(element) === '' || (!identifier.includes('/') && (inRequirement.has(element) || !inTyped.has(element)))
    );
  };
  return new Set(marked.filter((mark) => typed.has(mark) || isPart(mark)));
}

function takeIdentifier({ element, attributes }: Marked): string | undefined {
  const written = attributes.identifier ?? attributes.label ?? takeEntry(element, /^identifier$/);
  // Without a space after its colons, the entry is a paragraph.
  return written ?? takeEntry(element, /^label$/) ?? IDENTIFIER.exec(plainText(element))?.[1];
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
    return { id: idOf(marker), marker, ...takeBlockTitle(placed.node), element: wrap(placed, 'div') };
  });
}

/** A `[requirement]` block of Metanorma, named by `identifier::` or `label=`. */
export const ogc: Convention = ({ tree, marked, lines, argument }) => {
  const others = othersAmong(marked, tree);
  const places = [IDENTIFIER, LABEL].flatMap((pattern) => linesLike(lines, pattern, ''));
  const written = new Set(places.map(({ key }) => key));
  // Inline formatting has run over an identifier in a list, and changed any `--` or `__`.
  const byLetters = new Map(places.flatMap(({ key }) => (isId(idOf(key)) ? [[fold(key), key]] : [])));

  const found = marked.flatMap((mark): Found | [] => {
    if (others.has(mark)) return [];
    const { element, heading, titleNode, attributes, id } = mark;
    const shown = takeIdentifier(mark);
    const marker = shown ? (written.has(shown) ? shown : (byLetters.get(fold(shown)) ?? shown)) : /^\/.+/.exec(id)?.[0];
    if (!marker) return [];
    // The block's anchor stays, for the cross-references that use it.
    element.properties.id = id || undefined;
    const title = mark.title || (takeEntry(element, /^title$/) ?? '');
    return { id: idOf(marker), marker, title, titleNode, element, heading, attributes };
  });
  const dismissed = [...others];
  for (const { element: block, id, title } of dismissed) {
    block.properties.id = id || undefined;
    if (title) block.children.unshift(element('div', { className: ['title'] }, [text(title)]));
  }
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
