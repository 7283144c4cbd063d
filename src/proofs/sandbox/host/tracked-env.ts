import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { TrackedEntry } from '../../../model/sandbox.ts';
import type { HiddenPath } from '../driver.ts';

const isEnvName = (hidden: HiddenPath) => /^\.env/i.test(path.basename(hidden.path));

/**
 * What is left to hide once the `.env*` files that git tracks are shown. All who have the repository have those.
 * One whose edits git was told to ignore stays hidden, since that is how people keep their own secrets in it.
 */
export async function withoutTrackedEnv(
  hidden: HiddenPath[],
  root: string,
  listTracked: () => Promise<TrackedEntry[] | undefined>,
): Promise<HiddenPath[]> {
  if (!hidden.some(isEnvName)) return hidden;
  const shared = ((await listTracked()) ?? []).filter(
    (entry) => !entry.editsIgnored && /(^|\/)\.env/i.test(entry.path),
  );
  const files = shared.map((entry) => path.join(root, entry.path));

  function stillHidden(entry: HiddenPath): HiddenPath[] {
    if (entry.kind === 'file') return files.includes(entry.path) && lstatSync(entry.path).isFile() ? [] : [entry];
    if (entry.kind === 'link' || !files.some((file) => file.startsWith(entry.path + path.sep))) return [entry];
    return readdirSync(entry.path, { withFileTypes: true }).flatMap((inner) => {
      const kind = inner.isSymbolicLink() ? 'link' : inner.isDirectory() ? 'folder' : 'file';
      return stillHidden({ path: path.join(entry.path, inner.name), kind });
    });
  }

  // A folder that holds a link stays hidden whole, since a mount cannot cover the link.
  return hidden.flatMap((entry) => {
    const rest = isEnvName(entry) ? stillHidden(entry) : [entry];
    return rest.some(({ kind }) => kind === 'link') ? [entry] : rest;
  });
}
