import path from 'node:path';
import { type Diagnostic, problem, warning } from '../../../model/diagnostic.ts';
import type { Folder } from '../../../platform/folder.ts';
import { refuseDenseMarkup, refuseWideTables } from '../dense-markup.ts';
import type { Located, SourceLine } from '../draft.ts';
import { enforceIncludeLimits, includeLeadsOut, includeLoop, RELATIVE_HINT } from '../include-faults.ts';
import { decodedSource, DOCUMENT_EXTENSION, linesOf, readSource, type Source } from '../source.ts';
import { type Component, resourcePath } from './antora.ts';
import { proseLines } from './prose-lines.ts';
import { selectLines } from './select-lines.ts';

/** What `{docdir}` starts with. A real path would put this machine into hashes. */
export const PROJECT_FOLDER = '/.project';

const PLAIN_TEXT = /\.(ad|txt|inc)$/i;

/** The parts of Asciidoctor's reader that are used here; its types leave some out. */
export interface IncludeReader {
  file: string | null;
  lineno: number;
  pushInclude(lines: string[], file: string, path: string, lineno: number, attributes: object): void;
  replaceNextLine(line: string): boolean;
  _lines: string[];
  _shift(): string;
  _unshift(line: string): void;
  _unshiftAll(lines: string[]): void;
}

interface Inclusion {
  file: string;
  lines: SourceLine[];
  /** From the document down to this one, each file with the part of it. Those two together tell a loop. */
  chain: string[];
}

/** Code or a diagram. It holds no requirement, and one whose text loses it goes stale, so its absence stops nothing. */
const isListing = (target: string) =>
  /^[^{]*\.\w+$/.test(target) && !DOCUMENT_EXTENSION.test(target) && !PLAIN_TEXT.test(target);

function checkedLines(file: string, text: string): SourceLine[] {
  const lines = linesOf(file, text);
  if (DOCUMENT_EXTENSION.test(file)) {
    refuseDenseMarkup(lines, proseLines);
    refuseWideTables(lines, proseLines);
  }
  return lines;
}

/** Serves a document's includes from the project, and records where every line that the parser took came from. */
export class Includes {
  readonly diagnostics: Diagnostic[] = [];
  readonly sources = new Map<string, Source>();
  /** All lines of each file that was read. */
  readonly files = new Map<string, SourceLine[]>();
  /** The lines that the parser took, in order. */
  readonly taken: SourceLine[] = [];
  /** Set where the document lies in one of Antora's. */
  component: Component | undefined;
  readonly #folder: Folder;
  readonly #top: Inclusion;
  readonly #inclusions = new Map<string | null | undefined, Inclusion>();
  readonly #followed = new WeakSet<IncludeReader>();
  readonly #ends = new Map<IncludeReader, number>();
  #bytes = 0;

  constructor(folder: Folder, file: string, text: string) {
    this.#folder = folder;
    this.#top = { file, lines: checkedLines(file, text), chain: [file] };
    this.files.set(file, this.#top.lines);
  }

  /** Reads a file once, and notes that the document depends on it. */
  read(file: string, encoding?: string): Source {
    const source = this.sources.get(file) ?? readSource(this.#folder, file);
    this.sources.set(file, source);
    return encoding && !/^utf-?8$/i.test(encoding) ? decodedSource(this.#folder.root, file, encoding, source) : source;
  }

  /** The real place of one of Asciidoctor's. */
  placeOf({ file, lineno }: { file?: string | null; lineno: number }): Located {
    const inclusion = this.#inclusions.get(file) ?? this.#top;
    const nearest = inclusion.lines[Math.min(Math.max(lineno, 1), inclusion.lines.length) - 1];
    return { file: inclusion.file, line: nearest?.line ?? 1 };
  }

  /** Asciidoctor's source map misses attribute lines and whatever a block includes, so its reader is watched. */
  follow(reader: IncludeReader): void {
    if (this.#followed.has(reader)) return;
    this.#followed.add(reader);
    const { _shift: shift, _unshift: unshift, _unshiftAll: unshiftAll, replaceNextLine } = reader;
    // A line that was put back keeps the place that it first had.
    const returned: SourceLine[] = [];
    const giveBack = (text: string) => {
      if (this.taken.at(-1)?.text === text) returned.push(...this.taken.splice(-1));
    };
    reader.replaceNextLine = (text) => {
      const result = replaceNextLine.call(reader, text);
      this.#ends.set(reader, reader.lineno + reader._lines.length);
      return result;
    };
    reader._shift = () => {
      this.#recount(reader);
      const { file, line } = this.placeOf(reader);
      const text = shift.call(reader);
      const earlier = returned.pop();
      if (text !== undefined) this.taken.push(earlier?.text === text ? earlier : { file, line, text });
      return text;
    };
    reader._unshift = (text) => {
      giveBack(text);
      unshift.call(reader, text);
    };
    reader._unshiftAll = (texts) => {
      texts.toReversed().forEach(giveBack);
      unshiftAll.call(reader, texts);
    };
  }

  /** For a one-line conditional, Asciidoctor adds a line that it does not count, and would be one off from there on. */
  #recount(reader: IncludeReader): void {
    const end = this.#ends.get(reader);
    if (end !== undefined) reader.lineno = end - reader._lines.length;
    this.#ends.delete(reader);
  }

  include(reader: IncludeReader, target: string, attributes: Record<string, string>): void {
    this.#recount(reader);
    const parent = this.#inclusions.get(reader.file) ?? this.#top;
    const at = this.placeOf({ file: reader.file, lineno: reader.lineno - 1 });
    const found = this.#select(parent, target, attributes, at);
    if (!found) return;
    this.#bytes += found.lines.reduce((sum, { text }) => sum + text.length + 1, 0);
    enforceIncludeLimits(this.#top.file, parent.chain.length, this.#inclusions.size + 1, this.#bytes, at);
    // The name only tells inclusions apart, and tells Asciidoctor whether to look for directives in the lines.
    const name = `${this.#inclusions.size}${DOCUMENT_EXTENSION.test(found.file) || PLAIN_TEXT.test(found.file) ? '.adoc' : ''}`;
    this.#inclusions.set(name, found);
    this.follow(reader);
    reader.pushInclude(
      found.lines.map(({ text }) => text),
      name,
      name,
      1,
      attributes,
    );
  }

  #select(parent: Inclusion, target: string, attributes: Record<string, string>, at: Located): Inclusion | undefined {
    const fail = (diagnostic: Diagnostic) => void this.diagnostics.push(diagnostic);
    const outside = () => fail(includeLeadsOut(target, at));
    const absent = (message: string, hint: string): Inclusion | undefined => {
      if (!isListing(target)) return fail(problem('missing-include', message, hint, at));
      this.diagnostics.push(warning('missing-include', message, hint, at));
      const lines = [`Not included: ${path.posix.basename(target)}`, ''].map((text) => ({ ...at, text }));
      return { file: at.file, lines, chain: [...parent.chain, target] };
    };
    if (/^https?:\/\//i.test(target)) {
      return absent(`The include ${target} is not fetched.`, 'Copy the file into the project.');
    }
    const written = target.replaceAll('\\', '/');
    const fromRoot = written.startsWith(`${PROJECT_FOLDER}/`);
    const { component } = this;
    const resource =
      component && /[$:]/.test(written) ? resourcePath(written, 'page', parent.file, component) : undefined;
    const file = fromRoot
      ? path.posix.join('.', written.slice(PROJECT_FOLDER.length))
      : (resource ?? path.posix.join(path.posix.dirname(parent.file), written));
    if ((!fromRoot && /^(\/|[a-z][\w+.-]*:\/)/i.test(written)) || /^\.\.(\/|$)/.test(file)) return outside();

    const source = this.read(file, attributes.encoding);
    if (source.fault?.code === 'outside-root') return outside();
    if (source.fault?.code === 'unreadable-file') {
      const hint = target.includes('{')
        ? 'Define the attribute before this line, in `asciidoc.attributes` or with --attribute.'
        : RELATIVE_HINT;
      return 'optional-option' in attributes ? undefined : absent(`The include ${source.fault.message}`, hint);
    }
    if (source.fault) return fail({ ...source.fault, ...at });

    const lines = this.files.get(file) ?? checkedLines(file, source.text);
    this.files.set(file, lines);
    const { selected, missingTags } = selectLines(lines, attributes);
    for (const tag of missingTags) {
      fail(
        problem(
          'missing-include',
          `${file} has no tag "${tag}".`,
          `Mark the part with tag::${tag}[] and end::${tag}[].`,
          at,
        ),
      );
    }
    const identity = [file, attributes.lines, attributes.tag, attributes.tags].filter(Boolean).join('\n');
    if (parent.chain.includes(identity)) return fail(includeLoop(file, at));
    return { file, lines: selected, chain: [...parent.chain, identity] };
  }
}
