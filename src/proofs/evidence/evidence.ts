import type { EmptyOptions } from './empty/empty-evidence.ts';
import { filesOf, type Files } from './file-access.ts';
import type { JunitReport } from './formats/junit/report.ts';
import { lazily, linesIn, parsers } from './formats/parsers.ts';
import { watchUndecided } from './formats/sarif/undecided.ts';
import { type ToolParser, toolParsers } from './formats/tool-output.ts';
import { LIMITS } from './limits.ts';
import { type AnyOptions, checkOptions, type OptionName } from './reader-options.ts';
import type { Evidence, ReadOptions, Scan } from './readers.ts';
import type { Reader, ReaderSteps } from './reading.ts';
import { fitsSchema } from './schema/validate.ts';
import { type DataSource, secretSearch } from './secrets.ts';
import type { EvidenceSession } from './session.ts';
import { unshared } from './stores/known-files.ts';
import { projectStore } from './stores/project-store.ts';
import { receiptPath } from './stores/store.ts';
import { swappedStore } from './stores/swapped-store.ts';
import { textStore } from './stores/text-store.ts';
import type { TestCase } from './test-case.ts';
import { cameFrom } from './places/origin.ts';

export type { Evidence } from './readers.ts';

const junitFormat = lazily(() =>
  Promise.all([import('./formats/junit/report.ts'), import('./formats/junit/failsafe.ts')]),
);
const zipFormat = lazily(() => import('./stores/zip-store.ts'));

/** A reader in a module of its own, which is loaded when it is first used. */
function from<Name extends string>(load: () => Promise<Record<NoInfer<Name>, Reader>>, name: Name): Reader {
  const loaded = lazily(load);
  return async (...given) => (await loaded())[name](...given);
}

const OWN_MODULES = {
  yaml: from(() => import('./formats/yaml/reader.ts'), 'yaml'),
  yamlDocuments: from(() => import('./formats/yaml/reader.ts'), 'yamlDocuments'),
  csv: from(() => import('./formats/csv/reader.ts'), 'csv'),
  jsonLines: from(() => import('./formats/json-lines.ts'), 'jsonLines'),
  ini: from(() => import('./formats/settings/ini.ts'), 'ini'),
  dotenv: from(() => import('./formats/settings/dotenv.ts'), 'dotenv'),
  properties: from(() => import('./formats/settings/properties.ts'), 'properties'),
  hcl: from(() => import('./formats/hcl/reader.ts'), 'hcl'),
  dockerfile: from(() => import('./formats/dockerfile/dockerfile.ts'), 'dockerfile'),
  tracked: from(() => import('./tracked/reader.ts'), 'tracked'),
  kubernetes: from(() => import('./configuration/kubernetes/reader.ts'), 'kubernetes'),
  compose: from(() => import('./configuration/compose/reader.ts'), 'compose'),
  workflows: from(() => import('./configuration/workflows/reader.ts'), 'workflows'),
};

/** How much of a file that does not parse is searched for secrets. */
const SEARCHED_BYTES = 2 ** 25;

export function createEvidence(session: EvidenceSession): Evidence {
  const disk = projectStore(session);
  const project = filesOf(session, swappedStore(session, disk, disk));

  function settle(options: AnyOptions = {}, known: OptionName[] = ['schema', 'redact']) {
    checkOptions(session, options, known);
    const { schema: named, redact = [] } = options;
    const schema = typeof named === 'string' ? (session.proofPath?.(named) ?? named) : named;
    if (typeof schema === 'string') session.schema?.(disk.label(schema));
    return { schema, keys: redact };
  }

  async function validate(schema: ReadOptions['schema'], values: [label: string, value: unknown][]): Promise<void> {
    if (schema === undefined) return;
    let fits = true;
    for (const [label, value] of values) fits = (await fitsSchema(session, project, { schema, label, value })) && fits;
    if (!fits) session.stop();
  }

  function of(name: string, text: string): Evidence {
    if (typeof name !== 'string' || name === '' || typeof text !== 'string') {
      session.stopError("evidence.of() takes a name and a text, as in evidence.of('chart.yaml', stdout).");
    }
    const store = textStore(session, name, Buffer.from(text));
    return readersOver(filesOf(session, swappedStore(session, store, disk)), name);
  }

  /** With `onlyFile`, a reader may be called without a path. */
  function readersOver(files: Files, onlyFile?: string): Evidence {
    const { store } = files;

    async function keepSecretsOf(file: string, text: string, keys: string[]): Promise<void> {
      await secretSearch(session, keys)
        .inText(text)
        .catch((error: unknown) => files.refuse(file, error));
    }

    async function text(name: string, options?: ReadOptions & EmptyOptions): Promise<string> {
      const { schema, keys } = settle(options, ['schema', 'redact', 'allowEmpty']);
      const file = await files.one(name);
      const { text } = await files.text(file);
      session.empty.sawNothing(`text in ${store.label(file)}`, options, text);
      await keepSecretsOf(file, text, keys);
      await validate(schema, [[store.label(file), text]]);
      return text;
    }

    function parseText<T>(file: string, text: string, keys: string[], parse: (text: string) => T): T {
      return files.parsing(file, () => {
        try {
          return parse(text);
        } catch (error) {
          // The check's source may quote a secret, and is shown even though the file is broken.
          secretSearch(session, keys).asWritten(text);
          throw error;
        }
      });
    }

    function keepSecretsIn(file: string, value: unknown, keys: string[], source?: DataSource): void {
      files.parsing(file, () => secretSearch(session, keys).inData(value, source));
    }

    const reading: ReaderSteps = { session, files, settle, parseText, keepSecretsIn, validate };

    const data = (format: keyof typeof linesIn) => async (name: string, options?: ReadOptions) => {
      const { schema, keys } = settle(options);
      const file = await files.one(name);
      const { text, sha256 } = await files.text(file);
      const parsed = parseText(file, text, keys, await parsers[format]());
      session.parsedFrom?.(parsed, {
        file: store.label(file),
        size: text.length,
        lines: () => linesIn[format](text),
      });
      keepSecretsIn(file, parsed, keys, { sha256, readAs: format });
      const value = session.intercept(store.label(file), parsed);
      await validate(schema, [[store.label(file), value]]);
      return value;
    };

    async function glob(patterns: string | string[], options?: EmptyOptions): Promise<string[]> {
      settle(options, ['allowEmpty']);
      const found = await files.glob(patterns);
      const wanted = [patterns].flat().filter((pattern) => !pattern.startsWith('!'));
      return session.empty.sawMatches(found, wanted.map((pattern) => store.label(pattern)).join(' or '), options);
    }

    async function sha256(name: string): Promise<string> {
      const file = await files.one(name);
      const digest = await store.digest(file);
      session.receipt({ kind: 'read', path: receiptPath(store, file), ...digest });
      session.empty.sawContent();
      return digest.sha256;
    }

    async function bytes(name: string): Promise<Uint8Array> {
      const file = await files.one(name);
      const { content } = await files.bytes(file, LIMITS.fileBytes);
      const mayHoldSecrets = content.length <= LIMITS.textBytes && !content.includes(0);
      if (mayHoldSecrets) await keepSecretsOf(file, new TextDecoder().decode(content), []);
      return unshared(content);
    }

    async function zip(name: string): Promise<Evidence> {
      const file = await files.one(name);
      const { content } = await files.asSupport.bytes(file, LIMITS.fileBytes);
      const archive = await (await zipFormat()).zipStore(session, store.label(file), content, store.depth + 1);
      return readersOver(filesOf(session, swappedStore(session, archive, disk)));
    }

    /** For the formats that decode their own bytes. */
    async function fromBytes<T>(file: string, keys: string[], parse: (bytes: Uint8Array) => Promise<T>): Promise<T> {
      const { content } = await files.bytes(file, LIMITS.xmlBytes);
      return parse(content).catch((error: unknown) => {
        const start = content.toString('utf8', 0, SEARCHED_BYTES);
        files.parsing(file, () => secretSearch(session, keys).asWritten(start));
        return files.refuse(file, error);
      });
    }

    const shaped =
      (parse: ToolParser, watch?: (value: unknown, label: string) => void) =>
      async (name: string, options?: ReadOptions) => {
        const { schema, keys } = settle(options);
        const file = await files.one(name);
        const learn = (data: () => unknown) => secretSearch(session, keys).inData(data());
        const read = await fromBytes(file, keys, (bytes) =>
          parse(bytes, learn, session.view.root, (data, lines) =>
            session.parsedFrom?.(data, { file: store.label(file), size: bytes.length, lines }),
          ),
        );
        const value = session.intercept(store.label(file), read);
        await validate(schema, [[store.label(file), value]]);
        watch?.(value, store.label(file));
        return value;
      };

    async function junit(patterns: string | string[], options?: ReadOptions & EmptyOptions) {
      const { keys } = settle(options, ['redact', 'allowEmpty']);
      const mayBeEmpty = session.empty.isAllowed(options);
      const [{ parseJunit }, { settleSummaries }] = await junitFormat();
      const reports: JunitReport[] = [];
      for (const file of await files.each(patterns, options)) {
        const report = await fromBytes(file, keys, async (bytes) => parseJunit(bytes, store.label(file)));
        keepSecretsIn(file, report.cases, keys);
        for (const one of report.cases) cameFrom(one, { file: one.file, line: one.line });
        reports.push(report);
      }
      settleSummaries(reports);
      const all = reports.flatMap(({ file, cases: read, summary, isOwn }) => {
        if (isOwn && reports.some((other) => !other.isOwn)) return [];
        if (summary && read.length === 0 && reports.some((other) => !other.summary)) return [];
        const { cases = [] } = session.intercept(file, { cases: isOwn ? [] : read }) as { cases?: TestCase[] };
        if (cases.length === 0 && !mayBeEmpty) session.missing(`test cases in ${file}`);
        return cases;
      });
      const shortfalls = reports.flatMap(({ shortfall }) => shortfall ?? []);
      for (const shortfall of shortfalls) session.missing(shortfall);
      // Part of a run can show a failure, but no pass.
      const isEnough =
        shortfalls.length > 0 ? all.some(({ outcome }) => outcome === 'failed') : all.length > 0 || mayBeEmpty;
      return isEnough ? { cases: all } : session.stop();
    }

    const readers = {
      text,
      json: data('json'),
      toml: data('toml'),
      xml: shaped(toolParsers.xml),
      sarif: shaped(toolParsers.sarif, (scan, label) => watchUndecided(session, scan as Scan, label)),
      coverage: shaped(toolParsers.coverage),
      sbom: shaped(toolParsers.sbom),
      bytes,
      sha256,
      exists: files.exists,
      glob,
      zip,
      junit,
    } satisfies Record<Exclude<keyof Evidence, 'of' | keyof typeof OWN_MODULES>, unknown>;

    const bound = Object.entries(OWN_MODULES).map(([reader, read]) => [reader, read.bind(null, reading)] as const);
    const watched: Record<string, unknown> = { of };
    for (const [reader, read] of [...Object.entries(readers), ...bound]) {
      watched[reader] = (name = onlyFile, options?: ReadOptions) =>
        session.track<unknown>(`evidence.${reader}(${JSON.stringify(name) ?? ''})`, read(name as string, options));
    }
    return watched as unknown as Evidence;
  }

  return readersOver(project);
}
