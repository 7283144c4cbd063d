import type { SignOffFiles } from '../../inputs/sign-offs/read-sign-offs.ts';
import { type Examine, type FiledRecord, signedMessage } from '../../model/sign-off-record.ts';
import { changeFinder } from './bound-files.ts';
import { verifySignature } from './ssh-keygen.ts';

const AT_ONCE = 8;

export interface Records {
  filed: FiledRecord[];
  malformed: SignOffFiles['malformed'];
}

/** `keys` is the text of `signers`, where that is in force. Without `root`, bound files are not looked at. */
export function examiner(keys: string | undefined, root?: string): Examine {
  const changesOf = root === undefined ? () => [] : changeFinder(root);
  return async (record) => {
    const changed = 'verdict' in record && record.verdict === 'approve' ? changesOf(record) : [];
    const { by, signature } = record;
    if (keys === undefined) return { signature: 'not-asked', changed };
    if (signature === undefined) return { signature: 'absent', changed };
    return { ...(await verifySignature(keys, { by, signature, message: signedMessage(record) })), changed };
  };
}

export async function examineRecords({ records, malformed }: SignOffFiles, examine: Examine): Promise<Records> {
  const filed: FiledRecord[] = [];
  for (let next = 0; next < records.length; next += AT_ONCE) {
    const batch = records.slice(next, next + AT_ONCE);
    filed.push(
      ...(await Promise.all(batch.map(async (one) => ({ ...one, ...(await examine(one.record, one.file)) })))),
    );
  }
  return { filed, malformed };
}
