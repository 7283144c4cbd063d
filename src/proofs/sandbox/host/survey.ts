import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside, projectPath } from '../../../platform/project-files.ts';
import { problem, Refusal } from '../../../model/diagnostic.ts';
import { CACHE_FOLDER } from './caches.ts';
import type { HiddenPath } from '../driver.ts';
import { homeFolder } from './read-only.ts';
import { TOOLCHAINS, type DetectedToolchain } from './toolchains.ts';
import { attempt } from '../../../model/attempt.ts';

/** Each costs a mount, and bubblewrap takes only so many arguments. */
const MAX_HIDDEN = 1000;

const isSecretName = (name: string) => /^\.(git$|env)/i.test(name);

/** One walk over all that checks can see, for what to hide and which toolchains the project uses. */
export function survey(root: string, readOnly: string[]): { hidden: HiddenPath[]; toolchains: DetectedToolchain[] } {
  const visible = [root, ...readOnly];
  const [home, cache] = [homeFolder(), path.join(root, CACHE_FOLDER)];
  const found = new Map<string, HiddenPath>();
  const toolchains = new Map<string, DetectedToolchain>();
  const folders = new Set(visible.filter((top) => statSync(top).isDirectory()));

  function hideLink(link: string) {
    found.set(link, { path: link, kind: 'link' });
    if (!existsSync(link)) return;
    const target = realpathSync(link);
    if (isInside(target, root) || !visible.some((top) => isInside(top, target))) return;
    found.set(target, { path: target, kind: statSync(target).isDirectory() ? 'folder' : 'file' });
  }

  for (const folder of folders) {
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    // A folder that cannot be listed may still be entered, and may hold anything.
    if (!entries && folder !== root && existsSync(folder)) found.set(folder, { path: folder, kind: 'folder' });
    for (const entry of entries ?? []) {
      const file = folder + path.sep + entry.name;
      // A read-only mount does not keep a process from talking to a socket or a pipe.
      if (isSecretName(entry.name) || entry.isSocket() || entry.isFIFO() || (file === home && file !== root)) {
        if (entry.isSymbolicLink()) hideLink(file);
        else found.set(file, { path: file, kind: entry.isDirectory() ? 'folder' : 'file' });
      } else if (entry.isDirectory()) {
        if (entry.name !== 'node_modules' && file !== cache) folders.add(file);
      } else {
        const toolchain = TOOLCHAINS.find(({ markers }) => markers.includes(entry.name));
        if (toolchain && !toolchains.has(toolchain.name) && isInside(root, folder)) {
          toolchains.set(toolchain.name, { ...toolchain, folder: projectPath(root, folder) });
        }
      }
    }
  }

  if (found.size > MAX_HIDDEN) {
    const message = `The sandbox would have to hide ${found.size} paths, over the limit of ${MAX_HIDDEN}.`;
    throw new Refusal(problem('too-many-hidden', message, 'Use a --root with fewer .git and .env* entries below it.'));
  }
  const all = [...found.values()];
  const covered = (inner: HiddenPath) => all.some((outer) => inner.path.startsWith(outer.path + path.sep));
  return { hidden: all.filter((entry) => !covered(entry)), toolchains: [...toolchains.values()] };
}
