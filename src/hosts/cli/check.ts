import { check } from '../../api.ts';
import type { Flags } from './flags.ts';
import { onRefusal, print, printRun } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ json, reporter = [], ...flags }: Flags, select: string[]): Promise<number> {
  const unsaved = typeof flags.shard === 'string' && !json && !reporter.some((given) => /^json(=|$)/.test(given));
  const file = unsaved && `upheld-shard-${String(flags.shard).split('/').map(Number).join('-of-')}.json`;
  const { gate } = await printRun(
    { json, reporter: file ? [...reporter, `json=${file}`] : reporter },
    (all, onOutput) =>
      withProgress('checks', (onProgress) =>
        check({ ...flags, select, reporter: all }, { onProgress, onOutput, onRefusal }),
      ),
  );
  if (file) print(process.stderr, `Wrote ${file}`);
  return gate.exitCode;
}
