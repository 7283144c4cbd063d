import { type Command, InvalidArgumentError, Option } from 'commander';
import { BACKENDS } from '../../model/config.ts';
import type { Flags } from '../../commands/flags.ts';

export interface CliFlags extends Flags {
  root: string;
  select: string[];
  json?: boolean;
}

/** Where a shard's report goes when no JSON reporter takes it. */
export function shardFile({ shard, json, reporter = [] }: Partial<CliFlags>): string | undefined {
  if (typeof shard !== 'string' || json || reporter.some((given) => /^json(=|$)/.test(given))) return undefined;
  return `upheld-shard-${shard.split('/').map(Number).join('-of-')}.json`;
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function parseCount(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

/** Groups of flags that several commands share. */
export const FLAG_GROUPS = {
  specs: (command: Command) =>
    command
      .option('--spec <glob>', 'files that hold requirements, in place of the config (repeatable)', repeated)
      .option('--convention <name>', 'another way to mark requirements (repeatable)', repeated)
      .option('--attribute <name=value>', 'set an AsciiDoc attribute (repeatable)', repeated),
  at: (command: Command) => command.option('--at <rev>', 'read specs, checks and evidence from this commit'),
  sandbox: (command: Command) =>
    command
      .addOption(new Option('--sandbox <backend>', 'where checks run').choices(BACKENDS))
      .addOption(new Option('--unsandboxed', 'run check code on the host').conflicts('sandbox'))
      .option('--workers <n>', 'the most workers at once', parseCount),
  target: (command: Command) => command.option('--target <name>', 'check only this target'),
  base: (command: Command) => command.option('--base <ref>', 'compare with the baseline at the merge base'),
  key: (command: Command) =>
    command.option('--key <file>', 'an SSH key to sign with, or the public half of one in your agent'),
  gate: (command: Command) =>
    command
      .option('--ci', 'exit 3 when blocked checks leave the result unknown (default when CI is set)')
      .option('--no-ci', 'only warn about blocked checks')
      .option('--frozen', 'fail when upheld.lock does not record an improvement yet')
      .option(
        '--reporter <name[=file]>',
        'json, junit, sarif, csv, markdown, github, xlsx or in-toto (repeatable)',
        repeated,
      ),
};
