import { realpathSync } from 'node:fs';
import path from 'node:path';
import { projectPath, readProjectText, sha256 } from '../files/project-files.ts';
import { type Diagnostic, Refusal } from '../model/diagnostic.ts';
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
export function withoutAliases(root: string, files: string[]): string[] {
  const all = new Set(files);
  return files.filter((file) => {
    try {
      const real = projectPath(root, realpathSync.native(path.join(root, file)));
      return real === file || !all.has(real);
    } catch {
      // Reading it will say what is wrong.
      return true;
    }
  });
}

/** Reads a file with uniform line ends. Why it cannot be read has a fingerprint too, as a cache must notice a cure. */
export function readSource(root: string, file: string): Source {
  try {
    // NUL marks slots in the rendered page.
    const text = readProjectText(root, file, LIMITS.fileBytes).replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD');
    return { text, fingerprint: sha256(text) };
  } catch (error) {
    const fault = error instanceof Refusal ? error.diagnostics[0] : undefined;
    if (!fault) throw error;
    return { fault, fingerprint: fault.message };
  }
}
