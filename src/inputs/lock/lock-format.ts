import { type Acceptance, type Baseline, type BaselineEntry, LOCK_FILE, LOCK_VERSION } from '../../model/baseline.ts';
import { type Diagnostic, problem } from '../../model/diagnostic.ts';
import type { Summary } from '../../model/report.ts';
import { readLine } from './lock-lines.ts';

const MEND = `Restore it with \`git checkout -- ${LOCK_FILE}\`, or delete it and run \`upheld accept\`.`;

const PACKAGE = /^\S+ [0-9a-f]{64}$/;

interface ParsedLock {
  baseline: Baseline;
  configRecords: Acceptance[];
  packages: Record<string, string>;
  version: number;
  diagnostics: Diagnostic[];
}

/** Reads any version as it is written. `converted` brings an older one up to date. */
export function parseLock(text: string): ParsedLock {
  const baseline: Baseline = new Map();
  let version = 0;
  const corrupt = (index: number, message: string, hint = MEND) => ({
    baseline: new Map(),
    configRecords: [],
    packages: {},
    version,
    diagnostics: [problem('corrupt-lock', `${LOCK_FILE} ${message}`, hint, { file: LOCK_FILE, line: index + 1 })],
  });
  let state: 'start' | 'stanzas' | 'ended' = 'start';
  let entry: BaselineEntry | undefined;
  // The records of the stanza `config` are read as those of a requirement are.
  const config = { accepted: [] as Acceptance[] } as BaselineEntry;
  const packages = new Map<string, string>();
  let isInConfig = false;
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const [, keyword, value = ''] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
    if (keyword === undefined || keyword.startsWith('#')) continue;
    if (state === 'start') {
      if (keyword !== 'upheld-lock') return corrupt(index, 'is corrupt: it does not open with "upheld-lock".');
      version = /^[1-9]$/.test(value) ? Number(value) : Infinity;
      if (version > LOCK_VERSION) return corrupt(index, `has the unknown format ${value}.`, 'Upgrade Upheld.');
      state = 'stanzas';
    } else if (state === 'ended') return corrupt(index, 'is corrupt: it goes on after "end".');
    else if (keyword === 'config' && !entry) isInConfig = true;
    else if (keyword === 'accepted' && isInConfig && !entry && readLine(config, keyword, value)) continue;
    else if (keyword === 'package' && isInConfig && !entry && PACKAGE.test(value))
      packages.set(value.slice(0, -65), value.slice(-64));
    else if (keyword === 'requirement' || keyword === 'end') {
      if (entry && !(entry.status && entry.hash)) return corrupt(index, `lacks the status or hash of ${entry.id}.`);
      if (baseline.has(value)) return corrupt(index, `lists ${value} twice.`);
      if (keyword === 'end') state = 'ended';
      else {
        entry = { id: value, was: [], checks: [], accepted: [] } as unknown as BaselineEntry;
        baseline.set(value, entry);
      }
    } else if (!entry || !readLine(entry, keyword, value))
      return corrupt(index, 'is corrupt: this line cannot be read.');
  }
  return state === 'ended'
    ? { baseline, configRecords: config.accepted, packages: Object.fromEntries(packages), version, diagnostics: [] }
    : corrupt(lines.length - 1, 'is corrupt: it is cut short.');
}

/** Counts a lock's own statuses without parsing it, which keeps a long history quick. */
export function countOwnStatuses(text: string): Summary {
  const count = (status: string) => text.match(new RegExp(`^  status ${status}\\b`, 'gm'))?.length ?? 0;
  return { pass: count('pass'), partial: count('partial'), gap: count('gap') };
}
