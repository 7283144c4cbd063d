import { createReadStream, existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { escapePath } from 'tinyglobby';
import { DOCUMENT_EXTENSION } from '../../inputs/documents/source.ts';
import { LARGEST_FILE, type Pin } from '../../inputs/standards/pin.ts';
import { licencesIn } from '../../inputs/standards/read-origins.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, problem, Refusal, usage } from '../../model/diagnostic.ts';
import { withoutCredentials } from '../../platform/git/remote.ts';
import { findFiles, readProjectFile } from '../../platform/project-files.ts';
import type { Scope } from '../../platform/scope.ts';
import { controlsOf } from '../catalogues/catalogue.ts';
import { findCatalogues } from '../catalogues/find-catalogues.ts';
import { shellWord } from '../../model/escape.ts';
import { surveySpecs } from '../detect/survey.ts';
import { fetchUpstream } from './upstream.ts';

const CATALOGUE_FILE = /\.(?:json|ya?ml|csv|tsv)$/i;

interface Wanted {
  /** An address, or an absolute path. */
  url: string;
  ref: string | undefined;
  spec: string[] | undefined;
  /** Whether the user has asked for documents, by naming their convention. */
  isDocuments: boolean;
  columns: string[] | undefined;
  formerPin: Pin | undefined;
  /** The project's root. */
  project: string;
  /** The command to offer with each other choice. */
  command: string;
}

/** A standard's documents in a temporary folder: as they were fetched, or as written from a catalogue. */
interface OpenedSource extends Pick<Pin, 'commit' | 'catalogue'> {
  root: string;
  diagnostics: Diagnostic[];
  /** How many controls of a catalogue are withdrawn. */
  withdrawn?: number;
}

async function isGitFile(file: string): Promise<boolean> {
  const start = await buffer(createReadStream(file, { end: 15 }));
  return /^(?:# v\d git bundle|gitdir: )/.test(start.toString());
}

async function kindOf(url: string): Promise<'file' | 'folder' | 'git'> {
  const stats = path.isAbsolute(url) ? statSync(url, { throwIfNoEntry: false }) : undefined;
  if (stats?.isFile()) return CATALOGUE_FILE.test(url) || !(await isGitFile(url)) ? 'file' : 'git';
  const has = (name: string) => existsSync(path.join(url, name));
  return stats?.isDirectory() && !has('.git') && !(has('HEAD') && has('objects')) ? 'folder' : 'git';
}

/** The globs of the catalogue to import from a folder, or nothing where its documents are meant. */
async function catalogueGlobs(root: string, wanted: Wanted, hasDocuments: boolean): Promise<string[] | undefined> {
  const { spec, formerPin, command } = wanted;
  if (wanted.isDocuments) return undefined;
  if (spec) {
    const files = findFiles(root, spec);
    return files.length > 0 && !files.some((file) => DOCUMENT_EXTENSION.test(file)) ? spec : undefined;
  }
  const former = formerPin?.catalogue?.files;
  if (former && findFiles(root, former).length > 0) return former;
  // What was imported as documents stays so, and a project with a config says itself what its spec is.
  if (hasDocuments && !former && (formerPin || existsSync(path.join(root, CONFIG_FILE)))) return undefined;
  const found = findCatalogues(root);
  if (found.length === 0) return undefined;
  // A spec with IDs of its own may come with a catalogue that was exported from it.
  if (hasDocuments && !former && (await surveySpecs(root)).adopted) return undefined;
  if (found.length === 1) return found;
  const offers = found.slice(0, 40).map((glob) => `  ${command} --spec ${shellWord(glob)}`);
  const message = `The source has ${found.length} catalogues. Nothing was changed.`;
  throw new Refusal(problem('unclear-spec', message, ['Run one of:', ...offers].join('\n')));
}

async function convert(from: string, globs: string[], files: string[], wanted: Wanted, scope: Scope) {
  const [{ readCatalogue }, { writePages }] = await Promise.all([
    import('../catalogues/read-catalogue.ts'),
    import('../catalogues/write-pages.ts'),
  ]);
  const columns = wanted.columns ?? wanted.formerPin?.catalogue?.columns ?? [];
  const catalogue = readCatalogue(from, files as [string, ...string[]], columns);
  const { format, warnings } = catalogue;
  const root = scope.temporaryFolder('catalogue');
  for (const [file, text] of writePages(catalogue)) writeFileSync(path.join(root, file), text);
  // The project's own licence says nothing of a file that someone has put beside it.
  for (const licence of from === wanted.project ? [] : licencesIn(from).filter((file) => !file.includes('/'))) {
    writeFileSync(
      path.join(root, licence.replace(DOCUMENT_EXTENSION, '')),
      readProjectFile(from, licence, LARGEST_FILE),
    );
  }
  return {
    root,
    diagnostics: warnings,
    catalogue: { format, files: globs, ...(format === 'CSV' && columns.length > 0 && { columns }) },
    withdrawn: controlsOf(catalogue).filter(({ withdrawn }) => withdrawn).length,
  };
}

/** Git's own message would not say that a file was meant. */
function asMissingFile(url: string, error: unknown): unknown {
  const shown = withoutCredentials(url).replace(/\?.*/s, '');
  const isUnreachable = error instanceof Refusal && error.diagnostics[0]?.code === 'unreachable-source';
  if (!isUnreachable || !CATALOGUE_FILE.test(shown)) return error;
  const [message, hint] = path.isAbsolute(url)
    ? [`There is no file ${url}.`, 'Give the path of the catalogue.']
    : [
        `${shown} is not a git repository.`,
        'Download the file and give its path, or give its repository and --spec FILE.',
      ];
  return new Refusal(problem('unreachable-source', message, hint));
}

/** Opens a git repository, a catalogue's file, or a plain folder that holds a catalogue. */
export async function openSource(wanted: Wanted, scope: Scope): Promise<OpenedSource> {
  const { url, ref } = wanted;
  const kind = await kindOf(url);
  if (kind !== 'git') {
    const real = realpathSync(url);
    const name = path.basename(real);
    const globs = kind === 'file' ? [escapePath(name)] : await catalogueGlobs(real, wanted, false);
    if (globs && ref !== undefined) throw usage(`${url} is not a git repository, so it has no ref.`, 'Drop the ref.');
    if (globs && kind === 'file') return convert(path.dirname(real), globs, [name], wanted, scope);
    if (globs) return convert(real, globs, findFiles(real, globs), wanted, scope);
  }
  const upstream = await fetchUpstream(url, ref ?? 'HEAD', scope).catch((error: unknown) => {
    throw asMissingFile(url, error);
  });
  const globs = await catalogueGlobs(upstream.root, wanted, true);
  if (!globs) return upstream;
  const converted = await convert(upstream.root, globs, findFiles(upstream.root, globs), wanted, scope);
  return { ...converted, commit: upstream.commit };
}
