import { diagnosticsOf } from '../../model/diagnostic.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import type { FiledRecord, Findings } from '../../model/sign-off-record.ts';
import { findFiles, readProjectText, sha256 } from '../../platform/project-files.ts';
import type { MalformedRecord } from './record-file.ts';

/** The files under `signoffs/`, before any signature is verified. */
export interface SignOffFiles {
  records: Omit<FiledRecord, keyof Findings>[];
  malformed: (MalformedRecord & { file: string })[];
}

export async function readSignOffs(root: string): Promise<SignOffFiles> {
  const files = findFiles(root, [SIGN_OFF_FILES]);
  if (files.length === 0) return { records: [], malformed: [] };
  const { LARGEST_RECORD, parseRecord } = await import('./record-file.ts');

  function read(file: string) {
    try {
      const source = readProjectText(root, file, LARGEST_RECORD).replaceAll('\r\n', '\n');
      const parsed = parseRecord(source);
      return 'fault' in parsed ? parsed : { ...parsed, sha256: sha256(source), size: Buffer.byteLength(source) };
    } catch (error) {
      return { fault: diagnosticsOf(error)[0]?.message.replace(file, 'it').replace(/\.$/, '') ?? '' };
    }
  }
  const all = files.map((file) => ({ file, ...read(file) }));
  return { records: all.filter((one) => 'record' in one), malformed: all.filter((one) => 'fault' in one) };
}
