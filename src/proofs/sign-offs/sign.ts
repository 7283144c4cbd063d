import { mkdirSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, problem, Refusal, usage } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import { SIGN_OFF_FOLDER } from '../../model/sign-off.ts';
import { type SignedRecord, signedMessage } from '../../model/sign-off-record.ts';
import { sha256 } from '../../platform/project-files.ts';
import { formatRecord, LARGEST_RECORD, parseRecord } from '../../inputs/sign-offs/record-file.ts';
import { signMessage, verifySignature } from './ssh-keygen.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import type { Requirement } from '../../model/requirement.ts';
import { draftNotices, draftSignedConfig, draftSignOff, type SignFlags } from './draft-record.ts';
import { readKeys } from './keys.ts';

/** Signs with a key, and refuses one that the project's `signers` would not take for that person. */
export async function signAs({ root, config }: Snapshot, by: string, key: string, message: string): Promise<string> {
  const signature = await signMessage(message, key);
  if (config.signers === undefined) return signature;
  const verified = await verifySignature(readKeys(root, config.signers), { by, message, signature });
  if (verified.signature === 'good') return signature;
  const hint = `Use the key that it lists, or add a line to it: ${by}, a space, and the public key.`;
  throw new Refusal(problem('sign-failed', `${config.signers} does not let ${key} sign as ${by}.`, hint));
}

function fileNameOf(record: SignedRecord, source: string): string {
  const [first, ...others] = 'verdict' in record ? record.requirements.map(({ id }) => id) : ['config'];
  const words = [record.date.slice(0, 10), others.length > 0 ? `${first}+${others.length}` : first, record.by];
  const safe = words.map((word = '') => word.replace(/[^\w.+-]+/g, '_').slice(0, 60));
  return `${SIGN_OFF_FOLDER}/${safe.join('-')}-${sha256(source).slice(0, 8)}.yaml`;
}

function writeRecord(root: string, record: SignedRecord): string {
  const source = formatRecord(record);
  const read =
    Buffer.byteLength(source) > LARGEST_RECORD ? { fault: 'it is over the limit of 8 MiB' } : parseRecord(source);
  if ('fault' in read) throw usage(`The sign-off cannot be written: ${read.fault}.`, 'Select less, or narrow --about.');
  const file = fileNameOf(record, source);
  try {
    mkdirSync(path.join(root, SIGN_OFF_FOLDER), { recursive: true });
    writeFileAtomic.sync(path.join(root, file), source);
  } catch (error) {
    throw new Refusal(
      problem('unwritable', `${file} cannot be written: ${messageOf(error)}`, 'Check the folder and its permissions.'),
    );
  }
  return file;
}

/** What `upheld sign` would write, for its author to read first. */
export async function draftRecord(project: Snapshot, chosen: Requirement[], flags: SignFlags) {
  const { approvers, signers } = project.config;
  if (!approvers.includes(flags.as)) {
    throw usage(
      `"${flags.as}" is not one of the approvers.`,
      didYouMean(flags.as, approvers, 'Add the name to `approvers`.'),
    );
  }
  if (signers !== undefined && flags.key === undefined) {
    throw usage('With `signers` set, only what is signed counts.', `Give --key FILE, with your key of ${signers}.`);
  }
  if (chosen.length === 0)
    throw new Refusal(problem('no-match', 'Nothing is selected.', 'Run `upheld list` to see the IDs.'));
  const record = flags.config ? draftSignedConfig(project, flags) : draftSignOff(project, chosen, flags);
  return {
    record,
    diagnostics: 'verdict' in record ? await draftNotices(project, chosen, record) : [],
    /** Signs it, if there is a key, and writes its file. */
    async write() {
      const signature =
        flags.key === undefined ? undefined : await signAs(project, flags.as, flags.key, signedMessage(record));
      const whole = { ...record, ...(signature && { signature }) };
      return { file: writeRecord(project.root, whole), record: whole };
    },
  };
}
