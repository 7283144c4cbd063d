import { renderVerification } from '../../release/verify/verification.ts';
import { verifyPack, type VerifyFlags } from '../../release/verify/verify.ts';
import { withScope } from '../../platform/scope.ts';
import { print, printJson, styleOf } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(
  { json, ...flags }: VerifyFlags & { json?: boolean },
  [file = '']: string[],
): Promise<number> {
  const verification = await withScope(undefined, (scope) =>
    withProgress('checks', (onProgress) => verifyPack(file, { ...flags, onProgress }, scope)),
  );
  if (json) printJson(verification);
  else print(process.stdout, renderVerification(verification, styleOf(process.stdout)));
  return verification.exitCode;
}
