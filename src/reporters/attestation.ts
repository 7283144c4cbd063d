import type { Attestation, Probe, ProbeVerdict } from '../model/attestation.ts';
import { judgeProbe } from '../model/probe-verdict.ts';
import { page, paintFor, type TerminalOptions } from './layout.ts';
import { oneLine } from './plain-text.ts';

const COLOURS = { PASS: 'green', UNVERIFIED: 'yellow', FAIL: 'red' } as const;

export function renderAttestation(bundle: Attestation, file: string | undefined, options: TerminalOptions): string {
  const { runtime, venue, probes, raw } = bundle;
  const paint = paintFor(options);
  const row = (probe: Probe) =>
    [
      paint[COLOURS[probe.verdict]](probe.verdict.padEnd(10)),
      probe.probe_id.padEnd(14),
      `${probe.operation}: ${paint.dim(oneLine(judgeProbe(probe.probe_id, probe, raw).why, 200))}`,
    ].join('  ');
  const total = (verdict: ProbeVerdict) => `${probes.filter((probe) => probe.verdict === verdict).length} ${verdict}`;
  return page([
    [`Sandbox: ${paint.bold(oneLine(runtime))} (${venue})`],
    probes.map(row),
    [
      `${total('PASS')}, ${total('UNVERIFIED')}, ${total('FAIL')}`,
      file === undefined ? 'Add --out FILE to keep the bundle.' : `Wrote ${oneLine(file)}`,
    ],
  ]);
}
