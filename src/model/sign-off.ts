import type { DiffPart } from './report.ts';

export const SIGN_OFF_FOLDER = 'signoffs';
export const SIGN_OFF_FILES = `${SIGN_OFF_FOLDER}/**/*.{yaml,yml}`;

/** How long before it lapses a sign-off or a waiver is pointed out. */
export const NOTICE_DAYS = 30;

interface HashedFile {
  path: string;
  /** Text is hashed with LF line ends, so that every checkout agrees. */
  sha256: string;
}

/** One person's sign-off, as it bears on one requirement under one rule. */
export interface JudgedSignOff {
  file: string;
  by: string;
  verdict: 'approve' | 'reject';
  /** The moment that its author states, in UTC. */
  date: string;
  note: string;
  /** The last day of an approval: the earlier of its own `expires` and the rule's `validDays`. */
  until?: string;
  attachments: HashedFile[];
  /** What was reviewed: each glob, and how many files it matched then. */
  about: { glob: string; files: number }[];
  /** Its signature verifies against `signers`. */
  signed: boolean;
  /** The fingerprint of the key that signed it. */
  key?: string;
  /** Only a `current` approval counts towards the quorum, and only `rejected` fails the check. */
  state:
    | 'current'
    | 'rejected'
    | 'expired'
    | 'future'
    | 'other-text'
    | 'files-changed'
    | 'unauthorised'
    | 'other-project'
    | 'same-key'
    | 'unsigned'
    | 'unverified'
    | 'bad-signature';
  /** For `other-text`, where git has the text that was signed: from that to the present one. */
  diff?: DiffPart[];
  /** For `files-changed`: the first paths that differ, came or went. */
  changed?: string[];
}

/** What a rule of `signOffs` asks of one requirement, and what it has. */
export interface SignOffDetail {
  by: string[];
  quorum: number;
  validDays?: number;
  /** The sign-off that stands for each person, and each one whose signature is bad. */
  given: JudgedSignOff[];
  /** Who can act, and with what command. Set when it has not passed, or lapses soon. */
  next?: { who: string[]; command: string };
  /** For a pass: the last day on which it still has its quorum. */
  until?: string;
}

export const addDays = (day: string, days: number): string =>
  new Date(Math.min(Date.parse(day.slice(0, 10)) + days * 86_400_000, Date.parse('9999-12-31')))
    .toISOString()
    .slice(0, 10);

/** `today` may be a whole timestamp. */
export const lapsesSoon = (lastDay: string | undefined, today: string): boolean =>
  lastDay !== undefined && lastDay >= today.slice(0, 10) && lastDay <= addDays(today, NOTICE_DAYS);

/** Why a sign-off counts or does not, as words that follow its author and date. */
export function describeState({ state, until, changed = [] }: JudgedSignOff): string {
  return {
    current: until ? `current until ${until}` : 'current',
    rejected: 'it counts until the same person approves',
    expired: `it expired on ${until}`,
    future: 'it is dated in the future',
    'other-text': 'the text or the ID has changed since',
    'files-changed': `${changed.join(', ')} changed since`,
    unauthorised: 'this person is not an approver for this requirement',
    'other-project': 'it is for another project',
    'same-key': 'its key has already signed for another person',
    unsigned: 'it is not signed, which this project requires',
    unverified: 'its signature cannot be verified without ssh-keygen',
    'bad-signature': 'its signature does not verify',
  }[state];
}

export const describeSignOff = (one: JudgedSignOff): string =>
  `${one.verdict === 'approve' ? 'Approved' : 'Rejected'} by ${one.by} on ${one.date.slice(0, 10)} ` +
  `(${one.signed ? 'signed' : 'unsigned'}; ${describeState(one)}): ${one.note}`;
