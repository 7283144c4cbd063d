import { type VerifyFlags, verifyPack } from '../release/verify/verify.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';

export type VerifyOptions = Flags & VerifyFlags;

export const verify = command('verify', ({ sandbox, onProgress, scope }, flags: VerifyOptions) => {
  const { select: [file = ''] = [], signers, integrityOnly, rerun } = flags;
  return verifyPack(file, { signers, integrityOnly, rerun, sandbox, onProgress }, scope);
});
