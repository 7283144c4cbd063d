import { type Diagnostic, diagnosticsOf } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { withScope } from '../platform/scope.ts';
import type { RunOptions } from '../inputs/options.ts';
import { refusedReport } from '../pipeline/reports.ts';
import { assertFlags, type FlagKinds, type Flags, runOptions } from './flags.ts';

/** For a host that shows a run as it goes. */
export interface Hooks {
  onProgress?: RunOptions['onProgress'];
  /** Takes the text of each reporter that names no file. */
  onOutput?: (reporter: string, text: string) => void;
  /** Hears why the command was refused, before it resolves to an invalid report. */
  onRefusal?: (diagnostics: Diagnostic[]) => void;
}

interface Command<Options, Result> {
  FLAGS: FlagKinds;
  run(options: RunOptions, flags: Options, hooks: Hooks): Promise<Result>;
}

/** Loads a command when it is first called, and runs it in a scope of its own. Bad input gives an invalid report. */
export const command =
  <Options extends Flags, Result>(load: () => Promise<Command<Options, Result>>) =>
  async (flags: Options = {} as Options, hooks: Hooks = {}): Promise<Result | Report> => {
    const { FLAGS, run } = await load();
    try {
      const { signal, ...others } = flags;
      assertFlags(others, FLAGS);
      return await withScope(signal, (scope) =>
        run({ ...runOptions(flags), scope, onProgress: hooks.onProgress }, flags, hooks),
      );
    } catch (error) {
      const diagnostics = diagnosticsOf(error);
      hooks.onRefusal?.(diagnostics);
      return refusedReport(diagnostics);
    }
  };
