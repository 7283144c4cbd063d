import { POSITIVE_CONTROL, PROBE_IDS, type ProbeId, type RawObservations } from './bundle.ts';
import { judgeProbe, type Judgement } from './probe-verdict.ts';

/** The part of a check's context that the verifier uses. */
interface Verifier {
  expect(value: unknown, label?: string): { toBe(expected: unknown): unknown };
  evidence: { json(path: string): Promise<unknown> };
  missing(what: string): unknown;
}

export interface AttestationOptions {
  /** The probes that prove this requirement. */
  probes: readonly ProbeId[];
  venue?: string;
  imageDigest?: string;
  seccompSha256?: string;
  /** Mount points besides private scratch that may be writable. Default: `/out` and `/scratch`. */
  writable?: string[];
}

type Fields = Record<string, unknown>;

const OPTIONS = ['probes', 'venue', 'imageDigest', 'seccompSha256', 'writable'];

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});

/** Other makers write a list of lines, or an object, where `upheld attest` writes text. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join('\n');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return textOf(Object.entries(value).map(([key, item]) => `${key}: ${textOf(item)}`));
}

const bareHash = (value: unknown) =>
  textOf(value)
    .toLowerCase()
    .replace(/^(.*@)?sha256:/, '');

/** A misspelt or undefined pin would otherwise accept any bundle. */
function refuseMisuse(options: AttestationOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!OPTIONS.includes(name))
      throw new Error(`verifyAttestation has no option ${name}; it has ${OPTIONS.join(', ')}.`);
    if (!value) throw new Error(`The option ${name} of verifyAttestation has no value.`);
  }
  if (!options.probes?.length) throw new Error('verifyAttestation needs at least one probe in `probes`.');
  const unknown = options.probes.find((id) => !PROBE_IDS.includes(id));
  if (unknown !== undefined) throw new Error(`There is no probe ${unknown}; there are ${PROBE_IDS.join(', ')}.`);
}

/** Undefined for a probe that the bundle lacks. */
function judge(bundle: Fields, id: ProbeId, writable: string[]): Judgement | undefined {
  const { mountinfo, env_keyset, proc_net_dev } = fieldsOf(bundle.raw);
  const raw: RawObservations = {
    mountinfo: textOf(mountinfo),
    env_keyset: textOf(env_keyset).split(/[\s,:=]+/),
    proc_net_dev: textOf(proc_net_dev),
  };
  const entries = (bundle.probes as unknown[]).map(fieldsOf).filter(({ probe_id }) => probe_id === id);
  const judgements = entries.map((entry): Judgement => {
    const seen = {
      actual_stderr_or_value: textOf(entry.actual_stderr_or_value),
      errno_or_exit: textOf(entry.errno_or_exit),
    };
    const judgement = judgeProbe(id, seen, raw, writable);
    // A maker's doubt can lower a verdict, though its confidence raises none.
    const doubted = judgement.verdict === 'PASS' && /^\s*(FAIL|UNVERIFIED|SKIP)/i.test(textOf(entry.verdict));
    return doubted ? { verdict: 'UNVERIFIED', why: `its maker marked it ${textOf(entry.verdict)}` } : judgement;
  });
  const failure = judgements.find(({ verdict }) => verdict === 'FAIL');
  if (failure || judgements.length < 2) return failure ?? judgements[0];
  return { verdict: 'UNVERIFIED', why: `the bundle has it ${judgements.length} times` };
}

function assertIdentity(t: Verifier, bundle: Fields, { venue, imageDigest, seccompSha256 }: AttestationOptions): void {
  if (venue) {
    const { platform, runner_os, github_run_id, not_mac_local } = fieldsOf(bundle.venue_identity);
    t.expect(bundle.venue, 'venue').toBe(venue);
    if (/github/i.test(venue))
      t.expect(/^\d+$/.test(textOf(github_run_id)), 'the bundle names the GitHub run that made it').toBe(true);
    if (!/local/i.test(venue)) {
      const localMac = /darwin|mac/i.test(textOf(platform)) && !runner_os;
      t.expect(not_mac_local === true && !localMac, "the bundle was not made on a developer's Mac").toBe(true);
    }
  }
  if (imageDigest) t.expect(bareHash(bundle.image_digest), 'image digest').toBe(bareHash(imageDigest));
  if (seccompSha256) t.expect(bareHash(bundle.seccomp_sha256), 'seccomp hash').toBe(bareHash(seccompSha256));
}

/**
 * Judges probes of a bundle in the format of `upheld attest`, given as a path or as parsed data.
 * Each verdict is recomputed from what was observed.
 */
export async function verifyAttestation(t: Verifier, source: unknown, options: AttestationOptions): Promise<void> {
  refuseMisuse(options);
  const bundle = fieldsOf(typeof source === 'string' ? await t.evidence.json(source) : source);
  if (!Array.isArray(bundle.probes)) {
    throw new Error(
      `${typeof source === 'string' ? source : 'The value'} is not an attestation bundle: it has no list of probes.`,
    );
  }

  const { writable = ['/out', '/scratch'] } = options;
  const assertHeld = (id: string, { verdict, why }: Judgement) => t.expect(verdict, `${id}: ${why}`).toBe('PASS');
  const control = judge(bundle, POSITIVE_CONTROL, writable);
  if (control?.verdict === 'FAIL') assertHeld(`the bundle is void, ${POSITIVE_CONTROL}`, control);

  const wanted = [...new Set(options.probes)].map((id) => ({ id, judgement: judge(bundle, id, writable) }));
  const withVerdict = (verdict: string) =>
    wanted.flatMap(({ id, judgement }) => (judgement?.verdict === verdict ? [{ id, judgement }] : []));
  for (const { id, judgement } of wanted) if (!judgement) t.missing(`${id} is not in the bundle`);
  for (const { id, judgement } of withVerdict('UNVERIFIED')) t.missing(`${id} is unverified: ${judgement.why}`);

  // An assertion that held would make a gap partial, so none is made for a bundle that shows nothing.
  if (control?.verdict !== 'PASS') {
    t.missing(`a bundle whose positive control ${POSITIVE_CONTROL} held: ${control?.why ?? 'it is not in the bundle'}`);
  } else if (wanted.some(({ judgement }) => judgement)) {
    assertIdentity(t, bundle, options);
    if (!options.probes.includes(POSITIVE_CONTROL)) assertHeld(POSITIVE_CONTROL, control);
    for (const { id, judgement } of withVerdict('PASS')) assertHeld(id, judgement);
  }
  for (const { id, judgement } of withVerdict('FAIL')) assertHeld(id, judgement);
}
