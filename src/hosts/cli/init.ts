import { foundIn, offerLines } from '../../init/detect/advice.ts';
import { startCheck } from '../../init/start-check.ts';
import { type Initialised, startProject } from '../../init/start-project.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import { withScope } from '../../platform/scope.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson } from './output.ts';
import { withProgress } from './progress.ts';

interface InitFlags extends Omit<Flags, 'ci'> {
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

export async function run({ ci, check, ...flags }: InitFlags): Promise<number> {
  const result = await withScope(undefined, (scope) =>
    withProgress('checks', (onProgress) => {
      const options = { ...runOptions(flags), scope, onProgress };
      return check === undefined ? startProject(options, ci === 'github') : startCheck(check, options);
    }),
  );
  if (flags.json) printJson({ version: 1, ...result });
  else {
    printDiagnostics(result.diagnostics);
    print(process.stdout, plain(summary(result).join('\n')));
  }
  return result.diagnostics.some(isProblem) ? 2 : 0;
}
