import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import writeAtomically from 'write-file-atomic';
import { filesOffPin, type Pin, PIN_FILE } from '../../inputs/standards/pin.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, messageOf, problem, Refusal, warning } from '../../model/diagnostic.ts';
import { foldersUp, isInside, projectPath } from '../../platform/paths.ts';
import { entriesBelow } from './upstream.ts';

const filesIn = (home: string) => (existsSync(home) ? entriesBelow(home).map((file) => projectPath(home, file)) : []);

/** `import` replaces a folder whole, so it must be one that an import made, or a new one in the project. */
export function refuseForeignFolder(root: string, folder: string): void {
  const home = path.resolve(root, folder);
  const nearest = foldersUp(home).find(existsSync) ?? home;
  const real = path.join(realpathSync(nearest), path.relative(nearest, home));
  const isOwn =
    real === home && home !== root && isInside(root, home) && !/(^|\/)(\.git|node_modules)(\/|$)/i.test(folder);
  const isFree = () =>
    existsSync(path.join(home, PIN_FILE)) || (!existsSync(`${home}/`) ? !existsSync(home) : filesIn(home).length === 0);
  if (isOwn && isFree()) return;
  const message = isOwn
    ? `${folder} holds files that no import wrote.`
    : `${folder} is not a plain folder inside the project.`;
  throw new Refusal(problem('cannot-import', message, `Choose another name, or set its \`folder\` in ${CONFIG_FILE}.`));
}

interface Replacement {
  folder: string;
  files: Map<string, Buffer | string>;
  /** What the present copy should hold. */
  formerPin: Pin | undefined;
  /** Absent where it stays as it is. */
  configText: string | undefined;
}

/** Swaps the folder and the config together, or leaves both. A copy that someone has changed is kept aside. */
export function replaceCopy(root: string, { folder, files, formerPin, configText }: Replacement): Diagnostic[] {
  const home = path.resolve(root, folder);
  const present = filesIn(home);
  const changed = (formerPin ? filesOffPin(root, folder, formerPin, present) : present).filter((file) =>
    present.includes(file),
  );
  const undo: (() => void)[] = [];
  function move(from: string, to: string) {
    renameSync(from, to);
    undo.unshift(() => renameSync(to, from));
  }
  let aside: string;
  try {
    mkdirSync(path.join(root, '.upheld'), { recursive: true });
    const work = mkdtempSync(path.join(root, '.upheld', 'import-'));
    undo.unshift(() => rmSync(work, { recursive: true, force: true }));
    aside = path.join(work, 'former');
    for (const [file, content] of files) {
      mkdirSync(path.dirname(path.join(work, 'new', file)), { recursive: true });
      writeFileSync(path.join(work, 'new', file), content);
    }
    mkdirSync(path.dirname(home), { recursive: true });
    if (existsSync(home)) move(home, aside);
    move(path.join(work, 'new'), home);
    if (configText !== undefined) writeAtomically.sync(path.join(root, CONFIG_FILE), configText);
  } catch (error) {
    for (const step of undo) step();
    const message = `${folder} or ${CONFIG_FILE} cannot be written, so both are as they were: ${messageOf(error)}`;
    throw new Refusal(problem('unwritable', message, 'Check their permissions, and that the disk has room.'));
  }
  if (changed.length === 0) {
    rmSync(path.dirname(aside), { recursive: true });
    return [];
  }
  const message = `The former copy had changes of its own, in ${changed.slice(0, 5).join(', ')}. It is kept in ${projectPath(root, aside)}.`;
  return [warning('standard-edited', message, 'Take what you need from it, then delete it.')];
}
