import { existsSync } from 'node:fs';
import path from 'node:path';
import { Malformed } from '../malformed.ts';
import { type SarifObject, parts } from './parts.ts';
import { groupBy } from '../../../../model/group-by.ts';
import { attempt } from '../../../../model/attempt.ts';

const isAbsolute = (file: string) => /^(\/|[a-z]:\/)/i.test(file);
const isUrl = (file: string) => /^[a-z][a-z\d+.-]+:/i.test(file);

/** Some tools write a plain path, which may hold a percent sign. */
const decoded = (uri: string) => attempt(() => decodeURIComponent(uri)) ?? uri;

/** With forward slashes, and a drive letter in one case. Any URL but a `file:` one stays a URL. */
function tidy(file: string): string {
  if (isUrl(file)) return file;
  const drive = (_: string, letter: string) => `${letter.toUpperCase()}:/`;
  return path.posix.normalize(file.replaceAll('\\', '/').replace(/^\/?([a-z]):\//i, drive));
}

const pathOf = (uri: string) => tidy(decoded(uri.replace(/^file:(\/\/(localhost)?)?/i, '')));

function below(folder: string, file: string): string | undefined {
  const prefix = folder.replace(/\/?$/, '/');
  return file.startsWith(prefix) ? file.slice(prefix.length) : undefined;
}

/** A location's path, with its bases before it. A base that the log leaves open is the project. */
function resolved({ uri, uriBaseId }: SarifObject, bases: SarifObject, seen: string[] = []): string {
  const own = typeof uri === 'string' ? pathOf(uri) : '.';
  if (isAbsolute(own) || isUrl(own) || !bases[uriBaseId]) return own;
  if (seen.includes(uriBaseId)) throw new Malformed('is not valid SARIF: a uriBaseId is its own base.');
  const base = resolved(bases[uriBaseId], bases, [...seen, uriBaseId]);
  return isUrl(base) ? own : path.posix.join(base, own);
}

/** The folder that, taken off the paths, leaves the most files of the project. A scan also names generated files. */
function checkoutOf(files: string[], root: string): string[] {
  const folders = files.flatMap((file) =>
    [...file.matchAll(/\//g)]
      .filter(({ index }) => existsSync(path.join(root, file.slice(index))))
      .map(({ index }) => file.slice(0, index + 1)),
  );
  const [best] = [...groupBy(folders, String)].sort(([, a], [, b]) => b.length - a.length);
  return best ? [best[0]] : [];
}

/** The project path of each location. A scan is often made in another checkout, such as a container's. */
export function projectPaths(run: SarifObject, locations: (SarifObject | undefined)[], root: string) {
  const bases: SarifObject = run.originalUriBaseIds ?? {};
  const written = locations.map((location) => {
    const whole = location?.uri === undefined ? run.artifacts?.[location?.index]?.location : location;
    return typeof whole?.uri === 'string' ? resolved(whole, bases) : undefined;
  });
  const here = tidy(root);
  const foreign = [...new Set(written)].filter(
    (file): file is string => file !== undefined && isAbsolute(file) && below(here, file) === undefined,
  );
  const stated = [
    ...parts(run.versionControlProvenance, 'versionControlProvenance').map(({ mappedTo }) => mappedTo),
    ...Object.values(bases).filter((base) => !base?.uriBaseId),
    ...parts(run.invocations, 'invocations').map(({ workingDirectory }) => workingDirectory),
  ].flatMap((location) => (location ? resolved(location, bases) : []));
  const roots = [here, ...checkoutOf(foreign, root), ...stated.filter(isAbsolute)];
  return written.map((file) => {
    if (file === undefined || !isAbsolute(file)) return file;
    return roots.map((folder) => below(folder, file)).find((rest) => rest !== undefined) ?? file;
  });
}
