import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { messageOf } from '../../../model/diagnostic.ts';
import type { Files } from '../file-access.ts';
import { lazily, parsers } from '../formats/parsers.ts';
import type { EvidenceSession } from '../session.ts';
import { type Handed, interceptingAccess, unnoticed } from '../unresolved/unresolved-values.ts';
import type { SchemaSource } from './compile.ts';
import { areConfused, type Rounded, rounded } from './rounding.ts';

const compiler = lazily(() => import('./compile.ts'));

interface Validator {
  validate: ValidateFunction;
  large: Rounded;
  /** The schema, and those that it refers to. */
  schemas: unknown[];
}

/** Kept for the life of the worker, with the hash of each file that went into them. */
const compiled = new Map<string, Validator & { hashes: Map<string, string> }>();

async function validatorFor(session: EvidenceSession, project: Files, schema: string | object): Promise<Validator> {
  const { root } = session.view;

  async function read(file: string) {
    session.schema?.(project.store.label(file));
    if (project.store.kind(file) || project.noteExists(file)) return project.asSupport.text(file);
    return session.stopError(`The schema ${project.store.label(file)} does not exist.`);
  }

  const key = JSON.stringify([root, schema], (_, part: unknown) => (typeof part === 'bigint' ? [`${part}n`] : part));
  const known = compiled.get(key);
  if (known) {
    let unchanged = true;
    for (const [file, hash] of known.hashes) unchanged &&= (await read(file)).sha256 === hash;
    if (unchanged) return known;
  }

  const hashes = new Map<string, string>();
  const large: Rounded = new Map();
  async function source(url: URL): Promise<SchemaSource> {
    const file = fileURLToPath(url);
    const { text, sha256 } = await read(file);
    hashes.set(file, sha256);
    const parse = await (/\.ya?ml$/i.test(file) ? parsers.yaml : parsers.json)();
    const parsed = project.parsing(file, () => parse(text));
    return { schema: rounded(parsed, large), url };
  }

  const rootUrl = pathToFileURL(root + path.sep);
  const top =
    typeof schema === 'string'
      ? await source(pathToFileURL(path.resolve(root, schema)))
      : { schema: rounded(schema, large), url: new URL('inline-schema', rootUrl) };
  const { compileSchema } = await compiler();
  let stopped: unknown;
  const schemas = [top.schema];
  async function load(url: URL): Promise<SchemaSource> {
    const loaded = await source(url).catch((error: unknown) => Promise.reject((stopped = error)));
    schemas.push(loaded.schema);
    return loaded;
  }
  const validate = await compileSchema(top, load).catch((error: unknown) => {
    if (error === stopped) throw error;
    const file = typeof schema === 'string' ? project.store.label(schema) : undefined;
    const cause = messageOf(error).replaceAll(rootUrl.href, '').replace(' ignored in schema', '');
    return session.stopError(`The schema${file ? ` ${file}` : ''} cannot be used: ${cause}.`, { file });
  });
  compiled.set(key, { validate, large, schemas, hashes });
  return { validate, large, schemas };
}

function describe({ instancePath, message = '', params, data }: ErrorObject) {
  const absent = params.missingProperty as string | undefined;
  const extra = (params.additionalProperty ?? params.unevaluatedProperty) as string | undefined;
  const key = (absent ?? extra)?.replaceAll('~', '~0').replaceAll('/', '~1');
  const allowed: unknown = 'allowedValue' in params ? params.allowedValue : params.allowedValues;
  const found = extra === undefined ? data : (data as Record<string, unknown>)[extra];
  return {
    pointer: key === undefined ? instancePath : `${instancePath}/${key}`,
    expected: allowed === undefined ? message : `${message} ${JSON.stringify(allowed)}`,
    actual: absent === undefined ? JSON.stringify(found) : 'absent',
  };
}

const keysOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

/** These keywords judge which keys a mapping has, whatever their values are. */
const ON_KEYS = /^(required|dependentRequired|(additional|unevaluated|min|max)Properties)$/;

/** Records one assertion if the value fits the schema, and otherwise a failed one for each violation. */
export async function fitsSchema(
  session: EvidenceSession,
  project: Files,
  { schema, label, value }: { schema: string | object; label: string; value: unknown },
): Promise<boolean> {
  const { validate, large, schemas } = await validatorFor(session, project, schema);
  session.surveyor?.validated(schemas);
  const largeInValue: Rounded = new Map();
  const exact = unnoticed(() => rounded(value, largeInValue));
  const compared = new Set<Handed>();
  const passed = interceptingAccess(
    (handed) => {
      compared.add(handed);
      return handed.source;
    },
    () => validate(exact),
  );
  for (const handed of compared) handed.touch();
  if (compared.size > 0) session.unresolved.takeRecent();
  const isKnown = ({ keyword, data }: ErrorObject) => ON_KEYS.test(keyword) || !session.unresolved.holdsTouched(data);
  const violations = unnoticed(() => (validate.errors ?? []).filter(isKnown).map(describe));
  if (areConfused(largeInValue, large)) {
    session.stopError(`${label} has a number too large for a schema to compare exactly. Use expect() on it.`);
  }
  if (passed && compared.size === 0) {
    const expected = `fits ${typeof schema === 'string' ? project.store.label(schema) : 'the schema in the check'}`;
    session.assertion({ label, passed, matcher: 'schema', expected, actual: 'fits' });
  }
  for (const { pointer, ...sides } of violations) {
    const assertion = { label: `${label} at ${pointer || 'its root'}`, passed, matcher: 'schema', ...sides };
    session.assertion(assertion, typeof value === 'object' && value ? { suspect: [value, ...keysOf(pointer)] } : {});
  }
  return violations.length === 0;
}
