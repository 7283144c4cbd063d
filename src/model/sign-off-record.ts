import type { NotApplicable, Waiver } from './config.ts';

/** From a project path, or a requirement's ID, to its hash. */
export type Hashes = Record<string, string>;

interface Authorship {
  project?: string;
  by: string;
  /** As `Date.toISOString` writes it. */
  date: string;
  /** Of all the other fields. */
  signature?: string;
}

/** A person's verdict on some requirements. */
export interface SignOff extends Authorship {
  verdict: 'approve' | 'reject';
  note: string;
  expires?: string;
  target?: string;
  /** The hash binds. The text is for readers, and for a diff once it has changed. */
  requirements: { id: string; hash: string; text?: string }[];
  attachments?: Hashes;
  about?: { glob: string; files: Hashes }[];
}

/** A person's waivers and exclusions, as they read when they were signed. */
export interface SignedConfig extends Authorship {
  note?: string;
  /** `hash` is absent for a requirement that was already removed. */
  waivers: (Pick<Waiver, 'requirement' | 'reason' | 'expires' | 'targets'> & { hash?: string })[];
  notApplicable: (Pick<NotApplicable, 'match' | 'reason' | 'targets'> & { requirements: Hashes })[];
  /** Each `select`, with the requirements that it leaves out. */
  selections?: { standard: string; select: string[]; requirements: Hashes }[];
}

export type SignedRecord = SignOff | SignedConfig;

/** What had to be looked up outside a record's own file. */
export interface Findings {
  /** `not-asked` where `signers` is not set. */
  signature: 'good' | 'bad' | 'absent' | 'unverified' | 'not-asked';
  /** The fingerprint of a good signature's key. */
  key?: string;
  /** The attachments and reviewed files that differ, came or went. */
  changed: string[];
}

export interface FiledRecord<Kind extends SignedRecord = SignedRecord> extends Findings {
  file: string;
  sha256: string;
  size: number;
  record: Kind;
}

/** Looks up what a record's own file cannot tell. */
export type Examine = (record: SignedRecord, file: string) => Findings | Promise<Findings>;

export const isSignOff = (filed: FiledRecord): filed is FiledRecord<SignOff> => 'verdict' in filed.record;
export const isSignedConfig = (filed: FiledRecord): filed is FiledRecord<SignedConfig> => !isSignOff(filed);

export const sortedKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const canonicalJson = (value: unknown): string => JSON.stringify(value, sortedKeys);

/** What is signed: the data, not its layout. The first line keeps a pack's signature from serving as this one. */
export const signedMessage = ({ signature, ...record }: SignedRecord): string =>
  `upheld-sign-off 1\n${canonicalJson(record)}\n`;
