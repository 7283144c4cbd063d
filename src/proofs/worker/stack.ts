import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathWithin, projectPath } from '../../platform/paths.ts';

const FRAME = /(?:\(|at (?:async )?|^\s*)((?:file:\/\/|\/|[A-Za-z]:[\\/]|\\\\).*?):(\d+)(?::\d+)?\)?$/;
const runtimeFolder = path.dirname(fileURLToPath(import.meta.url));

export interface Frame {
  file: string;
  line: number;
}

/** The folders of the standards that bring checks, the innermost first. Each may be reached through a link. */
let standards: { folder: string; places: string[] }[] = [];

/** A standard's code is proof like the project's own, wherever it is installed. */
export function takeAsOwnCode(root: string, folders: string[]): void {
  standards = folders
    .toSorted((a, b) => b.length - a.length)
    .map((folder) => {
      const linked = path.join(root, folder);
      return { folder, places: [linked, existsSync(linked) ? realpathSync(linked) : linked] };
    });
}

function standardCode(absolute: string): string | undefined {
  for (const { folder, places } of standards) {
    const below = places.map((place) => pathWithin(place, absolute)).find(Boolean);
    if (below && !below.split('/').includes('node_modules')) return `${folder}/${below}`;
  }
  return undefined;
}

const modules = new Map<string, string | undefined>();

/** The path, from the project, of a module that is not Upheld's own. It may lie in a package. */
export function moduleAt(root: string, location: string): string | undefined {
  if (modules.has(location)) return modules.get(location);
  const absolute = location.startsWith('file:') ? fileURLToPath(location) : location;
  const isOther = path.isAbsolute(absolute) && pathWithin(runtimeFolder, absolute) === undefined;
  const file = isOther ? (standardCode(absolute) ?? projectPath(root, absolute)) : undefined;
  modules.set(location, file);
  return file;
}

/** The project path of a file of the project's own code. */
export function ownCode(root: string, location: string): string | undefined {
  const absolute = location.startsWith('file:') ? fileURLToPath(location) : location;
  if (!path.isAbsolute(absolute) || pathWithin(runtimeFolder, absolute) !== undefined) return undefined;
  const brought = standardCode(absolute);
  if (brought) return brought;
  const file = pathWithin(root, absolute);
  return file?.split('/').includes('node_modules') ? undefined : file;
}

/** The innermost place in the project's own code that an error's stack names. */
export function placeOf(root: string, error: unknown): Frame | undefined {
  for (const frame of (error instanceof Error && error.stack?.split('\n')) || []) {
    const [, location, line] = FRAME.exec(frame.slice(0, 2000)) ?? [];
    const file = location && ownCode(root, location);
    if (file) return { file, line: Number(line) };
  }
  return undefined;
}

/** At most so many of the calls that led to `callee`, innermost first. Wording them would cost more than a small check. */
export function callersOf(callee: (...args: never[]) => unknown, most: number): NodeJS.CallSite[] {
  const { stackTraceLimit, prepareStackTrace } = Error;
  const holder = { stack: [] as NodeJS.CallSite[] };
  Error.stackTraceLimit = most;
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder, callee);
  const sites = holder.stack;
  Error.stackTraceLimit = stackTraceLimit;
  Error.prepareStackTrace = prepareStackTrace;
  return sites;
}
