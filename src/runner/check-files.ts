import { readProjectText, sha256 } from '../files/project-files.ts';
import type { CheckFile } from '../model/check.ts';
import { type Diagnostic, problem } from '../model/diagnostic.ts';
import { secretSpans } from '../model/redaction.ts';
import type { LoadReply } from './worker-process.ts';

const LARGEST_CHECK_FILE = 8 * 2 ** 20;

/** With plain line ends, so that a checkout on another system has the same hash. */
export const readCheckSource = (root: string, file: string): string =>
  readProjectText(root, file, LARGEST_CHECK_FILE).replace(/\r\n/g, '\n');

export function loadProblem(file: string, reply: LoadReply): Diagnostic | undefined {
  if (reply.type === 'load-failed') {
    const hint = 'Mend the file. Until it loads, its checks count as errors.';
    return problem('check-file', `${file} could not be loaded: ${reply.message}`, hint, reply);
  }
  if (reply.checks.length > 0) return undefined;
  const hint = 'Call check() in it, or give it a name that the `checks` patterns do not match.';
  return problem('check-file', `${file} declares no check.`, hint, { file, line: 1 });
}

export function describeCheckFile(file: string, source: string, reply: LoadReply, secrets: Set<string>): CheckFile {
  const redacted = secretSpans(source, secrets);
  return {
    file,
    sha256: sha256(source),
    ...(redacted.length > 0 && { redacted }),
    ...(reply.type === 'loaded' && reply.imports.length > 0 && { imports: reply.imports }),
    ...(loadProblem(file, reply) && { broken: true }),
  };
}
