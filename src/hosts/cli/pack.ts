import { pack, type PackOptions } from '../../commands/pack.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { print, runAndPrint } from './output.ts';

export async function run(flags: CliFlags & PackOptions): Promise<number> {
  const { verdict, exitCode } = await runAndPrint(pack, flags);
  const outcome = verdict === 'invalid' ? 'No pack was written.' : `Wrote the pack: ${flags.out}`;
  if (!flags.json) print(process.stderr, plain(outcome));
  return exitCode;
}
