import path from 'node:path';
import { mebibytes } from '../limits.ts';
import type { EvidenceSession } from '../session.ts';
import { digestOf, type Store } from './store.ts';

/** One file that is on no disk: a text that the check has, such as a program's output. */
export function textStore(session: EvidenceSession, name: string, content: Buffer): Store {
  const label = (file: string) => path.posix.normalize(file).replace(/(?<=.)\/$/, '');
  const own = label(name);

  /** The steps from a folder to the file, if it lies below. */
  function stepsFrom(folder: string): string[] {
    const prefix = label(folder) === '.' ? '' : `${label(folder)}/`;
    return own.startsWith(prefix) ? own.slice(prefix.length).split('/') : [];
  }

  return {
    depth: 0,
    isText: true,
    label,
    kind: (file) => (label(file) === own ? 'file' : stepsFrom(file).length > 0 ? 'folder' : undefined),
    list(folder) {
      const [first, ...below] = stepsFrom(folder);
      return new Map(first === undefined ? [] : [[first, below.length > 0 ? 'folder' : 'file']]);
    },
    async read(file, maxBytes) {
      if (label(file) !== own) session.stopError(`${label(file)} is not a regular file.`);
      if (content.length > maxBytes) session.stopError(`${own} is over the limit of ${mebibytes(maxBytes)}.`);
      return content;
    },
    digest: async () => digestOf(content),
  };
}
