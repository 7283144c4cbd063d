import path from 'node:path';
import { formatPlace } from '../../../model/diagnostic.ts';
import type { Folder } from '../../../platform/folder.ts';
import { DOCUMENT_EXTENSION, linesOf, readSource } from '../source.ts';
import { asciidocLookalikes } from './marker-lines.ts';
import { proseLines } from './prose-lines.ts';
import type { AsciidocReading } from './read-asciidoc.ts';

const INCLUDE = /^(?:if(?:n?def)::[^[]*\[)?include::([^[{$]+)\[/;

/** The lines and markers that the parser never saw, in its files and in those that a skipped line would include. */
export function leftOutOf(folder: Folder, reading: AsciidocReading, shown: string[]) {
  const seen = new Set(reading.taken.map(formatPlace));
  const [files, sources] = [new Map(reading.files), { ...reading.sources }];
  // An include may select nothing of its file, as by a range past its end.
  const used = new Set(reading.taken.filter(({ text }) => text.trim()).map(({ file }) => file));
  const queue = new Set([...shown, ...[...files.keys()].filter((file) => !used.has(file))]);
  const all = [];
  for (const file of queue) {
    if (!DOCUMENT_EXTENSION.test(file)) continue;
    if (!files.has(file)) {
      const { text = '', fingerprint } = readSource(folder, file);
      sources[file] = fingerprint;
      files.set(file, linesOf(file, text));
    }
    const lines = proseLines(files.get(file) ?? []);
    all.push(lines);
    for (const { text } of lines) {
      const target = INCLUDE.exec(text)?.[1];
      const other = target && path.posix.join(path.posix.dirname(file), target);
      if (other && !other.startsWith('../') && !(other in reading.sources)) queue.add(other);
    }
  }
  const lines = all.flat();
  const skipped = lines.filter((at) => !seen.has(formatPlace(at)));
  const leftOut = asciidocLookalikes(lines).filter(({ at, doubtful }) => !doubtful && !seen.has(formatPlace(at)));
  return { leftOut: leftOut.map(({ at: { file, line } }) => ({ file, line })), skipped, sources };
}
