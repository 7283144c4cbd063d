import { realpathSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { pathWithin } from '../paths.ts';
import { git } from './git.ts';

/** From each tracked symbolic link to the project path that it leads to. */
async function trackedLinks(root: string): Promise<Map<string, string>> {
  const list = (await git(root, 'ls-files', '--stage', '-z')) ?? '';
  const links = new Map<string, string>();
  for (const [, link = ''] of list.matchAll(/(?:^|\0)120000 [^\t]*\t([^\0]*)/g)) {
    // Nothing is read through a link that leads nowhere.
    const target = attempt(() => pathWithin(realpathSync(root), realpathSync(path.join(root, link))));
    if (target) links.set(link, target);
  }
  return links;
}

/** Git names a changed file only where it lies. This adds each name that a link gives it. */
export async function withLinkedNames(root: string, files: Set<string>): Promise<Set<string>> {
  if (files.size === 0) return files;
  const linked = [...(await trackedLinks(root))].flatMap(([link, target]) =>
    [...files]
      .filter((file) => file === target || file.startsWith(`${target}/`))
      .map((file) => link + file.slice(target.length)),
  );
  return new Set([...files, ...linked]);
}
