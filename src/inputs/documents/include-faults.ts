import { type Diagnostic, problem, Refusal } from '../../model/diagnostic.ts';
import type { Located } from './draft.ts';
import { LIMITS } from './limits.ts';

export const RELATIVE_HINT = 'A path is relative to the file that includes it.';
const COPY_HINT = 'Copy the file into the project, and include it by a relative path.';

export const includeLeadsOut = (target: string, at: Located): Diagnostic =>
  problem('outside-root', `The include ${target} leads out of the project.`, COPY_HINT, at);

export const includeLoop = (file: string, at: Located): Diagnostic =>
  problem('include-loop', `${file} ends up including itself.`, 'Remove one include of the loop.', at);

/** `count` and `bytes` are of all that the document has included so far. */
export function enforceIncludeLimits(document: string, depth: number, count: number, bytes: number, at: Located): void {
  const passed =
    (depth > LIMITS.includeDepth && `${LIMITS.includeDepth} levels`) ||
    (count > LIMITS.includeCount && `${LIMITS.includeCount} includes`) ||
    (bytes > LIMITS.includedBytes && `${LIMITS.includedBytes / 2 ** 20} MiB`);
  const message = `The includes of ${document} are over the limit of ${passed}.`;
  if (passed) throw new Refusal(problem('include-limit', message, 'Split the document.', at));
}
