import { type Manifest, type Members, PACKED, type PackFault, type PackSignature } from '../../model/pack.ts';
import { signedMessage } from '../../model/sign-off-record.ts';
import { parseRecord } from '../../inputs/sign-offs/record-file.ts';
import { hasKeyFor, type Signed, verifySignature } from '../../proofs/sign-offs/ssh-keygen.ts';
import { packedPath } from './named-files.ts';

const STATES = { good: 'verified', bad: 'bad', unverified: 'not tried' } as const;

/** `not tried` is a signature that the keys should decide, but on which ssh-keygen gave no verdict. */
type Judged = Omit<PackSignature, 'state'> & { state: PackSignature['state'] | 'not tried' };

async function judged(file: string, signed: Signed, keys?: string): Promise<Judged> {
  if (keys === undefined) return { file, by: signed.by, state: 'not verified' };
  const { signature, key } = await verifySignature(keys, signed);
  return { file, by: signed.by, state: STATES[signature], ...(key && { key }) };
}

/** Those that the run took as signed. The keys of a release need not hold every reviewer's. */
async function signOffSignatures(members: Members, manifest: Manifest, keys?: string): Promise<Judged[]> {
  const signatures: Judged[] = [];
  for (const [name] of Object.entries(manifest.signOffs).filter(([, found]) => found.signature === 'good')) {
    const file = packedPath(name);
    const read = parseRecord(members.get(file)?.toString() ?? '');
    if ('fault' in read) continue;
    const { by, signature = '' } = read.record;
    const found = await judged(file, { by, signature, message: signedMessage(read.record) }, keys);
    if (found.state === 'bad' && keys !== undefined) {
      const isListed = await hasKeyFor(keys, by);
      if (!isListed) found.state = isListed === undefined ? 'not tried' : 'not verified';
    }
    signatures.push(found);
  }
  return signatures;
}

/** `keys` is the text of the verifier's own signers file. With it, the pack must be signed. */
export async function packSignatures(members: Members, manifest: Manifest | undefined, keys?: string) {
  const [file, by] = [PACKED.signature, manifest?.signer];
  const [signature, message = ''] = [members.get(file)?.toString(), members.get(PACKED.sums)];
  const signatures: Judged[] = [];
  const faults: PackFault[] = [];
  if (by !== undefined && signature !== undefined) {
    signatures.push(await judged(file, { by, signature, message }, keys));
  } else {
    if (by !== undefined) faults.push({ kind: 'missing', file, message: `${file} is missing.` });
    if (manifest && signature !== undefined)
      faults.push({ kind: 'extra', file, message: `${file} is extra: the pack names no signer.` });
    if (keys !== undefined)
      faults.push({ kind: 'signature', file, message: 'The pack is not signed, but --signers requires a signature.' });
  }
  if (manifest) signatures.push(...(await signOffSignatures(members, manifest, keys)));
  for (const bad of signatures.filter(({ state }) => state === 'bad')) {
    const said = `The signature of ${bad.file === file ? 'the pack' : bad.file} does not match the key that --signers lists for ${bad.by}.`;
    faults.push({ kind: 'signature', file: bad.file, message: said });
  }
  return {
    signatures: signatures.map(({ state, ...rest }): PackSignature => ({
      ...rest,
      state: state === 'not tried' ? 'not verified' : state,
    })),
    faults,
    untried: signatures.filter(({ state }) => state === 'not tried').map((one) => one.file),
  };
}
