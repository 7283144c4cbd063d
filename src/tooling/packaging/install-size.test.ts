import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

/** Where Node finds a package from a folder: the nearest node_modules that has it. */
function locate(name, from) {
  const folder = path.posix.join(from, 'node_modules', name);
  if (folder in packages) return folder;
  return from === '' ? undefined : locate(name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ''));
}

/** What npm installs with the package: its dependencies and theirs, and the peers that are not optional. */
function installedFolders() {
  const folders = new Set(['']);
  for (const folder of folders) {
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = packages[folder];
    const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const found = locate(name, folder);
      if (found && existsSync(found)) folders.add(found);
    }
  }
  return [...folders].map((folder) => folder || 'lib');
}

test('an install takes less than 70 MB', () => {
  const folders = installedFolders();
  const files = folders.flatMap((cwd) => globSync('**', { cwd, dot: true, absolute: true, ignore: ['node_modules'] }));
  // A file takes up whole blocks of a disk.
  const bytes = files.reduce((sum, file) => sum + Math.ceil(lstatSync(file).size / 4096) * 4096, 0);
  expect(folders).toContain('node_modules/playwright-core');
  expect(bytes / 1e6).toBeLessThan(70);
});
