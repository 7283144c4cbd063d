import { published } from '../../pipeline/publish.ts';
import { evaluateShards } from '../../proofs/saved-reports/evaluate-saved.ts';
import { withScope } from '../../platform/scope.ts';
import { type Flags, runOptions } from './flags.ts';
import { printRun } from './output.ts';

export async function run(flags: Flags, files: string[]): Promise<number> {
  const { gate } = await printRun(flags, (reporter, onOutput) =>
    withScope(undefined, (scope) =>
      published({ reporter, onOutput }, (onRead) => evaluateShards(files, { ...runOptions(flags), scope, onRead })),
    ),
  );
  return gate.exitCode;
}
