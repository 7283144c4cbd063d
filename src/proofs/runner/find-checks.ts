import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Config, Standard } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { isInstalled } from '../../model/standard.ts';
import { findFiles } from '../../platform/project-files.ts';
import { proofMatcher } from './proof-files.ts';
import { attempt } from '../../model/attempt.ts';

type CheckPatterns = Pick<Config, 'checks' | 'targets' | 'standards'>;

/** Such as `b.check.js`, `d.checks.ts`, `e-check.ts`, `f.check.spec.ts` and `check.ts`. */
const LOOKS_LIKE_CHECKS = /(^|[._-])checks?(\.\w+)?\.[cm]?[jt]sx?$/i;

export const checksBroughtBy = (root: string, { folder, brought }: Standard): string[] =>
  brought ? findFiles(path.join(root, folder), brought.checks).map((file) => `${folder}/${file}`) : [];

/** Each check file, in order, with the targets that it runs for. One with none runs once and counts for all. */
export function checkFilesOf(
  root: string,
  { checks, targets, standards }: CheckPatterns,
  only?: string,
): Map<string, string[]> {
  // Where every target is another project, the standards are for those to meet.
  const all = Object.values(targets);
  const isForOthers = all.length > 0 && all.every(({ report }) => report !== undefined);
  const brought = isForOthers ? [] : Object.values(standards).flatMap((standard) => checksBroughtBy(root, standard));
  const files = new Map([...findFiles(root, checks), ...brought].map((file) => [file, [] as string[]]));
  for (const [name, { checks: patterns = [] }] of Object.entries(targets)) {
    const named = new Set([...findFiles(root, patterns), ...brought.filter(proofMatcher(patterns))]);
    for (const file of named) files.set(file, [...(files.get(file) ?? []), name]);
  }
  return new Map(
    [...files.keys()].sort().flatMap((file): [string, string[]][] => {
      const names = files.get(file) ?? [];
      if (only === undefined || names.length === 0) return [[file, names]];
      return names.includes(only) ? [[file, [only]]] : [];
    }),
  );
}

function filesIn(root: string, folder: string): string[] {
  const entries = attempt(() => readdirSync(path.join(root, folder), { withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => path.posix.join(folder, name));
}

/**
 * Warns of each file that is named like a check file but never runs: in a folder that holds real ones, or anywhere under
 * `checks/`. One that a check file imports, or that a `!` pattern leaves out, is meant to be so.
 */
export function ignoredCheckFiles(
  root: string,
  config: CheckPatterns,
  files: string[],
  imported: string[],
): Diagnostic[] {
  const patterns = [...config.checks, ...Object.values(config.targets).flatMap(({ checks = [] }) => checks)];
  const folders = new Set(files.filter((file) => !isInstalled(file)).map((file) => path.posix.dirname(file)));
  const tops = new Set(patterns.flatMap((pattern) => /^(?:\.\/)?((?:[\w.-]+\/)+)\*\*\//.exec(pattern)?.[1] ?? []));
  const below = findFiles(
    root,
    [...tops].map((top) => `${top}**/*check*`),
  );
  const known = new Set([...files, ...imported]);
  const strays = [...new Set([...below, ...[...folders].flatMap((folder) => filesIn(root, folder))])].filter(
    (file) => !known.has(file) && LOOKS_LIKE_CHECKS.test(path.posix.basename(file)) && !/\.(d|test)\.\w+$/.test(file),
  );
  if (strays.length === 0) return [];
  const isLeftOut = proofMatcher(
    patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)),
  );
  const hint = 'Rename it, or add a pattern for it to `checks` in upheld.yaml. A `!` pattern there silences this.';
  return strays
    .filter((file) => !isLeftOut(file))
    .sort()
    .map((file) =>
      warning(
        'ignored-check-file',
        `${file} looks like a check file, but no \`checks\` pattern matches it, so it does not run.`,
        hint,
        { file },
      ),
    );
}
