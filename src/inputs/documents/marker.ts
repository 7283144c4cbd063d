import { randomBytes } from 'node:crypto';
import type { Element, Root } from 'hast';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Draft, Located, SourceLine } from './draft.ts';

/** A part of the page that a marker made a requirement. */
export interface Marked {
  /** Not yet known to be valid. */
  id: string;
  title: string;
  /** A directive's title with its HTML tags, which is how lock version 1 reads it. */
  written?: string;
  marker?: string;
  attributes: Record<string, string>;
  at: Located;
  /** A `div`, `section`, `li`, `tr` or `span` that holds the whole requirement. */
  element: Element;
  /** The heading or cell inside it that the requirement's header replaces. */
  heading?: Element;
  /** What holds the title with its markup, if that is not `heading`. */
  titleNode?: Element | undefined;
  /** Cells that are shown in it, but are no part of its text. */
  aside?: Element[];
  /** The blocks after its colon, which lay outside what its marker names. */
  introduced?: Element[];
  byClause?: true;
}

/** What only the source tells of an AsciiDoc block. */
export interface WrittenBlock {
  at: Located;
  attributes: Record<string, string>;
}

/** A line that looks like a marker. Unless a requirement claims it, it is reported. */
export interface Lookalike {
  at: SourceLine;
  /** The ID or title that it seems to give. */
  key: string;
  hint: string;
  /** Specs also mention requirements in this way, so it is only a warning. */
  doubtful?: boolean;
}

/** What a format's parser gives. */
export interface Parsed extends Partial<
  Pick<Draft, 'order' | 'embedded' | 'sources' | 'taken' | 'leftOut' | 'columns' | 'component' | 'labels'>
> {
  /** Safe to show, but for its addresses and names. */
  tree: Root;
  /** The lines outside code and comments, after includes and conditionals. */
  lines: SourceLine[];
  /** Those that a conditional, a partial include or an open fence kept from the parser. */
  skipped?: SourceLine[];
  marked: Marked[];
  /** The AsciiDoc sections, and the blocks that OpenFastTrace marks. */
  blocks?: Map<Element, WrittenBlock>;
  /** Those that nothing in `marked` claimed. */
  lookalikes: Lookalike[];
  locate: (node: Element, target: string) => Located;
  /** All that the parser read, code too. */
  allLines: () => SourceLine[];
  markerFaults: Diagnostic[];
  diagnostics: Diagnostic[];
}

const ID_PATTERN = String.raw`[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._:/-]*[\p{L}\p{M}\p{N}])?`;
const ID = new RegExp(`^${ID_PATTERN}$`, 'u');
export const isId = (text: string): boolean => ID.test(text);

/** Only the letters and digits, which are the same in source and in rendered text. */
export const fold = (text: string): string => text.normalize('NFC').replace(/[^\p{L}\p{N}]+/gu, '');

export const TICKET = `m${randomBytes(8).toString('hex')}-`;

/** An `id` that lets a parser find its requirement again in the sanitised tree. No spec can guess it. */
export const ticket = (index: number): string => TICKET + index;

/** Takes the ticket off an element, and gives its number. */
export function redeemTicket({ properties }: Element): number | undefined {
  if (typeof properties.id !== 'string' || !properties.id.startsWith(TICKET)) return undefined;
  const index = Number(properties.id.slice(TICKET.length));
  properties.id = undefined;
  return index;
}
