import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { Refusal, warning } from '../../model/diagnostic.ts';
import { hasEntry, readProjectFile, readProjectText, sha256 } from '../../platform/project-files.ts';

export const PIN_FILE = 'upheld-pin.json';
export const LARGEST_FILE = 64 * 2 ** 20;

/** Where the files of a standard's folder came from. Paths are relative to that folder. */
export interface Pin {
  version: 1;
  /** A URL, or a path from the project's root. */
  source: string;
  /** Absent for the default branch. */
  ref?: string;
  /** Absent for a catalogue that did not come from git. */
  commit?: string;
  /** Set where the pages were written from a catalogue. `files` are globs in the source. */
  catalogue?: { format: 'OSCAL' | 'Gemara' | 'CSV'; files: string[]; columns?: string[] };
  licence?: string;
  /** The SHA-256 of each file. */
  files: Record<string, string>;
}

function isPin(value: Partial<Pin> | null): value is Pin {
  const { source, commit, catalogue, ref = '', licence = '', files } = value ?? {};
  const texts = [source, ref, licence, ...(files ? Object.values(files) : [undefined])];
  if (catalogue) texts.push(catalogue.format, ...catalogue.files.values(), ...(catalogue.columns?.values() ?? []));
  const isPinned = commit === undefined ? !!catalogue : typeof commit === 'string' && /^[0-9a-f]{40,64}$/.test(commit);
  return isPinned && texts.every((text) => typeof text === 'string');
}

/** Throws a Refusal, with a warning, for one that cannot be read. */
export function readPin(root: string, folder: string): Pin | undefined {
  const file = path.posix.join(folder, PIN_FILE);
  try {
    if (!hasEntry(root, file)) return undefined;
    const pin = JSON.parse(readProjectText(root, file, LARGEST_FILE)) as Partial<Pin> | null;
    if (isPin(pin)) return pin;
  } catch {
    // Whatever is wrong with it has the same cure.
  }
  const hint = 'Restore it from git, or import the standard again with its URL.';
  throw new Refusal(
    warning('corrupt-pin', `${file} cannot be read, so the copy is of unknown origin.`, hint, { file }),
  );
}

/** Git may change a file's line ends on checkout. */
function hasHash(content: Buffer, hash: string): boolean {
  const withEnds = (end: string) => Buffer.from(content.toString('latin1').replace(/\r?\n/g, end), 'latin1');
  return sha256(content) === hash || ['\n', '\r\n'].some((end) => sha256(withEnds(end)) === hash);
}

/** The pinned files that were edited or are gone, and those of `present` that are not pinned. */
export function filesOffPin(root: string, folder: string, { files }: Pin, present: string[]): string[] {
  const edited = Object.entries(files).flatMap(([file, hash]) => {
    const content = attempt(() => readProjectFile(root, path.posix.join(folder, file), LARGEST_FILE));
    return content && hasHash(content, hash) ? [] : file;
  });
  const known = new Set([PIN_FILE, ...Object.keys(files)].map((file) => file.normalize('NFC')));
  return [...edited, ...present.filter((file) => !known.has(file.normalize('NFC')))];
}
