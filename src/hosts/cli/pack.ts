import { plain } from '../../outputs/wording/plain-text.ts';
import { pack, type PackFlags } from '../../release/pack/pack.ts';
import { published } from '../../pipeline/publish.ts';
import { withScope } from '../../platform/scope.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printRun } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: Flags & PackFlags): Promise<number> {
  const options = runOptions(flags);
  const { gate } = await printRun(flags, (reporter, onOutput) =>
    withScope(undefined, (scope) =>
      published({ reporter, onOutput }, (clearReports) => {
        // Left from an earlier run, they would count as uncommitted changes.
        clearReports();
        return withProgress('checks', (onProgress) => pack({ ...options, scope, onProgress }, flags));
      }),
    ),
  );
  if (!flags.json)
    print(process.stderr, plain(gate.verdict === 'invalid' ? 'No pack was written.' : `Wrote the pack: ${flags.out}`));
  return gate.exitCode;
}
