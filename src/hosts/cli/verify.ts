import { verify, type VerifyOptions } from '../../commands/verify.ts';
import { renderVerification } from '../../outputs/reporters/terminal/verification.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: CliFlags & VerifyOptions): Promise<number> {
  const verification = await withProgress((hooks) => verify(flags, hooks));
  printResult(flags, verification, renderVerification);
  return verification.exitCode;
}
