import { merge } from '../../commands/merge.ts';
import type { CliFlags } from './flags.ts';
import { runAndPrint } from './output.ts';

export const run = async (flags: CliFlags): Promise<number> => (await runAndPrint(merge, flags)).exitCode;
