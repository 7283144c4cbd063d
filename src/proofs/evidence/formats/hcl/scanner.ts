import { LIMITS } from '../../limits.ts';
import { lineCounter, Malformed } from '../malformed.ts';
import { tooDeep } from '../../plain-data.ts';

export const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

const BLANK = /[ \t]+|(?:#|\/\/).*|\/\*[^]*?\*\//y;
const LINE_ENDS = /\n+/y;

/** A position in the text of an HCL file, which only moves forward. */
export class Scanner {
  readonly text: string;
  at = 0;
  /** Inside parentheses, square brackets and `${…}`, the end of a line ends nothing. */
  private spansLines = false;
  private depth = 0;
  private readonly lineAt: (offset: number) => number;

  constructor(text: string) {
    this.text = text;
    this.lineAt = lineCounter(text);
  }

  get line(): number {
    return this.lineAt(this.at);
  }

  /** Takes what a sticky pattern matches right here. */
  takeRaw(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  skipBlanks(lineEndsToo = this.spansLines): void {
    while (this.takeRaw(BLANK) ?? (lineEndsToo && this.takeRaw(LINE_ENDS)));
  }

  /** Takes the next token if the pattern matches it, and otherwise stays where it is. */
  take(pattern: RegExp): string | undefined {
    const before = this.at;
    this.skipBlanks();
    const found = this.takeRaw(pattern);
    if (found === undefined) this.at = before;
    return found;
  }

  expect(pattern: RegExp, what: string): string {
    const found = this.take(pattern);
    if (found !== undefined) return found;
    this.skipBlanks();
    return this.fail(`${what} is expected here`);
  }

  /** Reads something that is nested in what is being read. */
  inside<T>(spansLines: boolean, read: () => T): T {
    const outer = this.spansLines;
    if (++this.depth > LIMITS.depth) throw tooDeep(this.line);
    this.spansLines = spansLines;
    const result = read();
    this.spansLines = outer;
    this.depth--;
    return result;
  }

  /** The same, with line ends treated as they are now. */
  deeper<T>(read: () => T): T {
    return this.inside(this.spansLines, read);
  }

  fail(why: string, line = this.line): never {
    throw new Malformed(`is not valid HCL: ${why}.`, line);
  }
}
