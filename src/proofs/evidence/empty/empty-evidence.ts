import { EMPTY_HINT } from '../../../model/emptiness.ts';
import type { EvidenceSession } from '../session.ts';
import type { CallTrace } from '../unresolved/unresolved-values.ts';

/*
 * Evidence with nothing in it earns no pass. A reader takes the option `allowEmpty`, and when it finds nothing:
 *
 *   if (rows.length === 0) refuseEmpty(session, `rows in ${label}`, options);
 *
 * A glob with no match and a blank text are judged when the check ends, since it may yet assert that they are empty,
 * or read something else that is not.
 */

export interface EmptyOptions {
  /** Lets the check pass though the reader finds nothing. */
  allowEmpty?: boolean;
}

/** Stops the check with `what` as missing, unless the reader or the check has `allowEmpty`. */
export function refuseEmpty(session: EvidenceSession, what: string, options?: EmptyOptions): void {
  if (session.empty.isAllowed(options)) return;
  session.missing(`${what} ${EMPTY_HINT}`);
  session.stop();
}

interface EmptyRead {
  what: string;
  value: string | unknown[];
  /** Where the check last asked a list for its length. */
  counted?: CallTrace;
}

/** What one run of one check read that was empty, and whether it read anything else. */
export class EmptyEvidence {
  private readonly allowedByCheck: boolean;
  private readonly trace: () => CallTrace;
  private reads: EmptyRead[] = [];
  /** Files that hold only a text where data was expected, by that text. */
  private readonly messages = new Map<string, string>();
  private hasContent = false;
  private hasMatches = false;

  constructor(allowedByCheck = false, trace: () => CallTrace = () => []) {
    this.allowedByCheck = allowedByCheck;
    this.trace = trace;
  }

  isAllowed(options?: EmptyOptions): boolean {
    return options?.allowEmpty ?? this.allowedByCheck;
  }

  /** The check read something that is not empty, or ran something. */
  sawContent(): void {
    this.hasContent = true;
  }

  /** `what` is missing, unless the check reads something else that is not empty. */
  sawNothing(what: string, options?: EmptyOptions, text = ''): void {
    if (!this.hasContent && !this.isAllowed(options)) this.reads.push({ what, value: text });
  }

  /** Gives the list that the check must get. */
  sawMatches<File>(files: File[], patterns: string, options?: EmptyOptions): File[] {
    this.hasMatches ||= files.length > 0;
    if (this.hasContent || this.hasMatches || this.isAllowed(options)) return files;
    // A method such as `filter` asks for the length once, which is not the check counting the files.
    let isInMethod = false;
    const value = new Proxy(files, {
      get: (list, key) => {
        if (key === 'length' && !isInMethod) read.counted = this.trace();
        if (key !== 'constructor' && key in list) isInMethod = key !== 'length';
        return Reflect.get(list, key);
      },
    });
    const read: EmptyRead = { what: `files that match ${patterns}`, value };
    this.reads.push(read);
    return value;
  }

  /** Any field of a text is `undefined`, and nothing shows that one was asked for. So the text must be asserted on. */
  sawMessage(text: string, file: string): void {
    this.messages.set(text, file);
  }

  /** Whether an assertion could still make a difference here. */
  get isOpen(): boolean {
    return this.messages.size > 0 || (!this.hasContent && this.reads.length > 0);
  }

  /** The check has dealt with this very value: it asserted that it is empty, or allowed it to be. */
  settle(value: unknown): void {
    const isBlank = typeof value === 'string' && !/\S/.test(value);
    this.reads = this.reads.filter((read) => (typeof read.value === 'string' ? !isBlank : read.value !== value));
  }

  /** The same, for the lists whose length was asked for at a place that passes the test. */
  settleCounted(isHere: (trace: CallTrace) => boolean): void {
    this.reads = this.reads.filter(({ counted }) => !counted || !isHere(counted));
  }

  settleMessage(value: unknown): void {
    if (typeof value === 'string') this.messages.delete(value);
  }

  /** What is missing, if the check ends now. A list of names makes up for an empty list, but not for blank files. */
  missing(): string[] {
    if (this.hasContent) return [];
    const open = this.reads.filter(({ value }) => typeof value === 'string' || !this.hasMatches);
    return open.map(({ what }) => `${what} ${EMPTY_HINT}`);
  }

  /** A file that holds only a message, and that the check has treated as data. */
  misread(): string | undefined {
    return this.messages.values().next().value;
  }
}
