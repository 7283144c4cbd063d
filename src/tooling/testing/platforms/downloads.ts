import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';

const DOWNLOADS = path.resolve('node_modules/.cache/platforms');

/** Unpacks a download once, into a folder of that name. Nothing of it is installed on the machine. */
function unpacked(name, download, unpack) {
  const folder = path.join(DOWNLOADS, name);
  if (existsSync(folder)) return folder;
  const work = `${folder}.partial`;
  rmSync(work, { recursive: true, force: true });
  mkdirSync(path.join(work, 'files'), { recursive: true });
  const run = ([command, ...args]) => execFileSync(command, args, { cwd: work, stdio: 'pipe' });
  download.forEach(run);
  for (const archive of readdirSync(work)) if (archive !== 'files') run(unpack(archive));
  renameSync(path.join(work, 'files'), folder);
  rmSync(work, { recursive: true });
  return folder;
}

export const npmPackage = (name, version) =>
  unpacked(`${name.replace('/', '-')}-${version}`, [['npm', 'pack', `${name}@${version}`]], (archive) => [
    'tar',
    '-xzf',
    archive,
    '-C',
    'files',
    '--strip-components=1',
  ]);

/** Installing these would start the machine's own Docker service. */
export const dockerPrograms = () =>
  unpacked(
    'docker',
    [
      ['apt-get', 'update'],
      ['apt-get', 'download', 'docker.io', 'containerd', 'tini'],
    ],
    (archive) => ['dpkg', '-x', archive, 'files'],
  );

/** Debian's runc ignores the mode of a tmpfs, unlike that of any Docker Desktop. */
export function recentRunc() {
  const folder = path.join(DOWNLOADS, 'runc');
  const args = ['create', '-y', '-p', folder, '-c', 'conda-forge', 'runc>=1.4'];
  if (!existsSync(`${folder}/bin/runc`)) execFileSync('micromamba', args, { stdio: 'pipe' });
  return `${folder}/bin/runc`;
}
