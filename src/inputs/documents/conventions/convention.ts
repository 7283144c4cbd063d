import path from 'node:path';
import type { Element, Root } from 'hast';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Located, SourceLine } from '../draft.ts';
import type { Lookalike, Marked, WrittenBlock } from '../marker.ts';

/** What is known of a page before it is parsed. */
export interface PageSource {
  file: string;
  source: string;
  /** Its front matter. */
  fields: Record<string, unknown>;
  /** Makes a sentence a clause. */
  keyword: RegExp;
}

interface Scanned extends PageSource {
  tree: Root;
  /** The source outside code and comments. */
  lines: SourceLine[];
  /** What is marked so far. */
  marked: Marked[];
  blocks: Map<Element, WrittenBlock>;
  /** The text after the convention's name and a colon. */
  argument: string;
}

export interface Found extends Omit<Marked, 'at' | 'attributes'> {
  /** As written. It is the key of the lookalike that this claims. */
  marker: string;
  /** Known for Markdown only. */
  line?: number;
  at?: Located | undefined;
  attributes?: Marked['attributes'];
  /** The ID starts with the name of the folder that the marker is in. */
  inFolder?: boolean;
}

/** How words that are meant as one of a convention's IDs begin. The pattern's first group is the ID. */
export interface IdForm {
  pattern: RegExp;
  hint: string;
  /** Anywhere else, such words are ordinary prose. */
  inHeading?: true;
}

/** Finds requirements in a page's tree, and says which lines should each have given one. */
export type Convention = (page: Scanned) => {
  /** One with the element of an earlier mark replaces that. */
  found: Found[];
  lookalikes: Lookalike[];
  forms?: IdForm[];
  /** Earlier marks that are no requirements in this convention. */
  dismissed?: Element[];
  diagnostics?: Diagnostic[];
  /** The headers of the page's tables, where the convention names columns. */
  columns?: string[];
};

/** Dates, and the names of standards, which have the form of an ID. */
export const isWellKnownName = (text: string): boolean =>
  /^(?:\d{4}-\d\d-\d\d|(?:RFC|ISO|IEC|IEEE|UTF|SHA|AES)-\d+|IPv[46])$/.test(text);

export const lineOf = (node: Element): number | undefined => node.position?.start.line;

/** Word processors put these in the place of an ID's hyphen. */
export const withPlainHyphens = (text: string): string => text.replace(/[\u2010\u2011]|(?<=\p{L})–(?=\d)/gu, '-');

/** The lines that match, with the pattern's first group as the key. */
export const linesLike = (lines: SourceLine[], pattern: RegExp, hint: string, doubtful = false): Lookalike[] =>
  lines.flatMap((at) => {
    const key = pattern.exec(at.text)?.[1];
    return key === undefined ? [] : { at, key, hint, doubtful };
  });

export function inFolderOf(file: string, name: string): string {
  const folder = path.posix
    .basename(path.posix.dirname(file))
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
    .replace(/^[._-]+|[._-]+$/g, '');
  return folder && name ? `${folder}.${name}` : name;
}
