import { type Manifest, type Members, PACKED, type PackFault, type PackSignature } from '../../model/pack.ts';
import { signedMessage } from '../../model/sign-off-record.ts';
import { parseRecord } from '../../inputs/sign-offs/record-file.ts';
import { hasKeyFor, verifySignature } from '../../proofs/sign-offs/ssh-keygen.ts';
import { packedPath } from './named-files.ts';

const STATES = { good: 'verified', bad: 'bad' } as Record<string, PackSignature['state']>;

/** Those that the run took as signed. The keys of a release need not hold every reviewer's. */
async function signOffSignatures(members: Members, manifest: Manifest, keys?: string): Promise<PackSignature[]> {
  const signatures: PackSignature[] = [];
  for (const [name] of Object.entries(manifest.signOffs).filter(([, found]) => found.signature === 'good')) {
    const file = packedPath(name);
    const read = parseRecord(members.get(file)?.toString() ?? '');
    if ('fault' in read) continue;
    const { by, signature = '' } = read.record;
    const canTell = keys !== undefined && (await hasKeyFor(keys, by));
    const found = canTell
      ? await verifySignature(keys, { by, signature, message: signedMessage(read.record) })
      : undefined;
    signatures.push({
      file,
      by,
      state: STATES[found?.signature ?? ''] ?? 'not verified',
      ...(found?.key && { key: found.key }),
    });
  }
  return signatures;
}

/** `keys` is the text of the verifier's own signers file. With it, the pack must be signed. */
export async function packSignatures(members: Members, manifest: Manifest | undefined, keys?: string) {
  const [file, by] = [PACKED.signature, manifest?.signer];
  const [signature, message = ''] = [members.get(file)?.toString(), members.get(PACKED.sums)];
  const signatures: PackSignature[] = [];
  const faults: PackFault[] = [];
  if (by !== undefined && signature !== undefined) {
    const found = keys === undefined ? undefined : await verifySignature(keys, { by, signature, message });
    signatures.push({
      file,
      by,
      state: STATES[found?.signature ?? ''] ?? 'not verified',
      ...(found?.key && { key: found.key }),
    });
  } else {
    if (by !== undefined) faults.push({ kind: 'missing', file, message: `${file} is missing.` });
    if (manifest && signature !== undefined)
      faults.push({ kind: 'extra', file, message: `${file} is extra: the pack names no signer.` });
    if (keys !== undefined)
      faults.push({ kind: 'signature', file, message: 'The pack is not signed, and --signers demands that.' });
  }
  if (manifest) signatures.push(...(await signOffSignatures(members, manifest, keys)));
  for (const bad of signatures.filter(({ state }) => state === 'bad')) {
    const said = `The signature of ${bad.file === file ? 'the pack' : bad.file} is not that of ${bad.by} by the keys of --signers.`;
    faults.push({ kind: 'signature', file: bad.file, message: said });
  }
  return { signatures, faults };
}
