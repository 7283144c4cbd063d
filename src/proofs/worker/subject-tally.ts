import { AsyncLocalStorage } from 'node:async_hooks';
import { type EvidencePlace, type Outcome, OUTCOMES, type ShortSubject, type Subjects } from '../../model/check.ts';

/** One item of one call of `each`. */
export interface Visit {
  noun: string;
  name: string;
  item: unknown;
  /** What was given to `each`, and where the item is in it. */
  list: object;
  index: number;
  /** The visit that this call of `each` was made in. */
  outer: Visit | undefined;
  /** Whether anything was recorded for it, or for a visit inside it. */
  examined: boolean;
  isStale: boolean;
  /** It went on after an `expect` found a part absent, so a `TypeError` is that same failure again. */
  lacksPart?: true;
}

export interface Subject {
  noun: string;
  name: string;
  outcome: Outcome;
  at?: EvidencePlace;
}

const WORD_CHARACTER = /[\p{L}\p{N}_-]/u;

/** Whether a text has a name in it, and not just as a part of a longer word. */
export function mentions(text: string, name: string): boolean {
  const start = text.indexOf(name);
  return start >= 0 && !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(start + name.length));
}

/** As for a whole check: a failure outranks an error, and a pass beside something missing is partial. */
function combined(a: Outcome, b: Outcome): Outcome {
  if (a === 'fail' || b === 'fail') return 'fail';
  const worse = OUTCOMES.indexOf(a) > OUTCOMES.indexOf(b) ? a : b;
  return worse === 'missing' && a !== b ? 'partial' : worse;
}

/** Knows which subject is being examined, and how each has fared. */
export class SubjectTally {
  // Two calls of `each` may be awaited together, so a plain variable would blame the wrong subject.
  private readonly visits = new AsyncLocalStorage<Visit | undefined>();
  private readonly subjects = new Map<string, Subject>();
  private readonly nouns = new Set<string>();
  private readonly onShort: (subject: Subject, visit: Visit) => void;
  private isCheckStale = false;

  /** `onShort` hears of a subject once, when it first falls short. */
  constructor(onShort: SubjectTally['onShort']) {
    this.onShort = onShort;
  }

  get current(): Visit | undefined {
    return this.visits.getStore();
  }

  /** Whether the current subject, or the whole check, has met stale evidence. What holds after that proves nothing. */
  get isStale(): boolean {
    return this.current?.isStale || this.isCheckStale;
  }

  markStale(): void {
    if (this.current) this.current.isStale = true;
    else this.isCheckStale = true;
  }

  /** Notes a call of `each`, so that one with no items still shows as "0 containers". */
  open(noun: string): void {
    this.nouns.add(noun);
  }

  during<T>(visit: Visit | undefined, work: () => T): T {
    return this.visits.run(visit, work);
  }

  /** Counts an outcome for the current subject, if there is one, and gives its name. */
  record(outcome: Outcome): string | undefined {
    const visit = this.current;
    if (!visit) return undefined;
    for (let one: Visit | undefined = visit; one; one = one.outer) one.examined = true;
    const { noun, name } = visit;
    const key = `${noun}\0${name}`;
    const known = this.subjects.get(key);
    const subject = known ?? { noun, name, outcome };
    if (outcome !== 'pass' && (!known || known.outcome === 'pass')) this.onShort(subject, visit);
    if (known) known.outcome = combined(known.outcome, outcome);
    else this.subjects.set(key, subject);
    return name;
  }

  names(): string[] {
    return [...this.subjects.values()].map(({ name }) => name);
  }

  summary(): Subjects | undefined {
    const all = [...this.subjects.values()];
    const [noun, another] = all.length > 0 ? new Set(all.map((subject) => subject.noun)) : this.nouns;
    if (noun === undefined) return undefined;
    const short = all.flatMap(({ name, outcome, at }): ShortSubject[] =>
      outcome === 'pass' ? [] : [{ name, outcome, ...at }],
    );
    return {
      noun: another === undefined ? noun : 'subject',
      held: all.length - short.length,
      total: all.length,
      short,
    };
  }

  /** Following the subject slows every promise, which the worker's next check should not pay for. */
  close(): void {
    this.visits.disable();
  }
}
