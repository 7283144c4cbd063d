import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, problem, Refusal, warning } from '../../model/diagnostic.ts';
import { git } from '../../platform/git/git.ts';
import { resolveCommit } from '../../platform/git/repository.ts';
import { readProjectText } from '../../platform/project-files.ts';

const LARGEST_SIGNERS = 2 ** 20;

export function readKeys(root: string, file: string): string {
  try {
    return readProjectText(root, file, LARGEST_SIGNERS);
  } catch (error) {
    const message = `\`signers\` cannot be used: ${diagnosticsOf(error)[0]?.message}`;
    const hint = 'Write a UTF-8 file in the project, with a line for each key: the name, a space, and the public key.';
    throw new Refusal(problem('config', message, hint, { file: CONFIG_FILE }));
  }
}

/** From the tip, not the merge base, so that a key that has been withdrawn is of no use on an old branch. */
export async function keysAtTip(
  checkout: string,
  ref: string,
  file: string,
): Promise<{ keys: string; diagnostics: Diagnostic[] }> {
  const keys = await git(checkout, 'cat-file', 'blob', `${await resolveCommit(checkout, ref)}:./${file}`);
  if (keys !== undefined) return { keys, diagnostics: [] };
  const message = `${ref} has no ${file}, so no signature verifies.`;
  const hint = `If the keys have moved, bring this branch up to date with ${ref}.`;
  return { keys: '', diagnostics: [warning('sign-off-no-keys', message, hint, { file: CONFIG_FILE })] };
}
