import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { groupBy } from '../../model/group-by.ts';
import { EXTENSIONS } from './sources.ts';

export function commonFolder(files: string[]): string {
  let folder = path.posix.dirname(files[0] ?? '.');
  while (folder !== '.' && !files.every((file) => file.startsWith(`${folder}/`))) folder = path.posix.dirname(folder);
  return folder;
}

/** A glob for each top-level folder that holds any of the files. It reaches none of `strangers` if it can help it. */
export function globsFor(files: string[], strangers: string[] = [], name?: string): string[] {
  const extensions = files.some((file) => /\.mdx$/i.test(file)) ? EXTENSIONS.replace('}', ',mdx}') : EXTENSIONS;
  const isClear = (folder: string) => folder !== '.' && !strangers.some((file) => file.startsWith(`${folder}/`));
  return [...groupBy(files, (file) => file.split('/')[0]).values()].flatMap((own) => {
    const folder = commonFolder(own);
    // The next feature or capability will get a folder beside the ones there are.
    const specs = /^(?:.*?\/)?(?:specs?|specifications?)(?=\/|$)/.exec(folder)?.[0];
    const chosen = [specs ?? folder, folder].find(isClear);
    return chosen ? `${escapePath(chosen)}/**/${name ?? `*.${extensions}`}` : own.map(escapePath);
  });
}
