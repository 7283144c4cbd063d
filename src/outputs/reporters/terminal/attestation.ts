import { page, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';

const COLOURS = { PASS: 'green', UNVERIFIED: 'yellow', FAIL: 'red' } as const;

interface Shown {
  runtime: string;
  venue: string;
  probes: { probe_id: string; operation: string; verdict: keyof typeof COLOURS; why: string }[];
}

export function renderAttestation({ runtime, venue, probes }: Shown, file: string | undefined, paint: Paint) {
  const row = (probe: Shown['probes'][number]) =>
    [
      paint[COLOURS[probe.verdict]](probe.verdict.padEnd(10)),
      probe.probe_id.padEnd(14),
      `${probe.operation}: ${paint.dim(oneLine(probe.why, 200))}`,
    ].join('  ');
  const total = (verdict: string) => `${probes.filter((probe) => probe.verdict === verdict).length} ${verdict}`;
  return page([
    [`Sandbox: ${paint.bold(oneLine(runtime))} (${venue})`],
    probes.map(row),
    [
      `${total('PASS')}, ${total('UNVERIFIED')}, ${total('FAIL')}`,
      file === undefined ? 'Add --out FILE to keep the bundle.' : `Wrote ${oneLine(file)}`,
    ],
  ]);
}
