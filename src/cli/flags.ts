import { type Command, InvalidArgumentError, Option } from 'commander';
import { BACKENDS } from '../model/config.ts';
import type { RunOptions } from '../pipeline/options.ts';

export interface Flags extends Omit<RunOptions, 'conventions' | 'filters' | 'onProgress' | 'reconcile'> {
  convention?: string[];
  json?: boolean;
  reporter?: string[];
}

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function parseShard(value: string): RunOptions['shard'] {
  const [, index = 0, of = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(value)?.map(Number) ?? [];
  if (index < 1 || index > of) throw new InvalidArgumentError('Write it as 2/4: the second of four.');
  return { index, of };
}

export function parseCount(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

/** Groups of flags that several commands share. */
export const FLAG_GROUPS = {
  specs: (command: Command) =>
    command
      .option('--spec <glob>', 'files that hold requirements, in place of the config (repeatable)', repeated)
      .option('--convention <name>', 'another way to mark requirements (repeatable)', repeated),
  at: (command: Command) => command.option('--at <rev>', "take specs, checks and evidence from a commit's tree"),
  sandbox: (command: Command) =>
    command
      .addOption(new Option('--sandbox <backend>', 'where checks run').choices(BACKENDS))
      .addOption(new Option('--unsandboxed', 'run check code on the host').conflicts('sandbox')),
  base: (command: Command) => command.option('--base <ref>', 'compare with the baseline at the merge base'),
  gate: (command: Command) =>
    command
      .option('--ci', 'exit 3 when blocked checks keep the gate from telling (default when CI is set)')
      .option('--no-ci', 'only warn of that')
      .option('--frozen', 'fail when the baseline lacks an improvement')
      .option('--reporter <name[=file]>', 'json, junit, sarif, csv, markdown or github (repeatable)', repeated),
};

export const runOptions = ({ convention, json, reporter, ...flags }: Flags, filters: string[] = []): RunOptions => ({
  ...flags,
  conventions: convention,
  filters,
  ci: flags.ci ?? !['', '0', 'false', undefined].includes(process.env.CI),
});
