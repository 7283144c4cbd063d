import { existsSync } from 'node:fs';
import path from 'node:path';
import { foldersUp } from '../../platform/paths.ts';
import { readProjectText } from '../../platform/project-files.ts';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';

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
  // Yarn 2 and later would keep packages in zips, where a sandbox cannot mount them. Later steps must agree.
  'yarn.lock': `export YARN_NODE_LINKER=node-modules
echo "YARN_NODE_LINKER=$YARN_NODE_LINKER" >> "$GITHUB_ENV"
corepack yarn install --frozen-lockfile`,
};

/** From version 12, npm takes a package from git or from a URL only when told to. */
function npmPermission(source: string): string {
  if (/^(git[+:@]|(github|gitlab|bitbucket|gist):|\w[\w-]*\/[\w.-]+(#|$))/.test(source)) return ' --allow-git=all';
  // It reads the address of a repository on a known host as git's.
  return /^https?:/.test(source) ? ' --allow-git=all --allow-remote=all' : '';
}

/** Where that folder's package.json gets Upheld from, if it does. */
function sourceOfUpheld(top: string, folder: string): string | undefined {
  const file = path.posix.join(folder, 'package.json');
  if (!existsSync(path.join(top, file))) return undefined;
  const text = readProjectText(top, file, 2 ** 20);
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return { ...dependencies, ...devDependencies }.upheld;
  } catch (error) {
    throw new Refusal(problem('bad-package-json', `${file} cannot be read: ${messageOf(error)}`, 'Fix it.', { file }));
  }
}

/** Looks from the project's root up to the top of its repository. */
export function findInstallation(top: string, repositoryPrefix: string): Installation | undefined {
  const owner = foldersUp(repositoryPrefix.slice(0, -1) || '.').find(
    (folder) => sourceOfUpheld(top, folder) !== undefined,
  );
  if (owner === undefined) return undefined;
  const locked = foldersUp(owner).flatMap((folder) =>
    Object.entries(INSTALL_COMMANDS)
      .filter(([lock]) => existsSync(path.join(top, folder, lock)))
      .map(([, command]) => ({ folder, command })),
  );
  const { folder, command } = locked[0] ?? { folder: owner, command: 'npm install' };
  const homes = new Set(['', path.posix.relative(folder, owner)]);
  const permission = command.startsWith('npm') ? npmPermission(String(sourceOfUpheld(top, owner))) : '';
  return {
    folder,
    command: command + permission,
    binFolders: [...homes].map((home) => path.posix.join(home, 'node_modules/.bin')),
  };
}
