import { type Files, filesOf } from './file-access.ts';
import { lazily } from './formats/parsers.ts';
import { coverage, sarif, sbom, xml } from './formats/tool-output.ts';
import { LIMITS } from './limits.ts';
import { bytes, data, glob, sha256, text } from './plain-readers.ts';
import { type AnyOptions, checkOptions, type OptionName } from './reader-options.ts';
import type { Evidence } from './readers.ts';
import { type Reader, readingOf } from './reading.ts';
import type { EvidenceSession } from './session.ts';
import { projectStore } from './stores/project-store.ts';
import type { Store } from './stores/store.ts';
import { swappedStore } from './stores/swapped-store.ts';
import { textStore } from './stores/text-store.ts';

export type { Evidence } from './readers.ts';

const zipFormat = lazily(() => import('./stores/zip-store.ts'));

/** A reader that is loaded when it is first used. */
function from<Name extends string>(load: () => Promise<Record<NoInfer<Name>, Reader>>, name: Name): Reader {
  const loaded = lazily(load);
  return async (...given) => (await loaded())[name](...given);
}

const USUAL: OptionName[] = ['schema', 'redact'];
const OF_YAML: OptionName[] = [...USUAL, 'unresolved', 'version'];
const OF_CSV: OptionName[] = [...USUAL, 'allowEmpty', 'columns', 'header', 'skip', 'trim'];
const OF_SETTINGS: OptionName[] = [...USUAL, 'unresolved', 'allowEmpty', 'malformed'];
const OF_LISTING: OptionName[] = ['redact', 'unresolved', 'allowEmpty', 'malformed'];

type Entry = [read: Reader, takes?: OptionName[]];

/** Each reader, and the options that it takes. */
const READERS: Record<Exclude<keyof Evidence, 'of' | 'zip'>, Entry> = {
  text: [text, [...USUAL, 'allowEmpty']],
  json: [data('json'), USUAL],
  toml: [data('toml'), USUAL],
  xml: [xml, USUAL],
  sarif: [sarif, USUAL],
  coverage: [coverage, USUAL],
  sbom: [sbom, USUAL],
  bytes: [bytes],
  sha256: [sha256],
  exists: [({ files }, name) => files.exists(name)],
  glob: [glob, ['allowEmpty']],
  junit: [from(() => import('./formats/junit/reader.ts'), 'junit'), ['redact', 'allowEmpty']],
  yaml: [from(() => import('./formats/yaml/reader.ts'), 'yaml'), OF_YAML],
  yamlDocuments: [from(() => import('./formats/yaml/reader.ts'), 'yamlDocuments'), [...OF_YAML, 'allowEmpty']],
  csv: [from(() => import('./formats/csv/reader.ts'), 'csv'), OF_CSV],
  jsonLines: [from(() => import('./formats/json-lines.ts'), 'jsonLines'), [...USUAL, 'allowEmpty']],
  ini: [from(() => import('./formats/settings/ini.ts'), 'ini'), OF_SETTINGS],
  dotenv: [from(() => import('./formats/settings/dotenv.ts'), 'dotenv'), OF_SETTINGS],
  properties: [from(() => import('./formats/settings/properties.ts'), 'properties'), OF_SETTINGS],
  hcl: [from(() => import('./formats/hcl/reader.ts'), 'hcl'), OF_SETTINGS],
  dockerfile: [from(() => import('./formats/dockerfile/dockerfile.ts'), 'dockerfile'), OF_SETTINGS],
  tracked: [from(() => import('./tracked/reader.ts'), 'tracked'), ['allowEmpty']],
  kubernetes: [from(() => import('./configuration/kubernetes/reader.ts'), 'kubernetes'), OF_LISTING],
  compose: [from(() => import('./configuration/compose/reader.ts'), 'compose'), OF_LISTING],
  workflows: [from(() => import('./configuration/workflows/reader.ts'), 'workflows'), OF_LISTING],
};

export function createEvidence(session: EvidenceSession): Evidence {
  const disk = projectStore(session);
  const filesIn = (store: Store) => filesOf(session, swappedStore(session, store, disk));
  const project = filesIn(disk);

  function of(name: string, text: string): Evidence {
    if (typeof name !== 'string' || name === '' || typeof text !== 'string') {
      session.stopError("evidence.of() takes a name and a text, as in evidence.of('chart.yaml', stdout).");
    }
    return readersOver(filesIn(textStore(session, name, Buffer.from(text))), name);
  }

  const zip: Reader = async ({ files }, name) => {
    const { store } = files;
    const file = await files.one(name);
    const { content } = await files.asSupport.bytes(file, LIMITS.fileBytes);
    const archive = await (await zipFormat()).zipStore(session, store.label(file), content, store.depth + 1);
    return readersOver(filesIn(archive));
  };

  /** With `onlyFile`, a reader may be called without a path. */
  function readersOver(files: Files, onlyFile?: string): Evidence {
    async function call([read, takes]: Entry, name: string, options: AnyOptions = {}) {
      if (takes) checkOptions(session, options, takes);
      return read(readingOf(session, project, files, takes ? options : {}), name);
    }

    const watched: Record<string, unknown> = { of };
    for (const [reader, entry] of Object.entries<Entry>({ ...READERS, zip: [zip] })) {
      watched[reader] = (name = onlyFile, options?: AnyOptions) =>
        session.track(`evidence.${reader}(${JSON.stringify(name) ?? ''})`, call(entry, name as string, options));
    }
    return watched as unknown as Evidence;
  }

  return readersOver(project);
}
