import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Session } from './session.ts';

/**
 * A folder in scratch that shows a program the project with this run's swaps. Only the folders that hold a swapped
 * path are real. The rest are links, so the sandbox guards them as it does the project.
 */
export function mirrorProject(session: Session): string {
  const { root, scratch, hidden } = session.view;
  const mirror = mkdtempSync(path.join(scratch, 'mirror-'));
  session.cleanups.unshift(() => rmSync(mirror, { recursive: true, force: true }));
  const swaps = new Map(Object.entries(session.swaps).map(([file, other]) => [path.join(root, file), other]));
  const inMirror = (file: string) => path.join(mirror, path.relative(root, file));
  const leadsToSwap = (folder: string) => [...swaps.keys()].some((file) => file.startsWith(folder + path.sep));

  function fill(folder: string): void {
    mkdirSync(inMirror(folder), { recursive: true });
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (swaps.has(file) || hidden.includes(file)) continue;
      if (leadsToSwap(file)) fill(file);
      // Node follows a script's link, and would then find the project's own modules beside it.
      else if (entry.isFile() && session.proof.isUnderProofs(file)) copyFileSync(file, inMirror(file));
      else symlinkSync(file, inMirror(file), entry.isDirectory() ? 'junction' : 'file');
    }
  }

  fill(root);
  for (const [file, other] of swaps) {
    if (other === null || !file.startsWith(root + path.sep) || !existsSync(path.resolve(root, other))) continue;
    mkdirSync(path.dirname(inMirror(file)), { recursive: true });
    copyFileSync(path.resolve(root, other), inMirror(file));
  }
  return mirror;
}
