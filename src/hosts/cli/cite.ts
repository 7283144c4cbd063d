import { cite, verifyCitations } from '../../commands/cite.ts';
import { renderCitations } from '../../outputs/reporters/terminal/citations.ts';
import type { CliFlags } from './flags.ts';
import { printDiagnostics, printResult } from './output.ts';

async function verify(flags: CliFlags): Promise<number> {
  const citations = await verifyCitations(flags);
  printResult(flags, { version: 1, citations }, (_, paint) => renderCitations(citations, paint));
  return citations.some(({ state }) => state === 'dead' || state === 'outdated') ? 1 : 0;
}

export async function run(flags: CliFlags & { verify?: true }): Promise<number> {
  if (flags.verify) return verify(flags);
  const { citations, diagnostics } = await cite(flags);
  printDiagnostics(diagnostics);
  printResult(flags, { version: 1, citations }, () => citations.map(({ markdown }) => markdown).join('\n'));
  return 0;
}
