import { existsSync, realpathSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isInside } from '../../../platform/project-files.ts';
import { problem, Refusal, warning, type Diagnostic } from '../../../model/diagnostic.ts';

const SYSTEM_STATE = ['/proc', '/sys', '/dev', '/run', '/var/run', '/upheld'];
const SYSTEM_SECRETS = ['/etc/shadow', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private', '/var/lib/docker'];

/** Dot entries of the home folder are where credentials live. These hold toolchains instead. */
const HOME_TOOLCHAINS = [
  ...['.rustup', '.cargo/bin', '.cargo/registry', '.pyenv', '.rbenv', '.nvm', '.volta', '.bun', '.deno', '.dotnet'],
  ...['.asdf', '.sdkman', '.m2/repository', '.local/bin', '.local/lib', '.local/share/mise', '.local/share/uv/python'],
  '.cache/ms-playwright',
];

const real = (file: string) => (existsSync(file) ? realpathSync(file) : file);

export const homeFolder = (): string => real(os.homedir());

/** Why checks must never see this real path. Config comes with the code under test, so it is not trusted with these. */
export function dangerOf(target: string, root: string): string | undefined {
  const home = homeFolder();
  if (isInside(target, home)) return 'it holds the home folder';
  const overlaps = (other: string) => isInside(target, other) || isInside(other, target);
  if (/(^|[\\/])\.(git([\\/]|$)|env)/i.test(path.relative(root, target))) return '.git and .env* stay hidden';
  if (isInside(root, target) && !isInside(root, home)) return undefined;
  // On Windows, C:\dev is a folder like any other.
  const system = path.sep === '/' ? [...SYSTEM_STATE, ...SYSTEM_SECRETS] : [];
  if (system.map(real).some(overlaps)) return "it holds the host's state or secrets";
  if (isInside(target, real(os.tmpdir()))) return "it holds other programs' temporary files";
  const inHome = isInside(home, target) && /^(\.|Library\b|AppData\b)/.test(path.relative(home, target));
  if (inHome && !HOME_TOOLCHAINS.some((folder) => isInside(path.join(home, folder), target))) {
    return "the home folder's settings may hold credentials";
  }
  const stats = statSync(target);
  return stats.isFile() || stats.isDirectory() ? undefined : 'it is neither a file nor a folder';
}

/** The real paths that config names, relative to `root` or to `~`. */
export function resolveReadOnly(root: string, entries: string[]): { paths: string[]; diagnostics: Diagnostic[] } {
  const paths = new Set<string>();
  const diagnostics: Diagnostic[] = [];
  for (const entry of entries) {
    const named = path.resolve(root, entry.replace(/^~(?=$|[\\/])/, homeFolder));
    if (!existsSync(named)) {
      const message = `sandbox.readOnly names ${entry}, which does not exist on this machine.`;
      diagnostics.push(warning('read-only-absent', message, 'Correct the path, or remove it.'));
      continue;
    }
    const target = realpathSync(named);
    const danger = dangerOf(target, root);
    if (danger) {
      const message = `sandbox.readOnly cannot name ${entry}: ${danger}.`;
      throw new Refusal(problem('read-only-refused', message, 'Name only the folder that the checks need.'));
    }
    paths.add(target);
  }
  return { paths: [...paths], diagnostics };
}
