import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { LARGEST_FILE } from '../../inputs/standards/pin.ts';
import { attempt } from '../../model/attempt.ts';
import { findFiles, readProjectFile } from '../../platform/project-files.ts';
import { FIXTURES, isTestData } from '../detect/sources.ts';

const OSCAL = /^\uFEFF?\s*\{\s*(?:"\$schema"\s*:\s*"[^"]*"\s*,\s*)?"catalog"\s*:\s*\{|^\uFEFF?catalog:\s*$/m;
const GEMARA = /^[\s-]*"?assessment-requirements"?:/m;
const STANDS_ALONE = /^(?:metadata| {0,4}"metadata"):/m;

/** A glob for each OSCAL or Gemara catalogue below a folder, by its looks. Test data counts only where nothing else does. */
export function findCatalogues(root: string): string[] {
  const globs = findFiles(root, ['**/*.{json,yaml,yml}', `!**/${FIXTURES}/**`]).flatMap((file) => {
    // What cannot be read is no candidate. Named with --spec, it gets its message.
    const text = attempt(() => readProjectFile(root, file, LARGEST_FILE).toString()) ?? '';
    if (OSCAL.test(text.slice(0, 2000)) && text.includes('oscal-version')) return escapePath(file);
    if (!GEMARA.test(text)) return [];
    // A new version may bring another file.
    const folder = path.posix.dirname(file);
    return STANDS_ALONE.test(text) ? escapePath(file) : path.posix.join(escapePath(folder), '*.{yaml,yml}');
  });
  const real = globs.filter((glob) => !isTestData(glob));
  return [...new Set(real.length > 0 ? real : globs)];
}
