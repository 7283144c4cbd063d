import { cite, verifyCitations } from '../../commands/cite.ts';
import { renderCitations } from '../../outputs/reporters/terminal/citations.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

async function verify(flags: CliFlags): Promise<number> {
  const citations = await verifyCitations(flags);
  if (flags.json) printJson({ version: 1, citations });
  else print(process.stdout, renderCitations(citations, styleOf(process.stdout)));
  return citations.some(({ state }) => state === 'dead' || state === 'outdated') ? 1 : 0;
}

export async function run(flags: CliFlags & { verify?: true }): Promise<number> {
  if (flags.verify) return verify(flags);
  const { citations, diagnostics } = await cite(flags);
  printDiagnostics(diagnostics);
  if (flags.json) printJson({ version: 1, citations });
  else for (const { markdown } of citations) print(process.stdout, markdown);
  return 0;
}
