import { check } from '../../commands/check.ts';
import { type CliFlags, shardFile } from './flags.ts';
import { print, runAndPrint } from './output.ts';

export async function run(flags: CliFlags): Promise<number> {
  const file = shardFile(flags);
  const reporter = [...(flags.reporter ?? []), ...(file ? [`json=${file}`] : [])];
  const { exitCode } = await runAndPrint(check, { ...flags, reporter });
  if (file) print(process.stderr, `Wrote ${file}`);
  return exitCode;
}
