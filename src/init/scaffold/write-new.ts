import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';

/** A dangling link counts, since writing to it would create its target. */
export const isTaken = (root: string, file: string): boolean => !!attempt(() => lstatSync(path.resolve(root, file)));

/** Writes a file unless something of that name is there, and says whether it did. */
export function writeNew(root: string, file: string, content: string): boolean {
  if (isTaken(root, file)) return false;
  const target = path.resolve(root, file);
  try {
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, content, { flag: 'wx' });
    return true;
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    const hint = 'Check that its folder is a folder, and writable.';
    throw new Refusal(problem('cannot-scaffold', `${file} cannot be written (${cause}).`, hint, { file }));
  }
}
