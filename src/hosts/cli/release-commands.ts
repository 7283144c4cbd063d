import { type Command, Option } from 'commander';
import { BACKENDS } from '../../model/config.ts';
import { type FLAG_GROUPS, repeated } from './flags.ts';

type AddCommand = (
  usage: string,
  description: string,
  groups: (keyof typeof FLAG_GROUPS)[],
  load: () => Promise<{ run(flags: never): Promise<number> }>,
) => Command;

const withKey = (command: Command) =>
  command.option('--key <file>', 'an SSH key to sign with, or the public half of one in your agent');

/** Signing off, and handing a release over. */
export function addReleaseCommands(command: AddCommand): void {
  withKey(command('sign [selector...]', 'Approve or reject requirements.', ['specs'], () => import('./sign.ts')))
    .requiredOption('--as <name>', 'your name among the approvers')
    .option('--note <text>', 'what you looked at, and what you found')
    .option('--reject', 'reject them')
    .option('--expires <date>', 'the last day on which the approval counts')
    .option('--attach <file>', 'attach a file of the project, such as your report (repeatable)', repeated)
    .option('--about <glob>', 'the files that you reviewed; a change to one ends the approval (repeatable)', repeated)
    .option('--target <name>', 'sign for this target only')
    .option('--config', 'sign your waivers and notApplicable entries instead')
    .option('--yes', 'do not ask');
  withKey(
    command(
      'pack',
      'Check, then write a release that can be handed over.',
      ['specs', 'at', 'sandbox'],
      () => import('./pack.ts'),
    ),
  )
    .requiredOption('--out <file>', 'the zip to write; an earlier pack is replaced only on success')
    .option('--as <name>', 'with --key, who signs it')
    .option('--with-evidence', 'add the files that the checks read')
    .option('--pdf', 'add the dossier as PDF')
    .option('--frozen', 'fail when upheld.lock does not record an improvement yet')
    .option('--reporter <name[=file]>', 'also write this report (repeatable)', repeated)
    .option('--ci', 'has no effect, since a pack always runs as in CI');
  command(
    'verify <file>',
    'Verify that a pack is intact, and that its statuses match its results.',
    [],
    () => import('./verify.ts'),
  )
    .option('--signers <file>', 'demand a signature by one of these keys')
    .option('--integrity-only', 'do not fail when its gate fails')
    .option('--rerun', 'run its checks again, in a sandbox')
    .addOption(new Option('--sandbox <backend>', 'where they run').choices(BACKENDS));
  command('diff <old> <new>', 'List what differs between two reports or packs.', [], () => import('./diff.ts')).option(
    '--reporter <name[=file]>',
    'markdown or json (repeatable)',
    repeated,
  );
}
