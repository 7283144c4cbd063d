import { Refusal } from '../model/diagnostic.ts';
import { evaluate } from '../pipeline.ts';
import { readSoundProject } from '../pipeline/project.ts';
import { remedies, renderExplanation } from '../reporters/explain.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';
import { withProgress } from './progress.ts';
import { requirementNamed } from './requirement-named.ts';

export async function run(flags: Flags, [given = '']: string[]): Promise<number> {
  const { id } = requirementNamed(given, (await readSoundProject(runOptions(flags))).requirements);
  const { report } = await withProgress('checks', (onProgress) => evaluate({ ...runOptions(flags, [id]), onProgress }));
  if (report.gate.verdict === 'invalid') throw new Refusal(...report.diagnostics);

  const requirement = requirementNamed(id, report.requirements);
  if (flags.json) printJson({ ...report, remedies: remedies(requirement, report) });
  else {
    printDiagnostics(report.diagnostics);
    print(process.stdout, renderExplanation(requirement, report, styleOf(process.stdout)));
  }
  return 0;
}
