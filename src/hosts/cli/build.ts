import path from 'node:path';
import { build, type BuildOptions } from '../../api.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { Flags } from './flags.ts';
import { onRefusal, print, printRun } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ json, ...flags }: Flags & BuildOptions): Promise<number> {
  const { gate } = await printRun({ json, reporter: flags.reporter }, (reporter, onOutput) =>
    withProgress('checks', (onProgress) => build({ ...flags, reporter }, { onProgress, onOutput, onRefusal })),
  );
  const overview = path.relative('.', path.join(flags.out ?? path.join(flags.root, 'dist'), 'index.html'));
  if (!json) print(process.stderr, plain(`Wrote the site: ${overview}`));
  return gate.exitCode;
}
