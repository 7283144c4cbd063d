import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { SourceLine } from './draft.ts';

/** How to find something in the source: by its line, where the parser gives one, else by a piece of its text. */
interface Trace {
  node?: { position?: { start: { line: number } } };
  sign?: string | undefined;
}

/** What a page drops or leaves unexpanded. Each kind warns once, at its first place. */
export class Losses {
  readonly #first = new Map<string, { message: string; hint: string; trace: Trace }>();

  add(kind: string, message: string, hint: string, trace: Trace): void {
    if (!this.#first.has(kind)) this.#first.set(kind, { message, hint, trace });
  }

  warnings(file: string, lines: () => SourceLine[]): Diagnostic[] {
    return [...this.#first.values()].map(({ message, hint, trace: { node, sign } }) => {
      const line = node?.position?.start.line;
      const at = (!line && sign && lines().find(({ text }) => text.includes(sign))) || { file, line: line ?? 1 };
      return warning('lost-markup', message, hint, at);
    });
  }
}
