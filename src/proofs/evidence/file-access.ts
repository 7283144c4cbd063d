import { formatPlace } from '../../model/diagnostic.ts';
import type { EmptyOptions } from './empty/empty-evidence.ts';
import { Lacking, Malformed } from './formats/malformed.ts';
import { decoding, lazily } from './formats/parsers.ts';
import { LIMITS } from './limits.ts';
import type { MalformedOptions } from './readers.ts';
import type { EvidenceSession } from './session.ts';
import { derived } from './stores/known-files.ts';
import { digestOf, receiptPath, type Store } from './stores/store.ts';
import { withoutPointers } from './stores/without-pointers.ts';

const globbing = lazily(() => import('./stores/glob.ts'));

/** Leaves out the files of the standards that bring checks, unless the pattern starts in one. */
export function isEvidenceFor({ standardFolders = [] }: EvidenceSession, pattern: string): (file: string) => boolean {
  const closed = standardFolders.filter((folder) => !pattern.replace(/^\.\//, '').startsWith(`${folder}/`));
  return (file) => !closed.some((folder) => file.startsWith(`${folder}/`));
}

export type Files = ReturnType<typeof filesOf>;

/** Finds and reads the files of one store, and leaves a receipt for each step. */
export function filesOf(session: EvidenceSession, source: Store) {
  const store = withoutPointers(session, source);
  /** The files whose faults are missing evidence, each with whether one was found. */
  const tolerated = new Map<string, boolean>();

  function tidy(file: unknown): string {
    if (typeof file !== 'string' || file === '') {
      session.stopError(`Evidence is named by a path, but the check gave ${JSON.stringify(file)}.`);
    }
    if (/\.zip!\//i.test(file)) session.stopError(`${file} is inside an archive. Open that with evidence.zip().`);
    return file.replaceAll('\\', '/');
  }

  async function glob(patterns: string | string[], onNone?: (pattern: string) => void): Promise<string[]> {
    const all = [patterns].flat().map(tidy);
    const { findMatches } = await globbing();
    const found = new Set<string>();
    const exclusions = all.filter((pattern) => pattern.startsWith('!'));
    const wanted = all.filter((pattern) => !pattern.startsWith('!'));
    if (wanted.length === 0) session.stopError('A glob needs at least one pattern that does not start with "!".');
    for (const pattern of wanted) {
      const matches = findMatches(store, pattern, exclusions, (message) => session.stopError(message)).filter(
        isEvidenceFor(session, pattern),
      );
      const search = { pattern: receiptPath(store, pattern), matches: matches.length };
      session.receipt({ kind: 'glob', ...search, ...(exclusions.length > 0 && { exclusions }) });
      session.surveyor?.glob({ ...search, exclusions });
      if (matches.length === 0) onNone?.(pattern);
      for (const match of matches) found.add(match);
    }
    return [...found].sort();
  }

  function stopMissing(file: string): never {
    session.missing(store.label(file));
    return session.stop();
  }

  function noteExists(file: string): boolean {
    const exists = store.kind(file) !== undefined;
    session.receipt({ kind: 'exists', path: receiptPath(store, file), exists });
    return exists;
  }

  async function bytes(file: string, maxBytes: number) {
    const content = await store.read(file, maxBytes);
    const digest = derived(content, digestOf);
    session.receipt({ kind: 'read', path: receiptPath(store, file), ...digest });
    session.sawFile?.(store.label(file), content);
    return { content, ...digest };
  }

  /** Makes a fault in the file's content the check's error, and what it lacks missing evidence. */
  function refuse(file: string, error: unknown): never {
    if (error instanceof Lacking) {
      session.missing(`${error.message} in ${store.label(file)}`);
      session.stop();
    }
    if (!(error instanceof Malformed)) throw error;
    const place = { file: store.label(file), line: error.line };
    if (!tolerated.has(file)) return session.stopError(`${formatPlace(place)} ${error.message}`, place);
    tolerated.set(file, true);
    session.missing(`the content of ${formatPlace(place)} (it ${error.message.replace(/[.:](\s.*)?$/s, '')})`);
    return session.stop();
  }

  function parsing<T>(file: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      return refuse(file, error);
    }
  }

  async function text(file: string) {
    const { content, sha256 } = await bytes(file, LIMITS.textBytes);
    const { decodeText } = await decoding();
    return { text: parsing(file, () => derived(content, decodeText)), sha256 };
  }

  return {
    store,
    glob: (patterns: string | string[]) => glob(patterns),
    /** What a message calls the files that these patterns look for. */
    nameOf: (patterns: string | string[]) =>
      [patterns]
        .flat()
        .filter((pattern) => !pattern.startsWith('!'))
        .map(store.label)
        .join(' or '),
    noteExists,
    /** For a file that is no evidence itself, such as a schema or an archive. */
    asSupport: { bytes, text },
    /** Heeds the option `malformed` of the reader that is about to read these files. */
    tolerate(found: string[], options: MalformedOptions): void {
      for (const file of found) {
        if (options.malformed === 'missing') tolerated.set(file, false);
        else tolerated.delete(file);
      }
    },
    wasMalformed: (file: string) => tolerated.get(file) === true,
    refuse,
    parsing,
    exists: async (name: string) => (tidy(name).includes('*') ? (await glob(name)).length > 0 : noteExists(tidy(name))),

    /** The one file that a path, or a pattern with `*`, names. Without one the evidence is missing. */
    async one(name: string): Promise<string> {
      const file = tidy(name);
      if (!file.includes('*')) return store.kind(file) || noteExists(file) ? file : stopMissing(file);
      const [match, ...others] = await glob(file);
      if (match === undefined) return stopMissing(file);
      if (others.length === 0) return match;
      return session.stopError(
        `${store.label(file)} matches ${others.length + 1} files, such as ${match} and ${others[0]}. ` +
          'Narrow the pattern, or read each file of evidence.glob().',
      );
    },

    /** The files that the patterns match. A pattern that matches none is missing evidence, unless that is allowed. */
    async each(patterns: string | string[], options?: EmptyOptions): Promise<string[]> {
      if (session.empty.isAllowed(options)) return glob(patterns);
      return glob(patterns, (pattern) => session.missing(store.label(pattern)));
    },

    async bytes(file: string, maxBytes: number) {
      const read = await bytes(file, maxBytes);
      if (read.size > 0) session.empty.sawContent();
      return read;
    },

    async text(file: string) {
      const read = await text(file);
      if (/\S/.test(read.text)) session.empty.sawContent();
      return read;
    },
  };
}
