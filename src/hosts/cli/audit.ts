import { auditProject } from '../../proofs/audit/audit-project.ts';
import { readSoundProject } from '../../pipeline/project.ts';
import { renderAudit } from '../../outputs/reporters/terminal/audit.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';
import { withProgress } from './progress.ts';

export async function run({ seed, limit, ...flags }: Flags & { seed: number; limit: number }, filters: string[]) {
  const options = runOptions(flags, filters);
  const audit = await withProgress('checks audited', async (onProgress) =>
    auditProject(await readSoundProject(options), { ...options, onProgress }, { seed, limit }),
  );
  if (flags.json) printJson(audit);
  else {
    printDiagnostics(audit.diagnostics);
    print(process.stdout, renderAudit(audit, styleOf(process.stdout)));
  }
  return audit.exitCode;
}
