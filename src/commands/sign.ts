import { usage } from '../model/diagnostic.ts';
import type { SignFlags } from '../proofs/sign-offs/draft-record.ts';
import { draftRecord } from '../proofs/sign-offs/sign.ts';
import { scopeOf } from '../verdict/status/selection.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { readSoundProject } from './read-project.ts';

export type SignOptions = Flags & SignFlags;

/** Gives what would be written, for its author to read first. */
export const sign = command('sign', async (options, flags: SignOptions) => {
  const { filters = [] } = options;
  if (!!flags.config === filters.length > 0) {
    throw usage(
      'Name the requirements to sign, or give --config, but not both.',
      'As in `upheld sign review.design --as NAME --note TEXT`.',
    );
  }
  // Here --target says what is signed, and does not narrow the reading.
  const project = await readSoundProject({ ...options, target: undefined });
  const inScope = scopeOf(filters, project);
  const chosen = project.requirements.filter(({ id }) => inScope(id));
  return draftRecord(project, chosen, flags);
});
