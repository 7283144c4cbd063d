import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import { refuseEmpty } from '../empty/empty-evidence.ts';
import { isEvidenceFor } from '../file-access.ts';
import { cameFrom } from '../places/origin.ts';
import type { Reading } from '../reading.ts';
import { trackedMatcher } from '../stores/glob.ts';
import { Unresolved } from '../unresolved/unresolved.ts';
import { attempt } from '../../../model/attempt.ts';

const ONLY_IN_PROJECT = 'Git tracks the files of the project, and not those of an archive or a text. Use glob().';

const head = Buffer.alloc(8000);

/** A link is its own few bytes, as it is to git, and is never followed. */
function measure(file: string): { size: number; binary: boolean } {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) return { size: stats.size, binary: false };
  if (!stats.isFile()) throw new Error('It is not a regular file.');
  const descriptor = openSync(file, 'r');
  try {
    return { size: stats.size, binary: head.subarray(0, readSync(descriptor, head)).includes(0) };
  } finally {
    closeSync(descriptor);
  }
}

/** A file that is deleted, or left out of a sparse checkout, is still tracked. */
function factsOf(file: string, name: string) {
  const unknown = (fact: string) =>
    new Unresolved('', { why: 'it cannot be read here', name: `the ${fact} of ${name}` });
  return attempt(() => measure(file)) ?? { size: unknown('size'), binary: unknown('content') };
}

export async function tracked({ session, files, options, handOver }: Reading, patterns: string | string[] = '**') {
  if (files.store.depth > 0 || files.store.isText) session.stopError(ONLY_IN_PROJECT);
  const all = [patterns].flat();
  if (!all.every((pattern) => typeof pattern === 'string' && pattern !== '')) {
    session.stopError('evidence.tracked() takes a pattern, a list of patterns, or nothing.');
  }
  const entries =
    (await session.tracked()) ?? session.stopBlocked('the list of tracked files, since git finds no repository');
  if (entries.length === 0) refuseEmpty(session, 'files that git tracks', options);

  // Under a control each swapped path is tracked, and holds its stand-in.
  const standIns = new Map(Object.entries(session.swaps).map(([file, standIn]) => [files.store.label(file), standIn]));
  const executables = new Map(entries.map((entry) => [entry.path, entry.executable]));
  for (const [file, standIn] of standIns) {
    if (standIn === null) executables.delete(file);
    else if (files.store.kind(file) && !file.includes('!/'))
      executables.set(file, executables.get(files.store.label(standIn)) ?? false);
  }

  const exclusions = all.filter((pattern) => pattern.startsWith('!'));
  const excluded = exclusions.map((pattern) => trackedMatcher(pattern.slice(1)));
  const candidates = [...executables.keys()].filter((file) => !excluded.some((excludes) => excludes(file)));
  const wanted = all.filter((pattern) => !pattern.startsWith('!'));
  if (wanted.length === 0) wanted.push('**');
  const found = wanted.flatMap((pattern) => {
    const matches = candidates.filter(trackedMatcher(pattern)).filter(isEvidenceFor(session, pattern));
    session.receipt({
      kind: 'glob',
      pattern,
      matches: matches.length,
      tracked: true,
      ...(exclusions.length > 0 && { exclusions }),
    });
    return matches;
  });

  const listed = [...new Set(found)].sort().map((file) => {
    const { size, binary } = factsOf(path.resolve(session.view.root, standIns.get(file) ?? file), file);
    return cameFrom({ id: file, path: file, size, executable: executables.get(file), binary }, { file, line: 1 });
  });
  const handed = handOver('the working tree', listed);
  const value = session.intercept(`tracked ${all.join(' ')}`, handed) as unknown[];
  return session.empty.sawMatches(value, `${wanted.join(' or ')} and that git tracks`, options);
}
