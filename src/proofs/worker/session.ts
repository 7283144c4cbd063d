import { extname } from 'node:path';
import { EmptyEvidence } from '../evidence/empty/empty-evidence.ts';
import { onlyAMessage } from '../evidence/empty/message.ts';
import type { Origin, ParsedFile } from '../evidence/places/origin.ts';
import { MetSecrets } from '../secrets/met-secrets.ts';
import { secretsInVariables } from '../secrets/rules.ts';
import type { EvidenceSession } from '../evidence/session.ts';
import { unnoticed, UnresolvedValues } from '../evidence/unresolved/unresolved-values.ts';
import type { Assertion, Need, Outcome, Receipt } from '../../model/check.ts';
import type { Place } from '../../model/diagnostic.ts';
import type { Excerpt } from '../../model/excerpt.ts';
import { THROWN } from '../../model/failure.ts';
import type { Secret } from '../../model/secret.ts';
import type { Finished, Observation, RunVariant, WorkerSetup } from '../../model/worker-protocol.ts';
import { emptyObservation } from '../../model/worker-protocol.ts';
import { BadExits } from './bad-exits.ts';
import { expectsDenial } from './child-denial.ts';
import { FailureList } from './failure-list.ts';
import { formatValue } from './format-value.ts';
import type { LoadedCheck } from './load-check-file.ts';
import { mutate } from './mutation/mutate.ts';
import { createTracer } from './mutation/tracer.ts';
import { PlaceFinder } from './places/place-finder.ts';
import type { FailedExpect } from './places/suspects.ts';
import { UsedProof } from './proof/used-proof.ts';
import { withShortPaths } from './short-paths.ts';
import { callersOf, placeOf } from './stack.ts';
import { inHome } from './standard-check.ts';
import { mentions, SubjectTally } from './subject-tally.ts';
import { Surveyor } from './survey/surveyor.ts';
import { recordThrown, Stop } from './thrown.ts';
import { WatchedPromise } from './watched-promise.ts';

const MOST_RECORDS = 100;
const MOST_MISSING = 1000;
// Wider than the host's cap, which redacts again with what other checks have found to be secret.
const LONGEST_TEXT = 8000;

const trace = (): NodeJS.CallSite[] => callersOf(trace, 20);

/** What lies behind a failed assertion. */
interface FailureCause {
  /** The exception that reports it. */
  thrown?: unknown;
  /** The items of a list that should have been empty. */
  offenders?: unknown[] | undefined;
  /** How many values of a mapping are wrong. */
  times?: number | undefined;
  /** What tells where in the evidence it failed. */
  suspect?: Origin | FailedExpect;
}

/** How a run reaches the host before it has ended. */
export interface HostLink extends Pick<EvidenceSession, 'tracked'> {
  onFirstFailure(soFar: Finished): void;
}

/** Records one run of one check. Whatever is recorded stays so, even if the check catches the exception. */
export class Session implements EvidenceSession {
  readonly view;
  readonly commit;
  readonly secretRules;
  readonly needs;
  readonly swaps;
  readonly proof;
  readonly surveyor;
  readonly tracer;
  readonly variant;
  readonly standardFolders;
  readonly tracked;
  readonly empty;
  readonly unresolved = new UnresolvedValues((what) => this.missing(what), trace);
  readonly secrets;
  readonly places;
  readonly subjects = new SubjectTally((subject, visit) => this.places?.placeSubject(subject, visit));
  readonly badExits = new BadExits();
  /** Work to do when the check ends, such as closing its browser. */
  readonly cleanups: (() => unknown)[] = [];
  /** A confirmed denial that a child of `run()` reported, until an assertion shows that the check expects it. */
  childDenial: string | undefined;
  /** All that its pages showed. */
  pageText: string | undefined;
  /** The exceptions of failed assertions, which must not be recorded a second time. */
  readonly recordedErrors = new WeakSet<object>();

  private readonly home;
  private readonly onFirstFailure;
  private readonly seen = emptyObservation();
  private readonly omitted = { assertions: 0, receipts: 0 };
  private readonly receiptSorts = new Set<string>();
  private readonly unfinished = new Set<{ what: string; done(): boolean }>();
  private readonly failures = new FailureList();
  private readonly doubts: { what: string; isMissing(): boolean }[] = [];
  private failedAssertions = 0;
  private returned = false;

  constructor(setup: WorkerSetup, check: LoadedCheck, variant: RunVariant, host: HostLink) {
    const { needs = [], allowEmpty } = check.declared.options;
    const { swaps = {}, trace: tracing, survey, locate } = variant;
    this.view = setup.view;
    this.commit = setup.commit;
    this.secretRules = setup.secretRules;
    this.standardFolders = setup.standards?.map(({ folder }) => folder);
    this.home = check.home;
    this.needs = needs;
    this.variant = variant;
    this.swaps = swaps;
    this.tracked = host.tracked;
    this.onFirstFailure = host.onFirstFailure;
    this.secrets = new MetSecrets(setup.secretRules);
    this.empty = new EmptyEvidence(allowEmpty, trace);
    this.tracer = tracing && createTracer(setup.view.root, tracing === true ? undefined : tracing);
    this.surveyor = survey && new Surveyor(setup.view, survey === 'whole');
    this.proof = new UsedProof(setup, check.file, check.imports);
    this.proof.sawCalls(check.declaredBy);
    // A check with needs is not run again to find its places, so it finds what it can as it goes.
    this.places = (locate ?? (needs.length > 0 && !survey)) ? new PlaceFinder(setup.view.root, !!locate) : undefined;
    for (const secret of secretsInVariables(setup.secretVariables)) this.secret(secret);
  }

  proofPath(file: string): string {
    return inHome(this.home, file);
  }

  intercept(path: string, parsed: unknown): unknown {
    const { mutations = [] } = this.variant;
    this.surveyor?.parsed(path, parsed);
    const changed = mutations.reduce((value, one) => (one.path === path ? mutate(value, one) : value), parsed);
    return this.tracer ? this.tracer.watch(path, changed) : changed;
  }

  /** Notes something that must be done by the time the check returns. The result withdraws the note. */
  expectDone(what: string, done: () => boolean = () => false): () => void {
    if (this.returned) this.error('It kept running after it returned. An await is missing.', this.here());
    // A note holds on to what was read, so a check that reads many files would otherwise fill the heap.
    for (const earlier of this.unfinished) {
      if (!earlier.done()) break;
      this.unfinished.delete(earlier);
    }
    const note = { what, done };
    this.unfinished.add(note);
    return () => this.unfinished.delete(note);
  }

  track<T>(what: string, work: Promise<T>): Promise<T> {
    const reads = this.places?.trace;
    const watched = WatchedPromise.of(reads ? work.then((value) => reads.watch(value)) : work);
    this.expectDone(`It did not await ${what}.`, () => watched.awaited && watched.settled);
    return watched;
  }

  parsedFrom(value: unknown, source: ParsedFile): void {
    this.places?.parsedFrom(value, source);
  }

  sawFile(file: string, content: Uint8Array): void {
    this.places?.sawFile(file, content);
  }

  receipt(receipt: Receipt): void {
    if (receipt.kind === 'run' || receipt.kind === 'page') this.empty.sawContent();
    if (receipt.kind === 'read') this.proof.sawRead(receipt.path);
    this.surveyor?.receipt(receipt);
    // Past the limit one of each sort is still kept, which shows whether a changed file can concern the check.
    const sort =
      receipt.kind === 'glob'
        ? receipt.pattern + (receipt.exclusions ?? '')
        : receipt.kind + ('path' in receipt ? extname(receipt.path) : '');
    const room = this.receiptSorts.has(sort) ? MOST_RECORDS : 2 * MOST_RECORDS;
    this.receiptSorts.add(sort);
    if (this.seen.receipts.length < room) this.seen.receipts.push(receipt);
    else this.omitted.receipts++;
  }

  assertion(assertion: Assertion, { thrown, offenders, times, suspect }: FailureCause = {}): void {
    if (thrown instanceof Object) this.recordedErrors.add(thrown);
    const { passed, label } = assertion;
    if (passed && this.subjects.isStale) return void this.record('missing');
    const subject = this.record(passed ? 'pass' : 'fail', assertion);
    const count = passed ? this.seen.assertions.length : this.failedAssertions++;
    const kept =
      count < MOST_RECORDS ? { ...(!passed && this.here()), ...assertion, ...(subject && { subject }) } : undefined;
    if (kept) this.seen.assertions.push(kept);
    else this.omitted.assertions++;
    const offences = passed ? undefined : this.failures.add(subject, label, offenders, times);
    if (offences && suspect) this.places?.blame(kept, offences, suspect);
    if (this.childDenial && expectsDenial(assertion)) this.childDenial = undefined;
    if (passed || this.failedAssertions > 1) return;
    if (this.childDenial) this.seen.childDenial = this.childDenial;
    const soFar = { ...this.seen, failures: this.failures.list() };
    const observation = withShortPaths(this.secrets.cleaned(soFar, LONGEST_TEXT), this.view);
    this.onFirstFailure({ observation, secrets: this.secrets.list() });
  }

  /** Past the limit, an assertion that holds is only counted, and need not be worded. */
  get keepsPasses(): boolean {
    return this.seen.assertions.length < MOST_RECORDS;
  }

  /** An assertion was on an unresolved value, which is already recorded as missing. */
  undecided(): void {
    this.record('missing');
  }

  secret(secret: Secret): void {
    this.secrets.add(secret);
  }

  /** Finds the secrets in a value that is about to be shown. */
  search(value: unknown): void {
    unnoticed(() => this.secrets.search(value));
  }

  missing(what: string): void {
    if (typeof what !== 'string' || !what.trim()) this.stopError('missing() takes a text that says what is missing.');
    if (this.seen.missing.length >= MOST_MISSING) this.stopError(`More than ${MOST_MISSING} items are missing.`);
    // Without its subject's name, an item that the lock knows would excuse every other subject that lacks it.
    const subject = this.record('missing');
    const item = subject === undefined || mentions(what, subject) ? what : `${subject}: ${what}`;
    if (!this.seen.missing.includes(item)) this.seen.missing.push(item);
  }

  missingAtEnd(what: string, isMissing: () => boolean): void {
    this.doubts.push({ what, isMissing });
  }

  note(label: string, value: unknown): void {
    if (typeof label !== 'string' || !label.trim()) this.stopError('note() takes a label, then a value.');
    const notes = (this.seen.notes ??= []);
    if (notes.length >= MOST_RECORDS) this.stopError(`A check may record at most ${MOST_RECORDS} notes.`);
    const text = typeof value === 'string' ? value : formatValue(value);
    // The label may say that the value is a secret.
    this.search({ [label.trim()]: value });
    notes.push({ label, value: text });
  }

  schema(file: string): void {
    this.proof.files.add(file);
  }

  present(found: number, of: number): void {
    if (!Number.isInteger(found) || !Number.isInteger(of) || found < 0 || found > of) {
      this.stopError('present() takes two whole numbers: how many were found, and of how many.');
    }
    const before = this.seen.present ?? { found: 0, of: 0 };
    this.seen.present = { found: before.found + found, of: before.of + of };
  }

  printed(text: string): void {
    // Twice the cap, so that a secret which the cut splits lies outside what is kept.
    this.seen.output = ((this.seen.output ?? '') + text).slice(-2 * LONGEST_TEXT);
  }

  error(message: string, place?: Place): void {
    const subject = this.record('error');
    if (subject !== undefined) this.failures.add(subject, THROWN);
    this.seen.error ??= { message: subject === undefined ? message : `${subject}: ${message}`, ...place };
  }

  block(resource: string): void {
    this.record('blocked');
    this.seen.blocked ??= resource;
  }

  here(): Place {
    return placeOf(this.view.root, new Error()) ?? {};
  }

  stop(): never {
    throw new Stop('The check was stopped.');
  }

  stopBlocked(resource: string): never {
    this.block(String(resource).trim() || 'an unnamed resource');
    this.stop();
  }

  stopError(message: string, place: Place = this.here()): never {
    this.error(message, place);
    this.stop();
  }

  requireNeed(need: Need, what: string): void {
    if (!this.needs.includes(need)) this.stopError(`To use ${what}, give the check the option needs: ['${need}'].`);
  }

  /** The check's function has thrown. */
  abort(thrown: unknown): void {
    recordThrown(this, thrown);
    if (this.failedAssertions > 0) this.seen.stopped = true;
  }

  /** The check's function has returned normally. */
  complete(result: unknown): void {
    this.judgeEmptyEvidence();
    for (const { what, isMissing } of this.doubts) if (isMissing()) this.missing(what);
    const { present, missing } = this.seen;
    if (present && present.found < present.of && missing.length === 0) missing.push('some of the required items');
    const explained = this.failedAssertions > 0 || this.seen.missing.length > 0;
    if (result === false && !explained) this.error('It returned false, but a return value is ignored. Use expect().');
    const left = [...this.unfinished].find((note) => !note.done());
    if (left) this.error(left.what);
    this.returned = true;
  }

  observation(excerpts: Excerpt[] = []): Observation {
    for (const { message, visit } of this.badExits.takeFaults()) this.subjects.during(visit, () => this.error(message));
    const { assertions, receipts } = this.omitted;
    // A child that was denied exits with an error too, so `expect(exitCode).not.toBe(0)` held for the wrong reason.
    if (this.childDenial) {
      this.seen.blocked ??= `${this.childDenial}, which a child reported and no assertion expects by name`;
    }
    const subjects = this.subjects.summary();
    const failures = this.failures.list();
    const seen = {
      ...this.seen,
      ...(this.proof.files.size > 0 && { proofData: [...this.proof.files] }),
      ...(subjects && { subjects }),
      ...(failures.length > 0 && { failures }),
      ...(excerpts.length > 0 && { excerpts }),
      ...(assertions + receipts > 0 && { omitted: this.omitted }),
    };
    return withShortPaths(this.secrets.cleaned(seen, LONGEST_TEXT), this.view);
  }

  /** Gives the name of the subject that it counts for. */
  private record(outcome: Outcome, assertion?: Assertion): string | undefined {
    this.badExits.hear(this.subjects.current, outcome, assertion);
    return this.subjects.record(outcome);
  }

  /** Assertions that held over nothing do not make the check partial. */
  private judgeEmptyEvidence(): void {
    const file = this.empty.misread();
    if (file !== undefined) this.error(onlyAMessage(file), { file, line: 1 });
    const lacking = this.empty.missing();
    const hasSaidSo = this.seen.missing.length > 0 && this.seen.assertions.length === 0;
    if (lacking.length === 0 || hasSaidSo || this.failedAssertions > 0) return;
    this.seen.assertions = [];
    this.omitted.assertions = 0;
    for (const what of lacking) this.missing(what);
  }
}
