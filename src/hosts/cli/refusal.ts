import { parseArgs } from 'node:util';
import { refuse } from '../../commands/refuse.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { shardFile } from './flags.ts';
import { printDiagnostics, printJson } from './output.ts';

const TEXT = { type: 'string' } as const;
const TEXTS = { type: 'string', multiple: true } as const;
/** The flags that say where results go. They are read leniently, since any other part may be mistyped. */
const PLACES = { root: TEXT, out: TEXT, report: TEXT, shard: TEXT, reporter: TEXTS, spec: TEXTS };

/** Prints why a command was refused, and gives the exit code. */
export async function printRefusal(args: string[], diagnostics: Diagnostic[]): Promise<number> {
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
