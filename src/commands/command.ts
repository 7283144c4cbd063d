import type { RunOptions } from '../inputs/options.ts';
import { type Scope, withScope } from '../platform/scope.ts';
import { type Flags, runOptions } from './flags.ts';
import { destinationsOf } from './outputs/destinations.ts';
import { type OnOutput, type Outputs, withOutputs } from './outputs/outputs.ts';

/** For a host that shows a run as it goes. */
export interface Hooks {
  onProgress?: RunOptions['onProgress'];
  /** Takes the text of each reporter that names no file. */
  onOutput?: OnOutput;
}

type Work<Given, Result> = (options: RunOptions & { scope: Scope }, flags: Given, outputs: Outputs) => Promise<Result>;

/** Runs a command's work in a scope of its own, with its outputs guarded. For bad input it throws a Refusal. */
export function command<Given extends Flags, Result>(name: string, work: Work<Given, Result>) {
  return (flags: Given, { onProgress, onOutput }: Hooks = {}): Promise<Result> =>
    withOutputs(destinationsOf(name, flags), { reporter: flags.reporter, onOutput }, (outputs) =>
      withScope(flags.signal, (scope) => work({ ...runOptions(flags), scope, onProgress }, flags, outputs)),
    );
}
