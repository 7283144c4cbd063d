import { CONFIG_FILE } from '../../model/config.ts';
import { configRecordsSinceBase, reasonFor } from '../baseline/acceptance.ts';
import type { Case } from '../case/case.ts';
import { type Difference, stepDown } from './difference.ts';
import { type EasedGuard, easedGuards } from './guards.ts';
import { lineDiff } from './text-diff.ts';

/** The line of a key such as `sandbox.allow`, or of as much of it as the text has. */
function lineOf(key: string, text: string): number {
  const lines = text.split('\n');
  let found = 0;
  for (const name of key.split('.')) {
    const pattern = new RegExp(`(^|[\\s{,"'])${name}["']?\\s*:`);
    found = Math.max(
      found,
      lines.findIndex((line, index) => index >= found && pattern.test(line)),
    );
  }
  return found + 1;
}

/** Each failed test that names no requirement, and is out of sight because the config no longer names its report. */
function unreadFailures({ base, replayed, unboundFailures = [] }: Case): EasedGuard[] {
  const known = new Set([
    ...unboundFailures.map(({ name }) => name),
    ...(base?.lock?.configRecords ?? []).map(({ check }) => check),
  ]);
  return (replayed?.rules?.unbound ?? [])
    .filter(({ name, fails }) => fails && !known.has(name))
    .map(({ name, file }) => ({
      key: 'tests',
      from: `tests reads the failed "${name}"`,
      to: 'not read',
      message: `\`tests\` no longer names ${file}, in which the test "${name}" failed.`,
    }));
}

/** What a change did to the config as a whole. The reasons are those of the lock's stanza `config`. */
export function configDifferences(given: Case): Difference[] {
  const { base, configs, replayed } = given;
  const guards = configs ? easedGuards(configs.before, configs.now, base?.renamedFiles) : [];
  const { before = '', now = '' } = replayed?.rules?.texts ?? {};
  const records = configRecordsSinceBase(given);
  const eased = [...guards, ...unreadFailures(given)].map(({ key, from, to, message }): Difference => {
    const step = { rule: 'guard-eased', from, to, file: CONFIG_FILE, line: lineOf(key, now) } as const;
    const reason = reasonFor(step, records);
    return { id: CONFIG_FILE, ...stepDown(step, message), on: [], ...(reason && { reason }) };
  });
  if (before === now) return eased;
  const edit = { key: CONFIG_FILE, diff: () => lineDiff(before, now) };
  return [...eased, { id: CONFIG_FILE, kind: 'config-changed', message: 'The config changed.', edit }];
}
