import { attest, type AttestOptions } from '../../commands/attest.ts';
import { renderAttestation } from '../../outputs/reporters/terminal/attestation.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run(flags: CliFlags & AttestOptions): Promise<number> {
  const { bundle, probes, diagnostics } = await attest(flags);
  printDiagnostics(diagnostics);
  if (flags.json) printJson(bundle);
  else print(process.stdout, renderAttestation({ ...bundle, probes }, flags.out, styleOf(process.stdout)));
  return bundle.probes.some(({ verdict }) => verdict === 'FAIL') ? 1 : 0;
}
