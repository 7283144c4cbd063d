import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Attributes } from '../asciidoc/read-asciidoc.ts';

/** One document to parse, as a line of JSON. */
export interface Request {
  file: string;
  source: string;
  modules: string[];
  attributes?: Attributes | undefined;
}

export type Reply = { ticket: string } & ({ reading: unknown } | { refusal: Diagnostic[] } | { failure: string });

/** Opens a reply's line, since an extension may print too. */
export const REPLY = '\u001e';
