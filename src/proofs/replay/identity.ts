import type { BoundResult } from '../../model/check.ts';
import type { Proof } from '../../model/proof.ts';
import { type Identity, keysOf } from '../../model/worker-protocol.ts';

export type Lookup<T> = (check: Identity) => T | undefined;

export function byIdentity<T extends Identity>(all: T[]): Lookup<T> {
  const index = new Map(all.flatMap((one) => keysOf(one).map((key) => [key, one] as const)));
  return (check) => keysOf(check).flatMap((key) => index.get(key) ?? [])[0];
}

/** Whether the other side lacks a proof, under its name, for any of its IDs. */
export function lackedBy(others: Proof[]): (proof: Proof) => boolean {
  const same = (proof: Proof) => keysOf(proof).map((key) => key + proof.fingerprint);
  const known = new Set(others.flatMap(same));
  return (proof) => same(proof).some((key) => !known.has(key));
}

/** A proof that only changed its name or IDs has just been run. The checks of one loop look alike, and are not paired. */
export function renamedProofs(gone: Proof[], fresh: Proof[], presentOf: Lookup<BoundResult>): Map<Proof, BoundResult> {
  const keyOf = ({ fingerprint, target }: Proof) => JSON.stringify([fingerprint, target]);
  function singles(proofs: Proof[]) {
    const single = new Map<string, Proof | undefined>();
    for (const proof of proofs) single.set(keyOf(proof), single.has(keyOf(proof)) ? undefined : proof);
    return single;
  }
  const [before, now] = [singles(gone), singles(fresh)];
  return new Map(
    gone.flatMap((proof) => {
      const twin = before.get(keyOf(proof)) && now.get(keyOf(proof));
      const result = twin && presentOf(twin);
      return result ? [[proof, { ...result, name: proof.name }] as const] : [];
    }),
  );
}
