import { readLock } from '../../inputs/lock/lock-file.ts';
import { readSource } from '../../inputs/documents/source.ts';
import type { Config } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { findFiles } from '../../platform/project-files.ts';
import { CONFIG_FILE } from '../../model/config.ts';

export interface UpdateChange {
  id: string;
  kind: 'added' | 'removed' | 'reworded' | 'edited';
  before?: string;
  now?: string;
  /** Those that the lock lists for it, and other check files that name it. */
  checks: { file: string; name?: string }[];
  /** The files of the sign-offs that name it. */
  signOffs: string[];
}

const described = ({ title, tags }: Requirement) => [title, ...tags].filter(Boolean).join(', ');

function differences(before: Requirement[], now: Requirement[]): Omit<UpdateChange, 'checks' | 'signOffs'>[] {
  const left = new Map(before.map((one) => [one.id, one]));
  const changes = now.flatMap((one): ReturnType<typeof differences> => {
    const { id, text } = one;
    const former = left.get(id);
    left.delete(id);
    if (!former) return [{ id, kind: 'added', now: text }];
    return [
      ...(former.hash === one.hash ? [] : [{ id, kind: 'reworded' as const, before: former.text, now: text }]),
      ...(described(former) === described(one)
        ? []
        : [{ id, kind: 'edited' as const, before: described(former), now: described(one) }]),
    ];
  });
  return [...changes, ...[...left.values()].map(({ id, text }) => ({ id, kind: 'removed' as const, before: text }))];
}

/** What an update does to a standard's requirements, and what of the project rests on each. No check is run. */
export function updateChanges(root: string, config: Config, before: Requirement[], now: Requirement[]): UpdateChange[] {
  const { baseline } = readLock(root);
  const read = (...lists: string[][]) =>
    [...new Set(lists.flatMap((globs) => findFiles(root, globs)))].map((file) => ({
      file,
      text: readSource({ root }, file).text ?? '',
    }));
  const checkFiles = read(config.checks, ...Object.values(config.targets).map(({ checks = [] }) => checks));
  const signOffs = read(['signoffs/**/*.{yaml,yml}']);
  return differences(before, now).map((change) => {
    const mention = new RegExp(`(?<![\\w.:-])${change.id.replace(/\W/g, '\\$&')}(?![\\w-]|[.:]\\w)`);
    const naming = (files: typeof checkFiles) => files.filter(({ text }) => mention.test(text)).map(({ file }) => file);
    const locked = new Map(
      baseline?.get(change.id)?.checks.map(({ file, name }) => [`${file} ${name}`, { file, name }]),
    );
    const listed = [...locked.values()].filter(({ file }) => file !== CONFIG_FILE);
    const others = naming(checkFiles).filter((file) => !listed.some((check) => check.file === file));
    return {
      ...change,
      checks: [...listed, ...others.map((file) => ({ file }))],
      signOffs: change.kind === 'edited' ? [] : naming(signOffs),
    };
  });
}
