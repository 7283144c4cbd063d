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

  function command(usage: string, groups: (keyof typeof FLAG_GROUPS)[]): Command {
    const added = program
      .command(usage)
      .option('--root <dir>', "the project's folder", '.')
      .option('--json', 'print the result as JSON, and nothing else, to standard output');
    for (const group of groups) FLAG_GROUPS[group](added);
    return added;
  }
  const lazily = (load: Loader) =>
    async function (this: Command) {
      const { run } = await load();
      onExit(await run({ ...this.opts<object>(), select: this.args } as never));
    };

  command('init', ['specs', 'sandbox'])
    .description('Start a project, or adopt the spec that is here.')
    .addOption(new Option('--ci <host>', 'add workflows').choices(['github']))
    .addOption(
      new Option(
        '--standard <name>',
        'add a standard: upheld:kubernetes, upheld:containers, upheld:workflows or a package',
      )
        .argParser(repeated)
        .conflicts(['check', 'spec', 'convention', 'attribute']),
    )
    .addOption(new Option('--check <id>', 'only start a check for this requirement').conflicts('ci'))
    .action(lazily(() => import('./init.ts')));
  command('import <name> [source]', ['specs'])
    .description('Copy a standard from git or from a catalogue, or update the copy.')
    .option('--ref <ref>', 'its branch, tag or commit; also as URL#REF')
    .option('--column <use=header>', 'name a column of a CSV file, as in text=Wording (repeatable)', repeated)
    .action(lazily(() => import('./import.ts')));
  command('list [selector...]', ['specs', 'at', 'target'])
    .description('List the requirements; run no check.')
    .option('--unmarked', 'list MUST sentences that lie in no requirement')
    .action(lazily(() => import('./list.ts')));
  command('check [selector-or-file...]', ['specs', 'at', 'sandbox', 'base', 'gate', 'target'])
    .description('Run the checks, and fail if anything got worse.')
    .option('--shard <n/total>', 'run a share of the check files, for `upheld merge`')
    .action(lazily(() => import('./check.ts')));
  command('build', ['specs', 'at', 'sandbox', 'base', 'gate'])
    .description('Check, then write the site.')
    .option('--out <dir>', 'where the site goes (default: dist in the project)')
    .option('--no-search', 'skip the search index')
    .option('--report <file>', 'render this report, and run no check')
    .action(lazily(() => import('./build.ts')));
  command('dev', ['specs', 'sandbox', 'base'])
    .description('Serve the site, and update it as files change.')
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes a free one', parseCount, 4747)
    .option('--no-search', 'skip the search index')
    .action(lazily(() => import('./dev.ts')));
  command('accept [selector...]', ['specs', 'sandbox', 'base'])
    .description('Write the baseline, upheld.lock.')
    .option('--reason <text>', 'why a worse result is acceptable')
    .action(lazily(() => import('./accept.ts')));
  command('explain <selector...>', ['specs', 'at', 'sandbox', 'base', 'target'])
    .description('Show why a requirement has its status.')
    .action(lazily(() => import('./explain.ts')));
  command('cite <id-or-file...>', ['specs', 'at'])
    .description('Print a permanent link to a requirement.')
    .option('--verify', 'find the dead and outdated citations in these files (- is standard input)')
    .action(lazily(() => import('./cite.ts')));
  command('merge <file...>', ['specs', 'at', 'sandbox', 'base', 'gate'])
    .description('Join the reports of shards or targets into one result.')
    .action(lazily(() => import('./merge.ts')));
  command('audit [selector...]', ['specs', 'at', 'sandbox'])
    .description('Change the evidence in memory, to see that checks can fail.')
    .option('--seed <n>', 'picks which changes to try, when there are too many', parseCount, 1)
    .option('--limit <n>', 'the most changes to try for one check', parseCount, 200)
    .action(lazily(() => import('./audit.ts')));
  command('preflight', ['at', 'sandbox'])
    .description('Show what the sandbox grants and denies.')
    .action(lazily(() => import('./preflight.ts')));
  command('attest', ['at', 'sandbox'])
    .description('Probe the sandbox from inside.')
    .option('--out <file>', 'write the bundle there, in place of an earlier bundle')
    .action(lazily(() => import('./attest.ts')));
  command('lsp', ['specs', 'sandbox'])
    .description('Serve an editor, by LSP on standard input and output.')
    // Many clients add it by themselves.
    .option('--stdio', 'changes nothing')
    .action(lazily(() => import('./lsp.ts')));
  command('mcp', ['specs'])
    .description('Serve a coding agent, by MCP on standard input and output.')
    .addOption(new Option('--sandbox <backend>', 'where checks run').choices(BACKENDS))
    .action(lazily(() => import('./mcp.ts')));
  // Signing off, and handing a release over.
  command('sign [selector...]', ['specs', 'key'])
    .description('Approve or reject requirements.')
    .requiredOption('--as <name>', 'your name among the approvers')
    .option('--note <text>', 'what you looked at, and what you found')
    .option('--reject', 'reject them')
    .option('--expires <date>', 'the last day on which the approval counts')
    .option('--attach <file>', 'attach a file of the project, such as your report (repeatable)', repeated)
    .option('--about <glob>', 'the files that you reviewed; a change to one ends the approval (repeatable)', repeated)
    .option('--target <name>', 'sign for this target only')
    .option('--config', 'sign your waivers and notApplicable entries instead')
    .option('--yes', 'do not ask')
    .action(lazily(() => import('./sign.ts')));
  command('pack', ['specs', 'at', 'sandbox', 'key'])
    .description('Check, then write a release that can be handed over.')
    .requiredOption('--out <file>', 'the zip to write; an earlier pack is replaced only on success')
    .option('--as <name>', 'with --key, who signs it')
    .option('--with-evidence', 'add the files that the checks read')
    .option('--pdf', 'add the dossier as PDF')
    .option('--frozen', 'fail when upheld.lock does not record an improvement yet')
    .option('--reporter <name[=file]>', 'also write this report (repeatable)', repeated)
    .option('--ci', 'has no effect, since a pack always runs as in CI')
    .action(lazily(() => import('./pack.ts')));
  command('verify <file>', [])
    .description('Verify that a pack is intact, and that its statuses match its results.')
    .option('--signers <file>', 'demand a signature by one of these keys')
    .option('--integrity-only', 'do not fail when its gate fails')
    .option('--rerun', 'run its checks again, in a sandbox')
    .addOption(new Option('--sandbox <backend>', 'where they run').choices(BACKENDS))
    .action(lazily(() => import('./verify.ts')));
  command('diff <old> <new>', [])
    .description('List what differs between two reports or packs.')
    .option('--reporter <name[=file]>', 'markdown or json (repeatable)', repeated)
    .action(lazily(() => import('./diff.ts')));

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
