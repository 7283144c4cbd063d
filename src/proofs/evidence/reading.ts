import type { Files } from './file-access.ts';
import { LIMITS } from './limits.ts';
import type { AnyOptions } from './reader-options.ts';
import { fitsSchema } from './schema/validate.ts';
import { type DataSource, secretSearch } from './secrets.ts';
import type { EvidenceSession } from './session.ts';

/** How much of a file that does not parse is searched for secrets. */
const SEARCHED_BYTES = 2 ** 25;

export type Reading = ReturnType<typeof readingOf>;
export type Reader = (reading: Reading, name: string) => Promise<unknown>;

/** One call of a reader, with the steps that all readers share. A schema comes from `project`, wherever `files` are. */
export function readingOf(session: EvidenceSession, project: Files, files: Files, options: AnyOptions) {
  const named = options.schema;
  const schema = typeof named === 'string' ? (session.proofPath?.(named) ?? named) : named;
  if (typeof schema === 'string') session.schema?.(project.store.label(schema));
  const secrets = secretSearch(session, options.redact);

  /** Stops the check unless every value fits the schema. */
  async function validate(values: unknown[], labelAt: (index: number) => string): Promise<void> {
    if (schema === undefined) return;
    let fits = true;
    for (const [index, value] of values.entries()) {
      fits = (await fitsSchema(session, project, { schema, label: labelAt(index), value })) && fits;
    }
    if (!fits) session.stop();
  }

  return {
    session,
    files,
    options,
    validate,

    /** Runs a parser on the text of a file. If it refuses the text, the check stops. */
    parseText<T>(file: string, text: string, parse: (text: string) => T): T {
      try {
        return parse(text);
      } catch (error) {
        // The check's source may quote a secret, and is shown even though the file is broken.
        files.parsing(file, () => secrets.asWritten(text));
        return files.refuse(file, error);
      }
    },

    /** The same for the formats that decode their own bytes. */
    async parseBytes<T>(file: string, parse: (bytes: Uint8Array) => Promise<T>): Promise<T> {
      const { content } = await files.bytes(file, LIMITS.xmlBytes);
      return parse(content).catch((error: unknown) => {
        files.parsing(file, () => secrets.asWritten(content.toString('utf8', 0, SEARCHED_BYTES)));
        return files.refuse(file, error);
      });
    },

    /** Searches parsed data for secrets. With its `source`, it does so only once. */
    keepSecretsIn: (file: string, data: unknown, source?: DataSource) =>
      files.parsing(file, () => secrets.inData(data, source)),

    keepSecretsInText: (file: string, text: string) =>
      secrets.inText(text).catch((error: unknown) => files.refuse(file, error)),

    /** See `unresolved/unresolved.ts`. */
    handOver: <Data>(label: string, data: Data) =>
      session.unresolved.handOver(data, { file: label, keep: options.unresolved === 'keep' }),

    /** The last step: lets an audit change the value, and holds the result to the schema. */
    async deliver(label: string, parsed: unknown): Promise<unknown> {
      const value = session.intercept(label, parsed);
      await validate([value], () => label);
      return value;
    },
  };
}
