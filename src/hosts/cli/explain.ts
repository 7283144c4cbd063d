import { explain } from '../../commands/explain.ts';
import { renderExplanations } from '../../outputs/reporters/terminal/explain.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: CliFlags): Promise<number> {
  printResult(flags, await withProgress((hooks) => explain(flags, hooks)), renderExplanations);
  return 0;
}
