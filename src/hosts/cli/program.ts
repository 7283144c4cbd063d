import { Command, CommanderError, Option } from 'commander';
import { version } from '../../platform/installation.ts';
import { BACKENDS } from '../../model/config.ts';
import { FLAG_GROUPS, parseCount, repeated } from './flags.ts';

/** A command's file exports `run`, which takes its flags, with the arguments as `select`, and gives the exit code. */
type Loader = () => Promise<{ run(flags: never): Promise<number> }>;

function createProgram(onExit: (exitCode: number) => void): Command {
  const program = new Command('upheld')
    .description('Specs with executable requirement checks.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined });

  function command(usage: string, description: string, groups: (keyof typeof FLAG_GROUPS)[], load: Loader): Command {
    const added = program
      .command(usage)
      .description(description)
      .option('--root <dir>', "the project's folder", '.')
      .option('--json', 'print the result as JSON, and nothing else, to standard output');
    for (const group of groups) FLAG_GROUPS[group](added);
    return added.action(async () =>
      onExit(await (await load()).run({ ...added.opts<object>(), select: added.args } as never)),
    );
  }

  command('init', 'Start a project, or adopt the spec that is here.', ['specs', 'sandbox'], () => import('./init.ts'))
    .addOption(new Option('--ci <host>', 'add workflows').choices(['github']))
    .addOption(
      new Option(
        '--standard <name>',
        'add a standard: upheld:kubernetes, upheld:containers, upheld:workflows or a package',
      )
        .argParser(repeated)
        .conflicts(['check', 'spec', 'convention', 'attribute']),
    )
    .addOption(new Option('--check <id>', 'only start a check for this requirement').conflicts('ci'));
  command(
    'import <name> [source]',
    'Copy a standard from git or from a catalogue, or update the copy.',
    ['specs'],
    () => import('./import.ts'),
  )
    .option('--ref <ref>', 'its branch, tag or commit; also as URL#REF')
    .option('--column <use=header>', 'name a column of a CSV file, as in text=Wording (repeatable)', repeated);
  command(
    'list [selector...]',
    'List the requirements; run no check.',
    ['specs', 'at', 'target'],
    () => import('./list.ts'),
  ).option('--unmarked', 'list MUST sentences that lie in no requirement');
  command(
    'check [selector-or-file...]',
    'Run the checks, and fail if anything got worse.',
    ['specs', 'at', 'sandbox', 'base', 'gate', 'target'],
    () => import('./check.ts'),
  ).option('--shard <n/total>', 'run a share of the check files, for `upheld merge`');
  command(
    'build',
    'Check, then write the site.',
    ['specs', 'at', 'sandbox', 'base', 'gate'],
    () => import('./build.ts'),
  )
    .option('--out <dir>', 'where the site goes (default: dist in the project)')
    .option('--no-search', 'skip the search index')
    .option('--report <file>', 'render this report, and run no check');
  command(
    'dev',
    'Serve the site, and update it as files change.',
    ['specs', 'sandbox', 'base'],
    () => import('./dev.ts'),
  )
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes a free one', parseCount, 4747)
    .option('--no-search', 'skip the search index');
  command(
    'accept [selector...]',
    'Write the baseline, upheld.lock.',
    ['specs', 'sandbox', 'base'],
    () => import('./accept.ts'),
  ).option('--reason <text>', 'why a worse result is acceptable');
  command(
    'explain <selector...>',
    'Show why a requirement has its status.',
    ['specs', 'at', 'sandbox', 'base', 'target'],
    () => import('./explain.ts'),
  );
  command(
    'cite <id-or-file...>',
    'Print a permanent link to a requirement.',
    ['specs', 'at'],
    () => import('./cite.ts'),
  ).option('--verify', 'find the dead and outdated citations in these files (- is standard input)');
  command(
    'merge <file...>',
    'Join the reports of shards or targets into one result.',
    ['specs', 'at', 'sandbox', 'base', 'gate'],
    () => import('./merge.ts'),
  );
  command(
    'audit [selector...]',
    'Change the evidence in memory, to see that checks can fail.',
    ['specs', 'at', 'sandbox'],
    () => import('./audit.ts'),
  )
    .option('--seed <n>', 'picks which changes to try, when there are too many', parseCount, 1)
    .option('--limit <n>', 'the most changes to try for one check', parseCount, 200);
  command('preflight', 'Show what the sandbox grants and denies.', ['at', 'sandbox'], () => import('./preflight.ts'));
  command('attest', 'Probe the sandbox from inside.', ['at', 'sandbox'], () => import('./attest.ts')).option(
    '--out <file>',
    'write the bundle there, in place of an earlier bundle',
  );
  command(
    'lsp',
    'Serve an editor, by LSP on standard input and output.',
    ['specs', 'sandbox'],
    () => import('./lsp.ts'),
  )
    // Many clients add it by themselves.
    .option('--stdio', 'changes nothing');
  command(
    'mcp',
    'Serve a coding agent, by MCP on standard input and output.',
    ['specs'],
    () => import('./mcp.ts'),
  ).addOption(new Option('--sandbox <backend>', 'where checks run').choices(BACKENDS));
  // Signing off, and handing a release over.
  command('sign [selector...]', 'Approve or reject requirements.', ['specs', 'key'], () => import('./sign.ts'))
    .requiredOption('--as <name>', 'your name among the approvers')
    .option('--note <text>', 'what you looked at, and what you found')
    .option('--reject', 'reject them')
    .option('--expires <date>', 'the last day on which the approval counts')
    .option('--attach <file>', 'attach a file of the project, such as your report (repeatable)', repeated)
    .option('--about <glob>', 'the files that you reviewed; a change to one ends the approval (repeatable)', repeated)
    .option('--target <name>', 'sign for this target only')
    .option('--config', 'sign your waivers and notApplicable entries instead')
    .option('--yes', 'do not ask');
  command(
    'pack',
    'Check, then write a release that can be handed over.',
    ['specs', 'at', 'sandbox', 'key'],
    () => import('./pack.ts'),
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

  return program;
}

/** Whatever goes wrong is exit 2, so that a crash is never taken for a verdict. */
export async function runProgram(argv: string[]): Promise<number> {
  let exitCode = 0;
  try {
    await createProgram((code) => (exitCode = code)).parseAsync(argv);
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const { printRefusal } = await import('./refusal.ts');
    return printRefusal(argv.slice(2), error);
  }
}
