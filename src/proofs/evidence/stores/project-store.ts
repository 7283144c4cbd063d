import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import path from 'node:path';
import { mebibytes } from '../limits.ts';
import type { EvidenceSession } from '../session.ts';
import { contentOf } from './known-files.ts';
import type { EntryKind, Store } from './store.ts';

const MAX_LINKS = 40;
const DENIALS = ['EACCES', 'EPERM', 'ERR_ACCESS_DENIED'];

const within = (folder: string, target: string) =>
  target === folder || target.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** `path.relative` for a target that is within the folder, at a fraction of its cost. */
const below = (folder: string, target: string) => target.slice(folder.length + (folder.endsWith(path.sep) ? 0 : 1));

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? String(error);

type Located = { real: string; stats: Stats | undefined } | { barrier: 'denied' | 'outside' | 'loop' };

/** The project's files, the check's scratch folder, and the paths that config made readable. */
export function projectStore(session: EvidenceSession): Store {
  const { root, scratch, readOnly, hidden } = session.view;
  /** The folders that have turned out to be no links. A check can change only those in scratch. */
  const plainFolders = new Set<string>();

  /** A read asks for its file's names several times. */
  let named: { file: string; target: string; shown: string } | undefined;

  function namesOf(file: string) {
    if (named?.file === file) return named;
    const target = path.resolve(root, file);
    return (named = { file, target, shown: labelOf(file, target) });
  }

  const label = (file: string) => namesOf(file).shown;

  function labelOf(file: string, target: string): string {
    let shown = target;
    // Each check's folder in scratch has a random name, which must not reach the baseline.
    if (within(scratch, target)) shown = path.join('<scratch>', below(scratch, target).replace(/^check-\w{6}\b/, ''));
    else if (within(root, target)) shown = below(root, target) || '.';
    else if (!path.isAbsolute(file)) shown = path.relative(root, target);
    return shown.replaceAll(path.sep, '/');
  }

  /** Follows links a step at a time: inside a sandbox, `realpath` calls a link to a hidden file absent. */
  function locate(target: string, links = 0): Located {
    if (links > MAX_LINKS) return { barrier: 'loop' };
    // On Windows and macOS, `.ENV` names `.env`.
    if (hidden.some((folder) => within(folder.toLowerCase(), target.toLowerCase()))) return { barrier: 'denied' };
    const base = [root, scratch, ...readOnly].find((folder) => within(folder, target));
    if (base === undefined) return { barrier: 'outside' };
    const steps = below(base, target).split(path.sep);
    let real = base;
    let stats: Stats | undefined;
    for (const [index, step] of steps.entries()) {
      real = real.endsWith(path.sep) || step === '' ? real + step : real + path.sep + step;
      if (index < steps.length - 1 && plainFolders.has(real)) continue;
      try {
        stats = stats?.isFile() ? undefined : lstatSync(real, { throwIfNoEntry: false });
      } catch (error) {
        if (DENIALS.includes(codeOf(error))) return { barrier: 'denied' };
        return unreadable(target, error);
      }
      if (!stats) break;
      if (stats.isDirectory() && !within(scratch, real)) plainFolders.add(real);
      if (stats.isSymbolicLink()) {
        return locate(path.resolve(path.dirname(real), readlinkSync(real), ...steps.slice(index + 1)), links + 1);
      }
    }
    return { real, stats };
  }

  const refuse = (file: string, why: string) => session.stopError(`${label(file)} ${why}`, { file: label(file) });

  function unreadable(file: string, error: unknown): never {
    if (DENIALS.includes(codeOf(error))) session.stopBlocked(label(file));
    return refuse(file, `cannot be read (${codeOf(error)}).`);
  }

  function reach(file: string) {
    const found = locate(namesOf(file).target);
    if (!('barrier' in found)) return found;
    if (found.barrier === 'denied') session.stopBlocked(label(file));
    if (found.barrier === 'loop') refuse(file, 'is a loop of symbolic links.');
    return session.stopError(
      `${label(file)} leads out of the project, and is refused. Move it in, or list it under sandbox.readOnly.`,
    );
  }

  /** A reader asks for a file's kind just before it reads it, and need not walk the path twice. */
  let latest: ({ file: string } & ReturnType<typeof reach>) | undefined;

  function regularFile(file: string) {
    const { real, stats } = latest?.file === file ? latest : reach(file);
    latest = undefined;
    return stats?.isFile() ? { real, stats } : refuse(file, 'is not a regular file.');
  }

  function linkKind(folder: string, name: string): EntryKind | undefined {
    const found = locate(path.join(folder, name));
    if ('barrier' in found) return 'unknown';
    if (!found.stats?.isDirectory()) return found.stats && 'file';
    // A link back up would be walked for ever.
    return within(found.real, folder) ? undefined : 'folder';
  }

  function entriesOf(folder: string, real: string) {
    try {
      return readdirSync(real, { withFileTypes: true });
    } catch (error) {
      return unreadable(folder, error);
    }
  }

  return {
    depth: 0,
    label,
    kind(file) {
      latest = { file, ...reach(file) };
      const { stats } = latest;
      return stats && (stats.isDirectory() ? 'folder' : 'file');
    },
    list(folder) {
      latest = undefined;
      const { real, stats } = reach(folder);
      const kinds = new Map<string, EntryKind>();
      for (const entry of stats?.isDirectory() ? entriesOf(folder, real) : []) {
        const kind = entry.isSymbolicLink() ? linkKind(real, entry.name) : entry.isDirectory() ? 'folder' : 'file';
        if (kind) kinds.set(entry.name, kind);
      }
      for (const target of hidden) if (path.dirname(target) === real) kinds.set(path.basename(target), 'unknown');
      return kinds;
    },
    async read(file, maxBytes) {
      const { real, stats } = regularFile(file);
      if (stats.size > maxBytes) refuse(file, `is over the limit of ${mebibytes(maxBytes)}.`);
      try {
        return contentOf(real, stats);
      } catch (error) {
        return unreadable(file, error);
      }
    },
    async digest(file) {
      const { real, stats } = regularFile(file);
      const hash = createHash('sha256');
      try {
        for await (const chunk of createReadStream(real)) hash.update(chunk as Buffer);
      } catch (error) {
        unreadable(file, error);
      }
      return { sha256: hash.digest('hex'), size: stats.size };
    },
  };
}
