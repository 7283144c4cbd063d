import path from 'node:path';

export function isInside(folder: string, target: string): boolean {
  const relative = path.relative(folder, target);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

export const projectPath = (root: string, absolute: string): string =>
  path.relative(root, absolute).split(path.sep).join('/');

/** As `projectPath`, but undefined for a path that lies outside. */
export const pathWithin = (root: string, absolute: string): string | undefined =>
  isInside(root, absolute) ? projectPath(root, absolute) : undefined;

/** A folder and each one above it, the nearest first. For a relative path, the last is `.`. */
export function foldersUp(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

/** The paths that lie in none of the others. */
export const outermost = (paths: string[]): string[] =>
  [...new Set(paths)].filter((inner) => !paths.some((outer) => outer !== inner && isInside(outer, inner)));
