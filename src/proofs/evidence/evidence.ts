import { filesOf, type Files } from './file-access.ts';
import type { JunitReport } from './formats/junit/report.ts';
import { lazily, parsers, type Format } from './formats/parsers.ts';
import { isRecord } from './formats/plain-data.ts';
import { type ToolParser, toolParsers } from './formats/tool-output.ts';
import { LIMITS } from './limits.ts';
import type { Evidence, ReadOptions } from './readers.ts';
import { fitsSchema } from './schema/validate.ts';
import { secretsAsWritten, secretsInData, secretsInText } from './secrets.ts';
import type { EvidenceSession } from './session.ts';
import { projectStore } from './stores/project-store.ts';
import { swappedStore } from './stores/swapped-store.ts';
import type { TestCase } from './test-case.ts';

export type { Evidence } from './readers.ts';

const junitFormat = lazily(() =>
  Promise.all([import('./formats/junit/report.ts'), import('./formats/junit/failsafe.ts')]),
);
const zipFormat = lazily(() => import('./stores/zip-store.ts'));

/** How much of a file that does not parse is searched for secrets. */
const SEARCHED_BYTES = 2 ** 25;

export function createEvidence(session: EvidenceSession): Evidence {
  const disk = projectStore(session);
  const project = filesOf(session, swappedStore(session, disk, disk));

  /** A mistyped option would validate or redact nothing, in silence. */
  function settle(options: ReadOptions = {}, known = ['schema', 'redact']) {
    if (!isRecord(options as unknown)) session.stopError(`A reader's options are an object: { ${known.join(', ')} }.`);
    const unknown = Object.keys(options).find((name) => !known.includes(name));
    if (unknown) session.stopError(`"${unknown}" is not an option of this reader, which takes ${known.join(' and ')}.`);
    const { schema, redact = [] } = options;
    if ('schema' in options && !(schema && (typeof schema === 'string' || isRecord(schema)))) {
      session.stopError('The option "schema" must be a path or an object.');
    }
    if (typeof schema === 'string') session.schema?.(disk.label(schema));
    if (!Array.isArray(redact) || !redact.every((key) => key && typeof key === 'string')) {
      session.stopError('The option "redact" must be a list of key names.');
    }
    return { schema, keys: [...session.redactKeys, ...redact] };
  }

  const keepSecret = (secrets: string[]) => secrets.forEach((secret) => session.secret(secret));

  async function validate(schema: ReadOptions['schema'], values: [label: string, value: unknown][]): Promise<void> {
    if (schema === undefined) return;
    let fits = true;
    for (const [label, value] of values) fits = (await fitsSchema(session, project, { schema, label, value })) && fits;
    if (!fits) session.stop();
  }

  function readersOver(files: Files): Evidence {
    const { store } = files;

    async function keepSecretsOf(file: string, text: string, keys: string[]): Promise<void> {
      keepSecret(await secretsInText(text, keys).catch((error: unknown) => files.refuse(file, error)));
    }

    async function text(name: string, options?: ReadOptions): Promise<string> {
      const { schema, keys } = settle(options);
      const file = await files.one(name);
      const { text } = await files.text(file);
      await keepSecretsOf(file, text, keys);
      await validate(schema, [[store.label(file), text]]);
      return text;
    }

    async function parsed(file: string, parse: (text: string) => unknown, keys: string[]): Promise<unknown> {
      const { text } = await files.text(file);
      const value = files.parsing(file, () => {
        try {
          return parse(text);
        } catch (error) {
          // The check's source may quote a secret, and is shown even though the file is broken.
          keepSecret(secretsAsWritten(text, keys));
          throw error;
        }
      });
      keepSecret(files.parsing(file, () => secretsInData(value, keys)));
      return session.intercept(store.label(file), value);
    }

    const data = (format: Format) => async (name: string, options?: ReadOptions) => {
      const { schema, keys } = settle(options);
      const file = await files.one(name);
      const value = await parsed(file, await parsers[format](), keys);
      const label = store.label(file);
      const documents = format === 'yamlDocuments' && Array.isArray(value) ? value : undefined;
      await validate(schema, documents?.map((one, at) => [`${label}, document ${at + 1}`, one]) ?? [[label, value]]);
      return value;
    };

    async function sha256(name: string): Promise<string> {
      const file = await files.one(name);
      const digest = await store.digest(file);
      session.receipt({ kind: 'read', path: store.label(file), ...digest });
      return digest.sha256;
    }

    async function bytes(name: string): Promise<Uint8Array> {
      const file = await files.one(name);
      const { content } = await files.bytes(file, LIMITS.fileBytes);
      const mayHoldSecrets =
        session.redactKeys.length > 0 && content.length <= LIMITS.textBytes && !content.includes(0);
      if (mayHoldSecrets) await keepSecretsOf(file, new TextDecoder().decode(content), session.redactKeys);
      return content;
    }

    async function zip(name: string): Promise<Evidence> {
      const file = await files.one(name);
      const { content } = await files.bytes(file, LIMITS.fileBytes);
      const archive = await (await zipFormat()).zipStore(session, store.label(file), content, store.depth + 1);
      return readersOver(filesOf(session, swappedStore(session, archive, disk)));
    }

    /** For the formats that decode their own bytes. */
    async function fromBytes<T>(file: string, keys: string[], parse: (bytes: Uint8Array) => Promise<T>): Promise<T> {
      const { content } = await files.bytes(file, LIMITS.xmlBytes);
      return parse(content).catch((error: unknown) => {
        const start = keys.length > 0 ? content.toString('utf8', 0, SEARCHED_BYTES) : '';
        keepSecret(files.parsing(file, () => secretsAsWritten(start, keys)));
        return files.refuse(file, error);
      });
    }

    const shaped = (parse: ToolParser) => async (name: string, options?: ReadOptions) => {
      const { schema, keys } = settle(options);
      const file = await files.one(name);
      const learn = (data: () => unknown) => keys.length > 0 && keepSecret(secretsInData(data(), keys));
      const read = await fromBytes(file, keys, (bytes) => parse(bytes, learn, session.view.root));
      const value = session.intercept(store.label(file), read);
      await validate(schema, [[store.label(file), value]]);
      return value;
    };

    async function junit(patterns: string | string[], options?: ReadOptions) {
      const { keys } = settle(options, ['redact']);
      const [{ parseJunit }, { settleSummaries }] = await junitFormat();
      const reports: JunitReport[] = [];
      for (const file of await files.each(patterns)) {
        const report = await fromBytes(file, keys, async (bytes) => parseJunit(bytes, store.label(file)));
        keepSecret(files.parsing(file, () => secretsInData(report.cases, keys)));
        reports.push(report);
      }
      settleSummaries(reports);
      const all = reports.flatMap(({ file, cases: read, summary }) => {
        if (summary && read.length === 0 && reports.some((other) => !other.summary)) return [];
        const { cases = [] } = session.intercept(file, { cases: read }) as { cases?: TestCase[] };
        if (cases.length === 0) session.missing(`test cases in ${file}`);
        return cases;
      });
      const shortfalls = reports.flatMap(({ shortfall }) => shortfall ?? []);
      for (const shortfall of shortfalls) session.missing(shortfall);
      // Part of a run can show a failure, but no pass.
      const isEnough = shortfalls.length > 0 ? all.some(({ outcome }) => outcome === 'failed') : all.length > 0;
      return isEnough ? { cases: all } : session.stop();
    }

    const readers = {
      text,
      json: data('json'),
      yaml: data('yaml'),
      yamlDocuments: data('yamlDocuments'),
      toml: data('toml'),
      csv: data('csv'),
      xml: shaped(toolParsers.xml),
      sarif: shaped(toolParsers.sarif),
      coverage: shaped(toolParsers.coverage),
      sbom: shaped(toolParsers.sbom),
      bytes,
      sha256,
      exists: files.exists,
      glob: files.glob,
      zip,
      junit,
    } satisfies Record<keyof Evidence, unknown>;

    const tracked: Record<string, unknown> = {};
    for (const [reader, read] of Object.entries(readers)) {
      tracked[reader] = (name: string, options?: ReadOptions) =>
        session.track<unknown>(`evidence.${reader}(${JSON.stringify(name)})`, read(name, options));
    }
    return tracked as unknown as Evidence;
  }

  return readersOver(project);
}
