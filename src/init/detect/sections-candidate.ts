import path from 'node:path';
import picomatch from 'picomatch';
import { escapePath } from 'tinyglobby';
import { loadDocuments } from '../../inputs/documents/load-documents.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import { findFiles } from '../../platform/project-files.ts';
import { takesIn } from '../scaffold/globs.ts';
import type { Candidate } from './candidates.ts';
import { demandsIn, sum } from './demands.ts';
import { commonFolder, globsFor } from './globs.ts';
import { EXTENSIONS, withIncluders } from './sources.ts';
import { asideOf, findSpecFiles, isOfTheProject, isWithin, type SpecFiles } from './spec-files.ts';
import { onlyReading, type Settings } from './trials.ts';

const NAMED = /(?:^|\/)_?(?:specs?|specifications?)(?:\/|\.\w+$)/i;
/** A place that is called "spec" is the spec, unless nearly all demands lie elsewhere. */
const LEAST_IN_NAMED = 0.25;
/** A folder with fewer of the demands than this only mentions some. */
const LEAST_IN_FOLDER = 0.1;

const topOf = (file: string) => (file.includes('/') ? (file.split('/')[0] as string) : '.');

function chosenFiles({ demands }: SpecFiles): string[] {
  const shareOf = (files: string[]) => sum(files.map((file) => demands.get(file) ?? 0)) / sum(demands.values());
  const all = [...demands.keys()];
  const inNamedFolder = all.filter((file) => NAMED.test(`${path.posix.dirname(file)}/`));
  if (shareOf(inNamedFolder) >= LEAST_IN_NAMED) {
    return all.filter((file) => NAMED.test(file) && (inNamedFolder.includes(file) || topOf(file) === '.'));
  }
  const folders = [...groupBy(all, topOf).values()];
  const large = folders.filter((files) => shareOf(files) >= LEAST_IN_FOLDER);
  const files = (large.length > 0 ? large : folders).flat();
  // A README sums up a spec that lies elsewhere.
  const others = files.filter((file) => !isOfTheProject(file));
  return shareOf(others) > shareOf(files) / 2 ? others : files;
}

/** Globs that also take the documents beside these, such as a glossary, less those that are no part of the spec. */
function globsAround(root: string, files: string[], { sources, editions, asides }: SpecFiles): string[] {
  const books = withIncluders(files, sources);
  if (books.length === 1) return books.map(escapePath);
  const atTop = books.filter((file) => topOf(file) === '.');
  const globs = [
    ...(atTop.length > 1
      ? [`*.${EXTENSIONS}`, ...atTop.filter((file) => /\.mdx$/i.test(file))]
      : atTop.map(escapePath)),
    ...globsFor(books.filter((file) => topOf(file) !== '.')),
  ];
  const leftOut = findFiles(root, globs).flatMap((file) => {
    if (books.includes(file)) return [];
    const folder = [...editions, ...asides, asideOf(file) ?? file].find(
      (place) => place !== file && isWithin(file, [place]) && !books.some((own) => isWithin(own, [place])),
    );
    if (folder) return `${escapePath(folder)}/**`;
    return isWithin(file, editions) || isOfTheProject(file) || !sources.has(file) ? escapePath(file) : [];
  });
  return [...globs, ...[...new Set(leftOut)].map((glob) => `!${glob}`)];
}

/** The folder that holds all that the globs can ever match, so that a new file changes no ID. */
function rootOf(spec: string[]): string {
  const bases = spec
    .filter((glob) => !glob.startsWith('!'))
    .map((glob) => picomatch.scan(glob, { unescape: true }))
    .map(({ base, isGlob }) => path.posix.normalize(isGlob ? path.posix.join(base, '*') : base));
  return bases.some((base) => path.posix.isAbsolute(base)) ? '.' : commonFolder(bases);
}

/** The documents that hold the demands, read section by section. `within` are the globs that the user has named. */
export async function sectionsCandidate(
  root: string,
  settings: Settings,
  within?: string[],
  specFiles = findSpecFiles(root, within),
): Promise<Candidate | undefined> {
  const { sources, demands, keyword, keywords, editions, asides } = specFiles;
  if (demands.size === 0) return undefined;
  let spec = within ?? globsAround(root, chosenFiles(specFiles), specFiles);
  const clauses = keywords ? { keywords, ...settings.clauses } : settings.clauses;
  const reading = { conventions: [{ sections: { root: rootOf(spec) } }], ...(clauses && { clauses }) };
  const load = () => loadDocuments({ root }, onlyReading({ ...settings, ...reading, spec }));
  let loaded = await load();
  // A book may include a file that only its own build makes. Its chapters can be read without it.
  const faulty = new Set(loaded.diagnostics.filter(isProblem).flatMap(({ file }) => file ?? []));
  const needless = [...faulty].filter((file) => demandsIn(sources.get(file) ?? '', keyword).length === 0);
  if (!within && needless.length > 0) {
    const named = needless.map(escapePath);
    const others = spec.filter((glob) => !named.includes(glob));
    spec = [...others, ...needless.filter((file) => takesIn(others, file)).map((file) => `!${escapePath(file)}`)];
    loaded = await load();
  }
  const { requirements, documents } = loaded;
  if (requirements.length === 0) return undefined;
  const read = new Set(documents.flatMap(({ file, includes }) => [file, ...includes]));
  const share = sum([...demands].map(([file, count]) => (read.has(file) ? count : 0))) / sum(demands.values());
  return {
    spec,
    conventions: ['sections'],
    requirements: requirements.length,
    share,
    editions,
    asides,
    unread: [...demands.keys()].filter((file) => !read.has(file)),
    found: [],
    reading,
  };
}
