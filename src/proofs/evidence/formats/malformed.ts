import { counted, mebibytes } from '../limits.ts';

/** What is wrong with a file's content. The message follows the file's name, and never quotes a value from it. */
export class Malformed extends Error {
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** A well-formed file that shows nothing, such as a scan that did not finish. The message names what is missing. */
export class Lacking extends Error {}

export const overLimit = (limit: number, unit: string, line?: number) =>
  new Malformed(`is over the limit of ${unit === 'bytes' ? mebibytes(limit) : `${counted(limit)} ${unit}`}.`, line);

/** Gives the line of an offset. Offsets must be asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let end = text.indexOf('\n');
  return (offset) => {
    for (; end >= 0 && end < offset; line++) end = text.indexOf('\n', end + 1);
    return line;
  };
}
