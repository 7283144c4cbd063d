import { existsSync } from 'node:fs';
import path from 'node:path';
import { readProjectText } from '../files/project-files.ts';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';

/** How CI gets the project's own copy of Upheld. */
export interface Installation {
  /** Where `command` runs, from the top of the repository. */
  folder: string;
  command: string;
  /** Where the program may land, from `folder`; a workspace hoists it. */
  binFolders: string[];
}

const INSTALL_COMMANDS = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'corepack pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack yarn install --frozen-lockfile',
};

function dependsOnUpheld(top: string, folder: string): boolean {
  const file = path.posix.join(folder, 'package.json');
  if (!existsSync(path.join(top, file))) return false;
  const text = readProjectText(top, file, 2 ** 20);
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return 'upheld' in { ...dependencies, ...devDependencies };
  } catch (error) {
    throw new Refusal(problem('bad-package-json', `${file} cannot be read: ${messageOf(error)}`, 'Mend it.', { file }));
  }
}

const upwardsFrom = (folder: string): string[] =>
  folder === '.' ? [folder] : [folder, ...upwardsFrom(path.posix.dirname(folder))];

/** Looks from the project's root up to the top of its repository. */
export function findInstallation(top: string, repositoryPrefix: string): Installation | undefined {
  const owner = upwardsFrom(repositoryPrefix.slice(0, -1) || '.').find((folder) => dependsOnUpheld(top, folder));
  if (owner === undefined) return undefined;
  const locked = upwardsFrom(owner).flatMap((folder) =>
    Object.entries(INSTALL_COMMANDS)
      .filter(([lock]) => existsSync(path.join(top, folder, lock)))
      .map(([, command]) => ({ folder, command })),
  );
  const { folder, command } = locked[0] ?? { folder: owner, command: 'npm install' };
  const homes = new Set(['', path.posix.relative(folder, owner)]);
  return { folder, command, binFolders: [...homes].map((home) => path.posix.join(home, 'node_modules/.bin')) };
}
