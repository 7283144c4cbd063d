import { groupBy } from '../../model/group-by.ts';
import type { Proof } from '../../model/proof.ts';
import { type Identity, keysOf } from '../../model/worker-protocol.ts';

export function byIdentity<T extends Identity>(all: T[]): (check: Identity) => T | undefined {
  const index = new Map(all.flatMap((one) => keysOf(one).map((key) => [key, one] as const)));
  return (check) => keysOf(check).flatMap((key) => index.get(key) ?? [])[0];
}

/** Whether the other side lacks a proof, under its name, for any of its IDs. */
export function lackedBy(others: Proof[]): (proof: Proof) => boolean {
  const same = (proof: Proof) => keysOf(proof).map((key) => key + proof.fingerprint);
  const known = new Set(others.flatMap(same));
  return (proof) => same(proof).some((key) => !known.has(key));
}

/** The proofs that only have a new name or ID, each with its twin. The checks of one loop look alike, and are not paired. */
export function renamedProofs(gone: Proof[], fresh: Proof[], heirs: Map<string, string>): Map<Proof, Proof> {
  const keyOf = ({ fingerprint, target, requirements }: Proof) =>
    JSON.stringify([fingerprint, target, requirements.map((id) => heirs.get(id)).sort()]);
  const before = groupBy(gone, keyOf);
  const now = groupBy(fresh, keyOf);
  return new Map(
    gone.flatMap((proof) => {
      const [twin, other] = now.get(keyOf(proof)) ?? [];
      return twin && !other && before.get(keyOf(proof))?.length === 1 ? [[proof, twin] as const] : [];
    }),
  );
}
