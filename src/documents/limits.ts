import { type Diagnostic, type Place, problem } from '../model/diagnostic.ts';

const MIB = 2 ** 20;

export const LIMITS = {
  fileBytes: 8 * MIB,
  includeDepth: 32,
  includeCount: 20_000,
  includedBytes: 32 * MIB,
  /** Quotes, lists and blocks inside one another. */
  nesting: 64,
};

export const tooDeep = (place: Place): Diagnostic =>
  problem('nesting-too-deep', `Nesting is over the limit of ${LIMITS.nesting} levels.`, 'Flatten the text.', place);
