import path from 'node:path';
import picomatch from 'picomatch';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../files/project-files.ts';
import { inFolderOf } from './conventions/convention.ts';
import type { DraftRequirement } from './draft.ts';
import { otherEditions } from './editions.ts';
import { isMarkdown, readSource, withoutAliases } from './source.ts';
import { markersIn, tryConventions } from './try-conventions.ts';

const EXTENSIONS = '{adoc,asciidoc,md,markdown}';
const CANDIDATES = [
  `**/*.${EXTENSIONS}`,
  `.kiro/specs/**/*.${EXTENSIONS}`,
  '!**/{vendor,third_party,target,dist,build,fixtures,testdata,templates}/**',
  '!**/{CHANGELOG,CHANGES}.*',
];
const TEST_DATA = /(?:^|\/)(?:tests?\/|__tests__\/|test_)/;
const BUILT_IN_SIGN = /r\[|:::requirement|\[.*\brequirement\b/;

function commonFolder(files: string[]): string {
  let folder = path.posix.dirname(files[0] ?? '.');
  while (folder !== '.' && !files.every((file) => file.startsWith(`${folder}/`))) folder = path.posix.dirname(folder);
  return folder;
}

/** A glob for each top-level folder that holds any of the files, as narrow as it can be. */
function globsFor(files: string[], name: string): string[] {
  const topOf = (file: string) => file.split('/')[0];
  return [...new Set(files.map(topOf))].map((top = '') => {
    const folder = commonFolder(files.filter((file) => topOf(file) === top));
    if (folder === '.') return escapePath(top);
    // The next feature or capability will get a folder beside the ones there are.
    const specs = /^(?:.*?\/)?(?:specs?|specifications?)(?=\/|$)/.exec(folder)?.[0];
    return `${escapePath(specs ?? folder)}/**/${name}`;
  });
}

/** Adds the AsciiDoc files that include any of `files`, and so on upwards: the book is the page, not its parts. */
function withIncluders(root: string, files: string[], candidates: string[]): string[] {
  const all = new Set(files);
  const books = candidates
    .filter((file) => !isMarkdown(file))
    .map((file) => {
      const targets = [...(readSource(root, file).text ?? '').matchAll(/^include::([^[]+)\[/gm)];
      return { file, parts: targets.map(([, target = '']) => path.posix.join(path.posix.dirname(file), target)) };
    });
  for (const part of all) for (const { file, parts } of books) if (parts.includes(part)) all.add(file);
  return [...all];
}

/** Those that pass the test, or all if none does. */
function preferring(found: DraftRequirement[], test: (file: string) => boolean): DraftRequirement[] {
  const preferred = found.filter(({ file }) => test(file));
  return preferred.length > 0 ? preferred : found;
}

const hasRepeats = (ids: string[]) => new Set(ids).size < ids.length;

/** Where each feature's folder numbers its requirements anew, the folder has to be part of the ID. */
const isNumberedByFolder = (found: DraftRequirement[]) =>
  hasRepeats(found.map(({ id }) => id)) && !hasRepeats(found.map(({ file, id }) => inFolderOf(file, id)));

interface Detected {
  spec: string[];
  conventions: string[];
  /** Folders with other versions or translations, which `spec` leaves out. */
  editions: string[];
}

/** Looks through a repository for its spec, and for the convention that it follows. */
export async function detectSpecs(root: string): Promise<Detected | undefined> {
  const candidates = withoutAliases(root, findFiles(root, CANDIDATES));
  const builtIn = await markersIn(
    root,
    candidates.filter((file) => BUILT_IN_SIGN.test(readSource(root, file).text ?? '')),
  );
  const [best] = await tryConventions(root, candidates);
  // OGC blocks count as built-in ones too, by their anchors.
  const isLoose = best?.convention === 'table' || best?.convention === 'heading';
  const adopted = best && best.requirements.length >= builtIn.length * (isLoose ? 10 : 0.5) ? best : undefined;
  const convention = adopted?.convention ?? '';
  let found = preferring(adopted?.requirements ?? builtIn, (file) => !TEST_DATA.test(file));
  if (found.length === 0) return undefined;

  // Proposals, plans and task lists repeat the requirements of a `spec.md`.
  const isSettled = (file: string) => file.endsWith('/spec.md') && !/(^|\/)changes\//.test(file);
  const byName = ['openspec', 'spec-kit'].includes(convention) && found.some(({ file }) => isSettled(file));
  if (byName) found = preferring(found, isSettled);
  const editions = otherEditions(found);
  found = preferring(found, (file) => !editions.includes(path.posix.dirname(file)));

  const files = [...new Set(found.map(({ file }) => file))];
  const globs = byName
    ? globsFor(files, 'spec.md')
    : globsFor(withIncluders(root, files, candidates), `*.${EXTENSIONS}`);
  const excluded = editions.filter((folder) => picomatch.isMatch(`${folder}/spec.md`, globs));
  return {
    spec: [...globs, ...excluded.map((folder) => `!${escapePath(folder)}/*`)],
    conventions:
      convention === 'heading' && isNumberedByFolder(found) ? ['heading:folder'] : adopted ? [convention] : [],
    editions,
  };
}
