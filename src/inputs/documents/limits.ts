import type { Nodes } from 'hast';
import { type Diagnostic, type Place, problem } from '../../model/diagnostic.ts';

const MIB = 2 ** 20;

export const LIMITS = {
  fileBytes: 8 * MIB,
  includeDepth: 32,
  includeCount: 20_000,
  includedBytes: 32 * MIB,
  /** Quotes, lists and blocks inside one another. */
  nesting: 64,
  /** The same, counted in the page, where a level of AsciiDoc takes several elements. */
  elementDepth: 256,
  /** Signs that may open inline markup, in one paragraph, list item or cell. */
  markupSigns: 10_000,
  /** Of an AsciiDoc table; also how often a cell repeats, and how far it spans. */
  columns: 9_999,
  /** The bytes in the value of an AsciiDoc attribute. */
  attributeSize: 65_536,
  /** For one document, with the project's extensions. */
  extensionSeconds: 60,
};

export const isTooDeep = (node: Nodes, depth = 0): boolean =>
  depth > LIMITS.elementDepth || ('children' in node && node.children.some((child) => isTooDeep(child, depth + 1)));

export const tooDeep = (place: Place): Diagnostic =>
  problem(
    'nesting-too-deep',
    `Nesting is over the limit of ${LIMITS.nesting} levels.`,
    'Close each block, or flatten the text.',
    place,
  );
