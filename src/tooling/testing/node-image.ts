import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';

/** Gives an engine an image of this Node and a shell, made in `folder`. It is imported, so no registry is needed. */
export function importNodeImage(engine, folder, env = process.env) {
  const tree = path.join(folder, 'tree');
  const programs = { '/usr/bin/node': process.execPath, '/bin/sh': '/bin/sh' };
  const libraries = execFileSync('ldd', Object.values(programs), { encoding: 'utf8' }).match(/\/\S+(?= \(0x)/g);
  for (const [target, source] of [...Object.entries(programs), ...libraries.map((file) => [file, file])]) {
    mkdirSync(path.dirname(tree + target), { recursive: true });
    copyFileSync(source, tree + target);
  }
  execFileSync('tar', ['-cf', 'image.tar', '-C', tree, '.'], { cwd: folder });
  const image = `localhost/upheld-${path.basename(folder).toLowerCase()}`;
  const args = ['import', '--change', 'ENV PATH=/usr/bin:/bin', 'image.tar', image];
  execFileSync(engine, args, { cwd: folder, env, stdio: 'pipe' });
  return image;
}
