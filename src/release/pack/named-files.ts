import path from 'node:path';
import type { CheckResult } from '../../model/check.ts';
import { groupPairs } from '../../model/group-by.ts';
import { type Members, PACKED } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import { sha256 } from '../../platform/project-files.ts';
import { portableHash } from '../../proofs/sign-offs/bound-files.ts';

/** A file of the project that a report names, with the hash that it had, where the report has that. */
interface NamedFile {
  file: string;
  sha256?: string;
}

/** A member of an archive is packed as its archive. */
const onDisk = (file: string) => path.posix.normalize(file.split('!/')[0] ?? file).normalize('NFC');

const checksIn = ({ requirements }: Report): CheckResult[] => requirements.flatMap(({ checks }) => checks);

/** The files that a check read or found. */
export function evidenceOf({ source, file, receipts, signOff }: CheckResult): NamedFile[] {
  const used = receipts.flatMap((receipt): NamedFile[] => {
    if (receipt.kind === 'exists') return receipt.exists ? [{ file: onDisk(receipt.path) }] : [];
    if (receipt.kind !== 'read') return [];
    return [{ file: onDisk(receipt.path), ...(!receipt.path.includes('!/') && { sha256: receipt.sha256 }) }];
  });
  const attached = (signOff?.given ?? []).flatMap(({ state, attachments }) =>
    attachments.map(({ path: attachment, sha256: digest }) => ({
      file: attachment,
      ...(state === 'current' && { sha256: digest }),
    })),
  );
  return [...used, ...attached, ...(source === 'junit' || source === 'report' ? [{ file }] : [])];
}

export const controlsOf = ({ controls = [] }: CheckResult): NamedFile[] =>
  controls.flatMap(({ swaps }) => Object.values(swaps).map((file) => ({ file: onDisk(file) })));

export const proofsIn = (report: Report): NamedFile[] => [
  ...report.checkFiles,
  ...(report.proofFiles ?? []),
  ...checksIn(report).flatMap(controlsOf),
];

export const evidenceIn = (report: Report): NamedFile[] => [
  ...checksIn(report).flatMap(evidenceOf),
  ...report.checkFiles.flatMap(({ imports = [] }) => imports.map((file) => ({ file }))),
];

export const packedPath = (file: string): string => PACKED.project + file.normalize('NFC');

/** Unlike evidence, sources are hashed with plain line ends and no byte-order mark. */
const sourceHashesOf = (bytes: Buffer) => [
  portableHash(bytes),
  sha256(bytes.toString().replace(/^\ufeff|\r(?=\n)/g, '')),
];

/** The packed files that are not the ones that the report speaks of. */
export function unlikeReported(report: Report, members: Members): string[] {
  const named = [...proofsIn(report), ...evidenceIn(report)];
  const stated = groupPairs(named.flatMap(({ file, sha256: digest }) => (digest ? [[packedPath(file), digest]] : [])));
  return [...stated].flatMap(([name, digests]) => {
    const bytes = members.get(name);
    const differs = (digest: string) => bytes && digest !== sha256(bytes) && !sourceHashesOf(bytes).includes(digest);
    return [...new Set(digests)].some(differs) ? name : [];
  });
}
