import path from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { groupBy } from '../../../model/group-by.ts';
import { hasEntry, readProjectFile } from '../../../platform/project-files.ts';
import type { BaseSnapshot } from '../../../inputs/snapshot/snapshot.ts';

const LARGEST_FILE = 32 * 2 ** 20;

export type ChangedFiles = ReturnType<typeof changedFilesOf>;

/** Undefined for a file that is absent, or too large to send to a worker. */
export const contentOf = (root: string, file: string): Buffer | undefined =>
  attempt(() => readProjectFile(root, file, LARGEST_FILE));

const stemOf = (file: string) => path.posix.parse(file).name.toLowerCase();

/** What a change did to the files of the project. */
export function changedFilesOf(root: string, { changedFiles, renamedFiles, tree }: BaseSnapshot) {
  const isDeleted = (file: string) => changedFiles.has(file) && !hasEntry(root, file);
  let byStem: Map<string, string[]> | undefined;

  return {
    all: changedFiles,
    isDeleted,

    /** Where a file may have gone: by git's word, or to an added file with the same stem. */
    async newNamesOf(file: string): Promise<string[]> {
      if (!isDeleted(file)) return [];
      byStem ??= groupBy([...changedFiles], stemOf);
      const namesakes = (byStem.get(stemOf(file)) ?? []).filter((other) => hasEntry(root, other));
      await tree.add(namesakes);
      const added = namesakes.filter((other) => !hasEntry(tree.root, other));
      return [...new Set([renamedFiles.get(file) ?? [], added].flat())];
    },

    async existedAtBase(file: string): Promise<boolean> {
      await tree.add([file]);
      return hasEntry(tree.root, file);
    },

    /** Each file as the base has it, in base64, or null where the base lacks it. */
    async atBase(files: string[]): Promise<Record<string, string | null>> {
      await tree.add(files);
      const contents = files.flatMap((file) => {
        const content = hasEntry(tree.root, file) ? contentOf(tree.root, file)?.toString('base64') : null;
        return content === undefined ? [] : [[file, content] as const];
      });
      return Object.fromEntries(contents);
    },
  };
}
