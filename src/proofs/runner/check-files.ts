import path from 'node:path';
import { readProjectText, sha256 } from '../../platform/project-files.ts';
import type { CheckFile } from '../../model/check.ts';
import { type Diagnostic, problem } from '../../model/diagnostic.ts';
import type { Span } from '../../model/redaction.ts';
import type { CheckOptions } from '../../model/worker-protocol.ts';
import type { FileRun } from './run-checks.ts';
import type { LoadReply } from './worker-process.ts';

const LARGEST_CHECK_FILE = 8 * 2 ** 20;

/** With plain line ends, so that a checkout on another system has the same hash. */
export const readCheckSource = (root: string, file: string): string =>
  readProjectText(root, file, LARGEST_CHECK_FILE).replace(/\r\n/g, '\n');

export function loadProblem(file: string, reply: LoadReply): Diagnostic | undefined {
  if (reply.type === 'load-failed') {
    const hint = 'Fix the file. Until it loads, its checks count as errors.';
    return problem('check-file', `${file} could not be loaded: ${reply.message}`, hint, reply);
  }
  if (reply.checks.length > 0) return undefined;
  const hint = 'Call check() in it, or give it a name that the `checks` patterns do not match.';
  return problem('check-file', `${file} declares no check.`, hint, { file, line: 1 });
}

export function importsOf({ reply, runs }: FileRun): string[] {
  const later = [...runs.values()].flatMap((run) => run.imports ?? []);
  return [...new Set([...(reply.type === 'loaded' ? reply.imports : []), ...later])].sort();
}

export function describeCheckFile(fileRun: FileRun, findSpans: (text: string) => Span[]): CheckFile {
  const { file, source, reply } = fileRun;
  const redacted = findSpans(source);
  const imports = importsOf(fileRun);
  return {
    file,
    sha256: sha256(source),
    ...(redacted.length > 0 && { redacted }),
    ...(imports.length > 0 && { imports }),
    ...(loadProblem(file, reply) && { broken: true }),
  };
}

/** A path as a check wrote it, as a project path. One that leads out of the project gives none. */
export function asProjectPaths(written: string): string[] {
  const file = path.posix.normalize(written.replaceAll('\\', '/'));
  return /^(\.\.(\/|$)|\/|[A-Za-z]:|<scratch>)/.test(file) ? [] : [file];
}

/** The project paths of a check's controls, and of these schemas. */
export function proofDataOf({ rejects }: CheckOptions, schemas?: string[]): string[] {
  if (!rejects && !schemas) return [];
  const controls = (rejects ?? []).flatMap((swaps) => Object.values(swaps));
  // A package that is installed above the project is proof too, and the lock holds its digest.
  const placed = (file: string) => (/^(\.\.\/)+node_modules\//.test(file) ? file : asProjectPaths(file));
  return [...new Set([...(schemas ?? []), ...controls].flatMap(placed))].sort();
}
