import { verify, type VerifyOptions } from '../../commands/verify.ts';
import { renderVerification } from '../../outputs/reporters/terminal/verification.ts';
import type { CliFlags } from './flags.ts';
import { print, printJson, styleOf } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: CliFlags & VerifyOptions): Promise<number> {
  const verification = await withProgress((hooks) => verify(flags, hooks));
  if (flags.json) printJson(verification);
  else print(process.stdout, renderVerification(verification, styleOf(process.stdout)));
  return verification.exitCode;
}
