import { foundIn, init, offerLines, type Initialised } from '../../commands/init.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';
import { withProgress } from './progress.ts';

interface InitFlags extends Omit<CliFlags, 'ci'> {
  ci?: 'github';
  check?: string;
}

const EXAMPLE = 'There was no spec here, so the 1 requirement is an example.';

const summary = ({ written, kept, found, candidates, next }: Initialised): string[] =>
  [
    ...written.map((file) => `Wrote ${file}`),
    ...kept.map((file) => `Kept ${file} as it was`),
    found ? (found.example ? EXAMPLE : foundIn(found)) : written.length === 0 ? 'Nothing was written.' : [],
    ...(candidates ? [found ? 'Also seen, and left out:' : 'Seen:', ...offerLines(candidates)] : []),
    `Next: ${next}`,
  ].flat();

export async function run({ ci, ...flags }: InitFlags): Promise<number> {
  const result = await withProgress((hooks) => init({ ...flags, workflows: ci === 'github' }, hooks));
  printResult(flags, { version: 1, ...result }, () => plain(summary(result).join('\n')));
  return result.diagnostics.some(isProblem) ? 2 : 0;
}
