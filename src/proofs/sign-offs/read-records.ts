import { diagnosticsOf } from '../../model/diagnostic.ts';
import { type FiledRecord, type Findings, type SignedRecord, signedMessage } from '../../model/sign-off-record.ts';
import { findFiles, readProjectText, sha256 } from '../../platform/project-files.ts';
import { changeFinder, RECORD_FILES } from './bound-files.ts';
import { LARGEST_RECORD, type Malformed, parseRecord } from '../../inputs/sign-offs/record-file.ts';
import { verifySignature } from './ssh-keygen.ts';

const AT_ONCE = 8;

export interface Records {
  filed: FiledRecord[];
  malformed: (Malformed & { file: string })[];
}

export type Examine = (record: SignedRecord, file: string) => Findings | Promise<Findings>;

/** `keys` is the text of `signers`, where that is in force. Without `root`, bound files are not looked at. */
export function examiner(keys: string | undefined, root?: string): Examine {
  const changesOf = root === undefined ? undefined : changeFinder(root);
  return async (record) => {
    const changed = changesOf && 'verdict' in record && record.verdict === 'approve' ? changesOf(record) : [];
    const { by, signature } = record;
    if (keys === undefined) return { signature: 'not-asked', changed };
    if (signature === undefined) return { signature: 'absent', changed };
    return { ...(await verifySignature(keys, { by, signature, message: signedMessage(record) })), changed };
  };
}

function readRecord(root: string, file: string) {
  try {
    const source = readProjectText(root, file, LARGEST_RECORD).replaceAll('\r\n', '\n');
    const parsed = parseRecord(source);
    return 'fault' in parsed ? parsed : { ...parsed, sha256: sha256(source), size: Buffer.byteLength(source) };
  } catch (error) {
    return { fault: diagnosticsOf(error)[0]?.message.replace(file, 'it').replace(/\.$/, '') ?? '' };
  }
}

export async function readRecords(root: string, examine: Examine): Promise<Records> {
  const read = findFiles(root, [RECORD_FILES]).map((file) => ({ file, ...readRecord(root, file) }));
  const sound = read.filter((one) => 'record' in one);
  const filed: FiledRecord[] = [];
  for (let next = 0; next < sound.length; next += AT_ONCE) {
    const batch = sound.slice(next, next + AT_ONCE);
    filed.push(
      ...(await Promise.all(batch.map(async (one) => ({ ...one, ...(await examine(one.record, one.file)) })))),
    );
  }
  return { filed, malformed: read.filter((one) => 'fault' in one) };
}
