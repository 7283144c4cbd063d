import { foundIn, init, type Initialised, type InitOptions, offerLines } from '../../commands/init.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import { formatPlace, isProblem } from '../../model/diagnostic.ts';
import { plural } from '../../model/plural.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';
import { withProgress } from './progress.ts';

type InitFlags = Omit<CliFlags & InitOptions, 'ci'> & { ci?: 'github' };

const EXAMPLE = 'There was no spec here, so Upheld wrote an example.';

const MOST_NOTES = 5;
const LONGEST_NOTE = 100;

function standardLines({ name, counts, notes, failing }: NonNullable<Initialised['standards']>[number]): string[] {
  const cut = (text: string) =>
    text.length > LONGEST_NOTE ? `${text.slice(0, LONGEST_NOTE).replace(/, [^,]*$/, ',')} …` : text;
  const failures = failing.map(({ id, title, subjects, ...place }) => {
    const share =
      subjects &&
      `fails for ${subjects.short} of ${subjects.total} ${subjects.total === 1 ? subjects.noun : plural(subjects.noun)}`;
    return `  ✗ ${[id, title, share, formatPlace(place)].filter(Boolean).join('  ')}`;
  });
  return [
    `${name}: ${counts.pass} pass, ${counts.partial} partial, ${counts.gap} gap`,
    ...notes.slice(0, MOST_NOTES).map(({ label, value }) => `  ${label}: ${cut(value)}`),
    ...failures,
  ];
}

const BASELINE = 'The lock records these failures, so `upheld check` fails only for a new one.';

const summary = ({ written, kept, found, standards = [], candidates, next }: Initialised): string[] =>
  [
    ...written.map((file) => `Wrote ${file}`),
    ...kept.map((file) => `Kept ${file} as it was`),
    found ? (found.example ? EXAMPLE : foundIn(found)) : written.length === 0 ? 'Nothing was written.' : [],
    ...standards.map(standardLines),
    written.includes(LOCK_FILE) && standards.some(({ failing }) => failing.length > 0) ? BASELINE : [],
    ...(candidates ? [found ? 'Also found, but not used:' : 'Seen:', ...offerLines(candidates)] : []),
    `Next: ${next}`,
  ].flat();

export async function run({ ci, ...flags }: InitFlags): Promise<number> {
  const result = await withProgress((hooks) => init({ ...flags, workflows: ci === 'github' }, hooks));
  printResult(flags, { version: 1, ...result }, () => plain(summary(result).join('\n')));
  return result.diagnostics.some(isProblem) ? 2 : 0;
}
