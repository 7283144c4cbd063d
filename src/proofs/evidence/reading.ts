import type { Files } from './file-access.ts';
import type { AnyOptions, OptionName } from './reader-options.ts';
import type { ReadOptions } from './readers.ts';
import type { DataSource } from './secrets.ts';
import type { EvidenceSession } from './session.ts';

export type Reader = (reading: ReaderSteps, name: string, options?: AnyOptions) => Promise<unknown>;

/** The steps that all readers share, for a reader in a file of its own. */
export interface ReaderSteps {
  session: EvidenceSession;
  files: Files;
  /** Checks the options, and gives the schema and the keys whose values are secret. */
  settle(options: AnyOptions | undefined, known: OptionName[]): { schema: ReadOptions['schema']; keys: string[] };
  /** Runs a parser on the text of a file. If it refuses the text, the check stops. */
  parseText<T>(file: string, text: string, keys: string[], parse: (text: string) => T): T;
  /** Searches parsed data for secrets. With its `source`, it does so only once. */
  keepSecretsIn(file: string, data: unknown, keys: string[], source?: DataSource): void;
  /** Stops the check unless every value fits the schema. */
  validate(schema: ReadOptions['schema'], values: [label: string, value: unknown][]): Promise<void>;
}
