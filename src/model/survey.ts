/** Something that a check asked of its evidence in one run. Its texts are not redacted. */
export interface Demand {
  /** A `pattern` is a regular expression or a text to search for. A `schema` is one keyword of one. */
  kind: 'assertion' | 'pattern' | 'schema' | 'program';
  /** A matcher, a schema's keyword, or a program. */
  name: string;
  expected: string;
  /** For an assertion: the `id` of its call of `expect`. */
  call?: string;
  count: number;
}

/** One `expect` in a check's source, as one caller reached it. */
export interface ExpectCall {
  /** Its file, line and column. */
  id: string;
  /** The place from which its function was called, which tells the uses of one helper apart. */
  caller: string;
  file: string;
  line: number;
  /** It was given something other than `undefined`. */
  sawValue: boolean;
  /** It held for such a value. */
  held: boolean;
  /** The texts, numbers and booleans on which it failed. */
  failedOn: string[];
}

export interface SurveyedGlob {
  pattern: string;
  exclusions: string[];
  matches: number;
}

/** All that one run of a check looked at and asked for. Unlike a result, it leaves nothing out. It is never shown. */
export interface Survey {
  demands: Demand[];
  calls: ExpectCall[];
  /** The size of each file that a reader read. */
  files: Record<string, number>;
  /** A digest of the values that each structured file gave. */
  values: Record<string, string>;
  /** The files that it asked for, and whether each was there. */
  sought: Record<string, boolean>;
  globs: SurveyedGlob[];
  /** The evidence that its commands and scripts name. */
  namedFiles: string[];
  subjects: string[];
}

/** Numbers and texts from a check's source, which are worth trying as values of its evidence. */
export interface Literals {
  numbers: number[];
  texts: string[];
  /** The check measures a length, so its numbers are tried as lengths too. */
  hasLengths?: boolean;
}

/** The same for the like values of every item of a list, in whichever file. */
export const shapeOf = ({ keys }: { keys: string[] }): string =>
  keys.map((key) => key.replace(/^\d+$/, '*')).join('\0');
