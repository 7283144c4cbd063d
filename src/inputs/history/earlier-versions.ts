import path from 'node:path';
import picomatch from 'picomatch';
import type { Folder } from '../../platform/folder.ts';
import { fileChanges, type HistoryLimit } from '../../platform/git/file-changes.ts';
import { type Collection, idIn } from '../documents/collections.ts';
import type { Draft, DraftRequirement } from '../documents/draft.ts';
import { cachePlace, draftCache, draftReader, isOfSources, writeDraft } from '../documents/drafts/draft-cache.ts';
import { DOCUMENT_EXTENSION, isMarkdown, readSource } from '../documents/source.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export type VersionText = Pick<DraftRequirement, 'id' | 'hash' | 'flat' | 'title' | 'text' | 'file'>;

/** The documents that one change touched, each with the requirements that it had before. */
interface Version {
  until?: string | undefined;
  documents: Map<string, VersionText[]>;
}

function specMatcher({ folder, settings: { spec } }: Collection) {
  const ignore = spec.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const globs = spec.filter((glob) => !glob.startsWith('!'));
  const matches = picomatch(globs, { ignore });
  return {
    places: globs.map((glob) => path.posix.join(folder, picomatch.scan(glob).base)),
    has: (file: string) => DOCUMENT_EXTENSION.test(file) && matches(path.posix.relative(folder, file)),
  };
}

/** `name` tells this version of the file from the others in the cache. */
async function draftOf(folder: Folder, checkout: string, { reading }: Collection, file: string, name: string) {
  const cache = draftCache(cachePlace(checkout, 'at'), reading);
  const isCurrent = (draft: Draft) => isOfSources(draft, (source) => readSource(folder, source));
  const cached = draftReader(cache)(name, isCurrent);
  if (cached) return cached;
  const { parseDocument } = await import('../documents/parse-document.ts');
  const draft = await parseDocument(folder, file, reading);
  writeDraft(cache, name, JSON.stringify({ ...draft, body: [] }));
  return draft;
}

/** Walks back through the changes to the spec. Only the documents that each one touched are parsed, by today's config. */
export async function* earlierVersions(project: Snapshot, limit: HistoryLimit): AsyncGenerator<Version> {
  const { root, checkout, config, repository, tree, collections = [] } = project;
  if (!repository.commit) return;
  const specs = collections.map((collection) => ({ collection, ...specMatcher(collection) }));
  const specOf = (file: string) => specs.find(({ has }) => has(file));
  const pages = project.documents.filter(({ kind }) => kind === 'spec');
  const parts = new Set(pages.flatMap(({ includes }) => includes));
  const places = [...specs.flatMap((spec) => spec.places), ...[...parts].filter((file) => !specOf(file))];
  const isWanted = (file: string) => parts.has(file) || !!specOf(file);
  const query = { head: repository.commit, withWorkingTree: !tree, places, isWanted };
  // An extension may hide text, and none is run here.
  const isExtended = (file: string) => !!config.extensions?.[isMarkdown(file) ? 'remark' : 'asciidoctor']?.length;

  const unsaved = new Map<string, string>();
  for (const { commit = 'HEAD', date, before } of await fileChanges(checkout, query, limit)) {
    for (const [file, text] of before) unsaved.set(file, text ?? '');
    const including = pages.filter(({ includes }) => includes.some((file) => before.has(file))).map(({ file }) => file);
    const documents: Version['documents'] = new Map();
    for (const file of new Set([...[...before.keys()].filter((one) => !parts.has(one)), ...including])) {
      const collection = specOf(file)?.collection;
      if (!collection) continue;
      if (isExtended(file)) return;
      const isNew = unsaved.get(file) === '';
      const draft = isNew
        ? undefined
        : await draftOf({ root, unsaved }, checkout, collection, file, `${commit}:${file}`);
      documents.set(file, draft?.requirements.map((one) => ({ ...one, id: idIn(collection, one.id) })) ?? []);
    }
    yield { until: date, documents };
  }
}
