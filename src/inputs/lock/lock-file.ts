import { mkdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { distinct } from '../../model/group-by.ts';
import { hasEntry, readProjectText } from '../../platform/project-files.ts';
import { type Baseline, type ConfigStanza, LOCK_FILE, LOCK_VERSION } from '../../model/baseline.ts';
import { type Diagnostic, diagnosticsOf, messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { formatLock } from './format-lock.ts';
import { parseLock } from './lock-format.ts';

const LARGEST_LOCK = 256 * 2 ** 20;
/** A write takes far less, so a guard this old was left by a run that was killed. */
const ABANDONED_MS = 60_000;
const CONFLICT = /^<{7}.*\r?\n([^]*?)^(?:\|{7}[^]*?^)?={7}\r?\n([^]*?)^>{7}.*(?:\r?\n|$)/gm;

/** With merge conflicts, its stanza `config` holds what both sides have. */
export interface Lock extends ConfigStanza {
  /** Absent when there is no lock, or it cannot be read. */
  baseline?: Baseline;
  /** Both sides, when it holds merge conflicts. */
  conflict?: [Baseline, Baseline];
  /** The version of its format, or that of each side of its conflicts. */
  versions?: number[];
  /** As it was read, so that a later change to it can be seen. */
  text?: string;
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
    configRecords: distinct([...ours.configRecords, ...theirs.configRecords]),
    packages: { ...ours.packages, ...theirs.packages },
    ...(readable && { conflict: [ours.baseline, theirs.baseline], versions: [ours.version, theirs.version] }),
    diagnostics: [problem('lock-conflict', `${LOCK_FILE} holds merge conflicts.`, hint, place)],
  };
}

export function readLock(root: string): Lock {
  if (!hasEntry(root, LOCK_FILE)) return { diagnostics: [] };
  try {
    const text = readProjectText(root, LOCK_FILE, LARGEST_LOCK);
    const marker = text.search(/^<{7}/m);
    if (marker >= 0) return { ...readConflict(text, marker), text };
    const { baseline, configRecords, packages, version, diagnostics } = parseLock(text);
    return diagnostics.length > 0
      ? { diagnostics }
      : { baseline, configRecords, packages, versions: [version], text, diagnostics };
  } catch (error) {
    return { diagnostics: diagnosticsOf(error) };
  }
}

const changedMeanwhile = () =>
  new Refusal(
    problem('lock-changed', `${LOCK_FILE} changed while the checks ran.`, 'Run `upheld accept` again.', {
      file: LOCK_FILE,
    }),
  );

/** Making a folder either succeeds or finds it there, in one step, so only one run at a time gets past. */
function alone<T>(guard: string, work: () => T): T {
  const made = statSync(guard, { throwIfNoEntry: false })?.mtimeMs;
  if (made !== undefined && Date.now() - made > ABANDONED_MS) rmSync(guard, { recursive: true, force: true });
  mkdirSync(guard);
  try {
    return work();
  } finally {
    rmSync(guard, { recursive: true, force: true });
  }
}

/** Replaces the lock in one step, unless it has changed since it was `read`. False if it already says the same. */
export async function writeLock(root: string, baseline: Baseline, read: Lock, config: ConfigStanza): Promise<boolean> {
  const text = formatLock(baseline, read.text, config);
  const file = path.join(root, LOCK_FILE);
  const { default: atomically } = await import('write-file-atomic');
  try {
    return alone(`${file}.writing`, () => {
      if (readLock(root).text !== read.text) throw changedMeanwhile();
      if (read.baseline && read.versions?.[0] === LOCK_VERSION && formatLock(read.baseline, read.text, read) === text)
        return false;
      atomically.sync(file, text);
      return true;
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw changedMeanwhile();
    const message = `${LOCK_FILE} cannot be written: ${messageOf(error)}`;
    throw new Refusal(problem('unwritable', message, 'Check the permissions of the folder.', { file: LOCK_FILE }));
  }
}
