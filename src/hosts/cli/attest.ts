import { attest, type AttestOptions } from '../../commands/attest.ts';
import { renderAttestation } from '../../outputs/reporters/terminal/attestation.ts';
import type { CliFlags } from './flags.ts';
import { printDiagnostics, printResult } from './output.ts';

export async function run(flags: CliFlags & AttestOptions): Promise<number> {
  const { bundle, probes, diagnostics } = await attest(flags);
  printDiagnostics(diagnostics);
  printResult(flags, bundle, (_, paint) => renderAttestation({ ...bundle, probes }, flags.out, paint));
  return bundle.probes.some(({ verdict }) => verdict === 'FAIL') ? 1 : 0;
}
