import { problem, Refusal } from '../model/diagnostic.ts';
import { writeOutput } from '../platform/output-file.ts';
import { attest as attestSandbox } from '../proofs/attestation/attest.ts';
import { judgeProbe } from '../proofs/attestation/probe-verdict.ts';
import { command } from './command.ts';
import { openConfiguredSandbox } from './configured-sandbox.ts';
import type { Flags } from './flags.ts';

export type AttestOptions = Flags & { out?: string };

/** `probes` are the bundle's, each with the reason for its verdict. */
export const attest = command('attest', async (options, { out }: AttestOptions, outputs) => {
  // However this run ends, no check may take an earlier bundle for its result.
  outputs.clearEarlier();
  const { sandbox, diagnostics, commit } = await openConfiguredSandbox(options);
  if (sandbox.info.backend === 'node') {
    const message = 'The node sandbox guards only against accidents, and cannot be attested.';
    throw new Refusal(...diagnostics, problem('not-attestable', message, 'Use bubblewrap, Docker or Podman.'));
  }
  const bundle = await attestSandbox(sandbox, commit);
  if (out !== undefined) writeOutput(out, `${JSON.stringify(bundle, null, 2)}\n`);
  const probes = bundle.probes.map((probe) => ({ ...probe, ...judgeProbe(probe.probe_id, probe, bundle.raw) }));
  return { bundle, probes, diagnostics };
});
