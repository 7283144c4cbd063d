import { realpathSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { projectPath, readProjectFile, readProjectText, sha256 } from '../../platform/project-files.ts';
import { type Diagnostic, problem, Refusal } from '../../model/diagnostic.ts';
import { type Folder, readOnce } from '../../platform/folder.ts';
import type { SourceLine } from './draft.ts';
import { LIMITS } from './limits.ts';

export type Source = { fingerprint: string } & (
  { text: string; fault?: undefined } | { text?: undefined; fault: Diagnostic }
);

export const DOCUMENT_EXTENSION = /\.(adoc|asciidoc|asc|md|markdown|mdx)$/i;

export const isMarkdown = (file: string): boolean => /\.(md|markdown|mdx)$/i.test(file);

export const linesOf = (file: string, text: string): SourceLine[] =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => ({ file, line: index + 1, text: line }));

/** Leaves out symlinks to others of the files, by which a site generator gets its own view of a spec. */
export function withoutAliases(folder: Folder, files: string[]): string[] {
  const { root } = folder;
  const all = new Set(files);
  return files.filter((file) => {
    const absolute = readOnce(folder, `real path of ${file}`, () =>
      attempt(() => realpathSync.native(path.join(root, file))),
    );
    // Reading it will say what is wrong.
    if (absolute === undefined) return true;
    const real = projectPath(root, absolute);
    return real === file || !all.has(real);
  });
}

/** NUL marks slots in the rendered page. */
const uniform = (text: string) => text.replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD');

/** Reads a file with uniform line ends. Why it cannot be read has a fingerprint too, as a cache must notice a cure. */
export function readSource(folder: Folder, file: string): Source {
  const unsaved = folder.unsaved?.get(path.posix.normalize(file));
  if (unsaved !== undefined) return sourceOf(folder.root, file, unsaved.replace(/^\uFEFF/, ''));
  return readOnce(folder, `source of ${file}`, () => sourceOf(folder.root, file));
}

function sourceOf(root: string, file: string, unsaved?: string): Source {
  try {
    const written = unsaved ?? readProjectText(root, file, LIMITS.fileBytes);
    const text = uniform(written);
    return { text, fingerprint: sha256(text) };
  } catch (error) {
    const fault = error instanceof Refusal ? error.diagnostics[0] : undefined;
    if (!fault) throw error;
    // An include may still read it, in another encoding.
    const bytes = fault.code === 'not-utf8' && readProjectFile(root, file, LIMITS.fileBytes);
    return { fault, fingerprint: bytes ? sha256(bytes) : fault.message };
  }
}

/** Reads again, in the encoding that an include declares, a file that was first taken for UTF-8. */
export function decodedSource(root: string, file: string, encoding: string, first: Source): Source {
  if (first.fault && first.fault.code !== 'not-utf8') return first;
  const { fingerprint } = first;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(readProjectFile(root, file, LIMITS.fileBytes));
    return { text: uniform(text), fingerprint };
  } catch {
    const hint = 'Correct the name of the encoding, or save the file as UTF-8.';
    return { fault: problem('not-utf8', `${file} cannot be read as ${encoding}.`, hint, { file }), fingerprint };
  }
}
