import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { isInside, projectPath } from '../../../platform/project-files.ts';
import { resourcePath } from '../asciidoc/antora.ts';
import type { Reference } from '../draft.ts';
import type { PlacedDraft } from './pages.ts';

export const IMAGE = /\.(apng|avif|bmp|gif|ico|jpe?g|png|svg|webp)$/i;
/** Kinds of file that no browser runs as a page. */
export const DOWNLOAD = /\.(abnf|avsc|cddl|csv|ebnf|graphql|json|jsonl|pdf|proto|sql|toml|tsv|txt|ya?ml)$/i;

/** A site generator's root is some folder above the document, or the folder of static files in one. */
function rootsAbove(file: string, top: string): string[] {
  const folders: string[] = [];
  for (let folder = file; folder !== top && folder !== '.';) folders.unshift((folder = path.posix.dirname(folder)));
  return ['', 'static', 'public'].flatMap((inner) => folders.map((folder) => path.posix.join(folder, inner)));
}

/** The project paths that a reference may mean. AsciiDoc counts from the page, people from the included file. */
export function pathsOf(
  { path: written, file }: Reference,
  { draft, collection }: PlacedDraft,
  family: 'page' | 'image',
  components: Map<string, string>,
): string[] {
  if (written.startsWith('/'))
    return rootsAbove(draft.file, collection.folder).map((root) => path.posix.join(root, written));
  const resource = draft.component && resourcePath(written, family, draft.file, draft.component, components);
  const relative = [...new Set([draft.file, file])].map((from) => path.posix.join(path.posix.dirname(from), written));
  return resource ? [resource, ...relative] : relative;
}

/** Whether the site may serve a file as one of that kind. A link to it does not change what it is. */
export function isServable(root: string, file: string, accepts: (file: string) => boolean): boolean {
  const real = attempt(() => realpathSync(path.join(root, file)));
  if (real === undefined || file.startsWith('../') || !isInside(root, real)) return false;
  return accepts(file) && accepts(projectPath(root, real)) && !!attempt(() => statSync(real).isFile());
}

/** A link publishes only what lies with the documents. Other files may be evidence, which is shown only redacted. */
export function liesWith({ draft, collection }: PlacedDraft, file: string): boolean {
  const home = collection.standard === undefined ? `${draft.file.split('/')[0]}/` : `${collection.folder}/`;
  const isBeside = file.startsWith(home) || /^schemas?\/|(?:^|[/.])schema\.json$/.test(file);
  return isBeside && !/(?:^|\/)\./.test(file.replace(/^(node_modules\/\.pnpm|\.upheld(?=\/standards\/))/, ''));
}
