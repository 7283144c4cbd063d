import path from 'node:path';
import { hasEntry, readProjectText } from '../files/project-files.ts';
import { type Baseline, LOCK_FILE } from '../model/baseline.ts';
import { type Diagnostic, diagnosticsOf, messageOf, problem, Refusal } from '../model/diagnostic.ts';
import { formatLock, parseLock } from './lock-format.ts';

const LARGEST_LOCK = 256 * 2 ** 20;
const CONFLICT = /^<{7}.*\r?\n([^]*?)^(?:\|{7}[^]*?^)?={7}\r?\n([^]*?)^>{7}.*(?:\r?\n|$)/gm;

export interface Lock {
  /** Absent when there is no lock, or it cannot be read. */
  baseline?: Baseline;
  /** Both sides, when it holds merge conflicts. */
  conflict?: [Baseline, Baseline];
  diagnostics: Diagnostic[];
}

function readConflict(text: string, offset: number): Lock {
  const [ours, theirs] = [parseLock(text.replace(CONFLICT, '$1')), parseLock(text.replace(CONFLICT, '$2'))];
  const readable = ours.diagnostics.length + theirs.diagnostics.length === 0;
  const hint = readable
    ? 'Run `upheld accept` to rebuild it.'
    : `Take one side with \`git checkout --ours -- ${LOCK_FILE}\`, then run \`upheld accept\`.`;
  const place = { file: LOCK_FILE, line: text.slice(0, offset).split('\n').length };
  return {
    ...(readable && { conflict: [ours.baseline, theirs.baseline] }),
    diagnostics: [problem('lock-conflict', `${LOCK_FILE} holds merge conflicts.`, hint, place)],
  };
}

export function readLock(root: string): Lock {
  if (!hasEntry(root, LOCK_FILE)) return { diagnostics: [] };
  try {
    const text = readProjectText(root, LOCK_FILE, LARGEST_LOCK);
    const marker = text.search(/^<{7}/m);
    if (marker >= 0) return readConflict(text, marker);
    const { baseline, diagnostics } = parseLock(text);
    return diagnostics.length > 0 ? { diagnostics } : { baseline, diagnostics };
  } catch (error) {
    return { diagnostics: diagnosticsOf(error) };
  }
}

/** Replaces the lock in one step, so that a crash leaves the old one. False if it already says the same. */
export async function writeLock(root: string, baseline: Baseline, before: Baseline | undefined): Promise<boolean> {
  const text = formatLock(baseline);
  if (before && formatLock(before) === text) return false;
  const { default: writeAtomically } = await import('write-file-atomic');
  await writeAtomically(path.join(root, LOCK_FILE), text).catch((error: unknown) => {
    const message = `${LOCK_FILE} cannot be written: ${messageOf(error)}`;
    throw new Refusal(problem('unwritable', message, 'Check the permissions of the folder.', { file: LOCK_FILE }));
  });
  return true;
}
