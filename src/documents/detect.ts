import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../files/project-files.ts';
import { loadDocuments } from './load-documents.ts';
import { isMarkdown, readSource } from './source.ts';
import { markersIn, tryConventions } from './try-conventions.ts';

const EXTENSIONS = '{adoc,asciidoc,md,markdown}';
const CANDIDATES = [
  `**/*.${EXTENSIONS}`,
  `.kiro/specs/**/*.${EXTENSIONS}`,
  '!**/{vendor,third_party,target,dist,build,fixtures,testdata,templates}/**',
  '!**/{CHANGELOG,CHANGES}.*',
];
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

/** Looks through a repository for its spec, and for the convention that it follows. */
export async function detectSpecs(root: string): Promise<{ spec: string[]; conventions: string[] } | undefined> {
  const candidates = findFiles(root, CANDIDATES);
  const builtIn = await markersIn(
    root,
    candidates.filter((file) => BUILT_IN_SIGN.test(readSource(root, file).text ?? '')),
  );
  const [best] = await tryConventions(root, candidates);
  // OGC blocks count as built-in ones too, by their anchors.
  const isLoose = best?.convention === 'table' || best?.convention === 'heading';
  const adopted = best && best.requirements.length >= builtIn.length * (isLoose ? 10 : 0.5) ? best : undefined;
  const conventions = adopted ? [adopted.convention] : [];
  let files = [...new Set((adopted?.requirements ?? builtIn).map(({ file }) => file))];
  if (files.length === 0) return undefined;

  // Proposals, plans and task lists repeat the requirements of a `spec.md`.
  const settled = files.filter((file) => file.endsWith('/spec.md') && !/(^|\/)changes\//.test(file));
  const byName = ['openspec', 'spec-kit'].includes(adopted?.convention ?? '') && settled.length > 0;
  files = byName ? settled : withIncluders(root, files, candidates);
  const spec = globsFor(files, byName ? 'spec.md' : `*.${EXTENSIONS}`);
  if (adopted?.convention !== 'heading') return { spec, conventions };
  // Where each feature's folder numbers its requirements anew, the folder has to be part of the ID.
  const clashes = async (setting: string) =>
    (await loadDocuments(root, { spec, docs: [], conventions: [setting] })).diagnostics.some(
      ({ code }) => code === 'duplicate-id',
    );
  const byFolder = (await clashes('heading')) && !(await clashes('heading:folder'));
  return { spec, conventions: byFolder ? ['heading:folder'] : conventions };
}
