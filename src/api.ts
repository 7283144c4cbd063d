import type { AcceptOptions, AcceptResult } from './commands/accept.ts';
import type { BuildOptions } from './commands/build.ts';
import type { Hooks as CommandHooks } from './commands/command.ts';
import type { ExplainOptions, Explanation } from './commands/explain.ts';
import { assertFlags, type FlagKinds, type Flags, GATE_FLAGS, RUN_FLAGS, SPEC_FLAGS } from './commands/flags.ts';
import type { Listing, ListOptions } from './commands/list.ts';
import { type Diagnostic, diagnosticsOf, usage } from './model/diagnostic.ts';
import type { Report } from './model/report.ts';
import { parseReporter } from './outputs/reporters/reporters.ts';

export type { AcceptOptions, AcceptResult, BuildOptions, ExplainOptions, Explanation, Listing, ListOptions, Report };
export type CheckOptions = Flags;

export interface Hooks extends CommandHooks {
  /** Hears why the command was refused, before it resolves to an invalid report. */
  onRefusal?: (diagnostics: Diagnostic[]) => void;
}

type Command<Options, Result> = (flags: Options, hooks: Hooks) => Promise<Result>;

/** Loads a command when it is first called. Here bad input does not throw: it gives an invalid report. */
function exposed<Options extends Flags, Result>(
  name: string,
  kinds: FlagKinds,
  load: () => Promise<Command<Options, Result>>,
) {
  return async (flags: Options = {} as Options, hooks: Hooks = {}): Promise<Result | Report> => {
    try {
      const { signal, ...others } = flags;
      assertFlags(others, kinds);
      const homeless = !hooks.onOutput && flags.reporter?.map(parseReporter).find(({ file }) => !file);
      if (homeless) throw usage(`The reporter ${homeless.name} names no file.`, `Write it as ${homeless.name}=FILE.`);
      return await (
        await load()
      )(flags, hooks);
    } catch (error) {
      const diagnostics = diagnosticsOf(error);
      const { refuse } = await import('./commands/refuse.ts');
      const report = await refuse(name, flags, diagnostics);
      hooks.onRefusal?.(diagnostics);
      return report;
    }
  };
}

/** Lists the requirements, and runs no check. */
export const list = exposed<ListOptions, Listing>(
  'list',
  { ...SPEC_FLAGS, select: 'list', at: 'string', target: 'string', unmarked: 'boolean' },
  async () => (await import('./commands/list.ts')).list,
);

/** Runs the checks and gates. */
export const check = exposed<CheckOptions, Report>(
  'check',
  { ...RUN_FLAGS, ...GATE_FLAGS, select: 'list', target: 'string', shard: 'shard' },
  async () => (await import('./commands/check.ts')).check,
);

/** Checks, then writes the site. */
export const build = exposed<BuildOptions, Report>(
  'build',
  { ...RUN_FLAGS, ...GATE_FLAGS, out: 'string', search: 'boolean', report: 'string' },
  async () => (await import('./commands/build.ts')).build,
);

/** Writes the baseline. */
export const accept = exposed<AcceptOptions, AcceptResult>(
  'accept',
  { ...RUN_FLAGS, select: 'list', reason: 'string' },
  async () => (await import('./commands/accept.ts')).accept,
);

/** Runs one requirement's checks, and says what would make it pass. */
export const explain = exposed<ExplainOptions, Explanation>(
  'explain',
  { ...RUN_FLAGS, select: 'list', at: 'string', target: 'string' },
  async () => (await import('./commands/explain.ts')).explain,
);
