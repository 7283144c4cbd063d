import { parseArgs } from 'node:util';
import { CommanderError } from 'commander';
import { refuse } from '../../commands/refuse.ts';
import { type Diagnostic, messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { shardFile } from './flags.ts';
import { printDiagnostics, printJson } from './output.ts';

const TEXT = { type: 'string' } as const;
const TEXTS = { type: 'string', multiple: true } as const;
/** The flags that say where results go. They are read leniently, since any other part may be mistyped. */
const PLACES = { root: TEXT, out: TEXT, report: TEXT, shard: TEXT, reporter: TEXTS, spec: TEXTS };

function diagnose(error: unknown): Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  if (error instanceof CommanderError) {
    const [message = '', suggestion] = error.message.replace(/^error: /, '').split('\n');
    const said = error.code === 'commander.help' ? 'No command was given.' : message;
    return [problem('usage', said, suggestion?.slice(1, -1) ?? 'Run `upheld --help`, or --help after a command.')];
  }
  if (process.env.UPHELD_DEBUG) console.error(error);
  return [problem('internal', `Upheld stopped: ${messageOf(error)}`, 'Set UPHELD_DEBUG=1 for a stack trace.')];
}

/** Prints why a command was refused, and gives the exit code. */
export async function printRefusal(args: string[], error: unknown): Promise<number> {
  const diagnostics = diagnose(error);
  printDiagnostics(diagnostics);
  const { values, positionals } = parseArgs({ args, options: PLACES, strict: false });
  const [command = '', ...select] = positionals;
  const reporter = [values.reporter ?? []].flat().map(String);
  const json = args.includes('--json');
  const ofShard = shardFile({ shard: values.shard?.toString(), json, reporter });
  if (ofShard) reporter.push(`json=${ofShard}`);
  const report = await refuse(command, { ...values, select, reporter }, diagnostics);
  if (json) printJson(report);
  return 2;
}
