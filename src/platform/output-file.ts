import { appendFileSync, existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';

export function changingOutput(file: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    throw new Refusal(problem('unwritable', `${file} cannot be written: ${messageOf(error)}`, 'Name another file.'));
  }
}

/** So that it cannot be taken for this run's. What a link leads to is emptied instead, and a device is left alone. */
export const clearOutput = (file: string): void =>
  changingOutput(file, () => {
    const entry = lstatSync(file, { throwIfNoEntry: false });
    if (entry?.isFile()) rmSync(file);
    else if (entry?.isSymbolicLink() && existsSync(file) && !/^\/(dev|proc)\//.test(file)) writeFileSync(file, '');
  });

export const writeOutput = (file: string, content: string | Uint8Array, { append = false } = {}): void =>
  changingOutput(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    (append ? appendFileSync : writeFileSync)(file, content);
  });
