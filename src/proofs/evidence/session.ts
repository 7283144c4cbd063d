import type { Assertion, Receipt } from '../../model/check.ts';
import type { SandboxView, TrackedEntry } from '../../model/sandbox.ts';
import type { EmptyEvidence } from './empty/empty-evidence.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import type { SurveyedGlob } from '../../model/survey.ts';
import type { Origin, ParsedFile } from './places/origin.ts';
import type { UnresolvedValues } from './unresolved/unresolved-values.ts';

/** What the readers need from one run of one check. Each method that stops the check records why, then throws. */
export interface EvidenceSession {
  view: SandboxView;
  secretRules: SecretRules;
  /** For a control or a trial: project paths, and the files to read in their place. With null, the path is absent. */
  swaps: Record<string, string | null>;
  /** Present while the run is surveyed, to compare it with another. */
  surveyor?: { glob(glob: SurveyedGlob): void; validated(schemas: unknown[]): void } | undefined;
  /** The project path of a schema. A standard's check names one from its own folder. */
  proofPath?: ((file: string) => string) | undefined;
  /** Their controls are bad on purpose, so a search finds a file there only if its pattern starts there. */
  standardFolders?: string[] | undefined;
  /** See `unresolved/unresolved.ts`. */
  unresolved: UnresolvedValues;
  /** See `empty/empty-evidence.ts`. */
  empty: EmptyEvidence;
  /** Every structured value passes through here once parsed, before validation, so that an audit can change it. */
  intercept(path: string, value: unknown): unknown;
  /** Says which file a value was parsed from, so that a failure can point at its line. See `places/origin.ts`. */
  parsedFrom?(value: unknown, source: ParsedFile): void;
  /** Lets the terminal show the lines around a failure. */
  sawFile?(file: string, content: Uint8Array): void;
  /** Wraps the promise of a read, so that one left unawaited is noticed. */
  track<T>(what: string, work: Promise<T>): Promise<T>;
  receipt(receipt: Receipt): void;
  /** Records an assertion and goes on, even if it failed. Pass text uncut: the session redacts it, then caps it. */
  assertion(assertion: Assertion, cause?: { suspect?: Origin }): void;
  /** Registers a value that must appear in no output. Readers find them with `secretSearch`. */
  secret(secret: Secret): void;
  /** Names a schema's file, which is part of the proof. */
  schema?(file: string): void;
  missing(what: string): void;
  /** Records it as missing if the test holds when the check returns. */
  missingAtEnd(what: string, isMissing: () => boolean): void;
  /** Asks the host. Undefined outside a repository. */
  tracked(): Promise<TrackedEntry[] | undefined>;
  /** Stops the check, whose failed assertion or missing item is already recorded. */
  stop(): never;
  stopBlocked(resource: string): never;
  stopError(message: string, place?: { file?: string; line?: number }): never;
}
