import { readLock } from '../../inputs/lock/lock-file.ts';
import { readSource } from '../../inputs/documents/source.ts';
import { onlyOnes } from '../../inputs/snapshot/renames.ts';
import { checkGlobs, type Config, CONFIG_FILE } from '../../model/config.ts';
import { distinct } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import { findFiles } from '../../platform/project-files.ts';
import { viewOf } from '../../verdict/status/assess.ts';
import { compare } from '../../verdict/compare/compare.ts';
import type { State } from '../../verdict/compare/difference.ts';
import { asEarlier } from '../../verdict/compare/releases.ts';

export interface UpdateChange {
  id: string;
  kind: 'added' | 'removed' | 'reworded' | 'edited';
  before?: string;
  now?: string;
  /** The ID that has its earlier text now, as when rows are renumbered. */
  movedTo?: string | undefined;
  /** Those that the lock lists for it, and other check files that name it. */
  checks: { file: string; name?: string }[];
  /** The files of the sign-offs that name it. */
  signOffs: string[];
}

const described = ({ title, tags, refines }: Requirement) =>
  [title, ...tags, ...refines.map((parent) => `child of ${parent}`)].filter(Boolean).join(', ');

/** A standard's former IDs are passed over: the project's checks and sign-offs name the ID that is gone. */
function stateOf(written: Requirement[]): State {
  const requirements = written.map((requirement) => ({ ...requirement, was: [] }));
  const view = viewOf(requirements, () => []);
  const config = { approvers: [], waivers: [], decisions: [] };
  return { requirements, config, views: [view], waivers: [], checkFiles: [] };
}

function differences(before: Requirement[], now: Requirement[]): Omit<UpdateChange, 'checks' | 'signOffs'>[] {
  const earlier = new Map(before.map((requirement) => [requirement.id, requirement]));
  const present = new Map(now.map((requirement) => [requirement.id, requirement]));
  // A text that several requirements share proves no move.
  const [onlyEarlier, onlyPresent] = [onlyOnes(before), onlyOnes(now)];
  return compare(asEarlier(stateOf(before)), stateOf(now)).flatMap(({ id, kind }) => {
    if (kind !== 'added' && kind !== 'removed' && kind !== 'reworded' && kind !== 'edited') return [];
    const former = earlier.get(id);
    const holder = former && onlyEarlier(former.hash) && onlyPresent(former.hash);
    const movedTo = holder?.id === id ? undefined : holder?.id;
    // The ID has passed to another requirement, whose title is no edit of the earlier one.
    if (kind === 'edited' && movedTo) return [];
    const shown = (one?: Requirement) => one && (kind === 'edited' ? described(one) : one.text);
    const change = { id, kind, before: shown(former), now: shown(present.get(id)), movedTo };
    return change.before === change.now ? [] : change;
  });
}

/** What an update does to a standard's requirements, and what of the project rests on each. No check is run. */
export function updateChanges(root: string, config: Config, before: Requirement[], now: Requirement[]): UpdateChange[] {
  const { baseline } = readLock(root);
  const read = (...lists: string[][]) =>
    [...new Set(lists.flatMap((globs) => findFiles(root, globs)))].map((file) => ({
      file,
      text: readSource({ root }, file).text ?? '',
    }));
  const checkFiles = read(...checkGlobs(config));
  const signOffs = read([SIGN_OFF_FILES]);
  return differences(before, now).map((change) => {
    const mention = new RegExp(`(?<![\\w.:-])${change.id.replace(/\W/g, '\\$&')}(?![\\w-]|[.:]\\w)`);
    const naming = (files: typeof checkFiles) => files.filter(({ text }) => mention.test(text)).map(({ file }) => file);
    const locked = baseline?.get(change.id)?.checks.map(({ file, name }) => ({ file, name })) ?? [];
    const listed = distinct(locked).filter(({ file }) => file !== CONFIG_FILE);
    const others = naming(checkFiles).filter((file) => !listed.some((check) => check.file === file));
    return {
      ...change,
      checks: [...listed, ...others.map((file) => ({ file }))],
      signOffs: change.kind === 'edited' ? [] : naming(signOffs),
    };
  });
}
