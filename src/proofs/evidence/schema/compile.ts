import path from 'node:path';
import { Ajv, type AnySchemaObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { isRecord } from '../plain-data.ts';
import { refuseMisjudged } from './misjudged.ts';

const DRAFTS = [
  ['draft/2020-12', Ajv2020],
  ['draft/2019-09', Ajv2019],
  ['draft-07', Ajv],
] as const;
type SchemaDraft = (typeof DRAFTS)[number][1];

/**
 * What editors and API tools add to schemas, and `$anchor`, which Ajv obeys but does not list.
 * Any other unknown keyword may be a slip that would check nothing.
 */
const ANNOTATION =
  /^(\$anchor|x-.*|markdown.*|.*Descriptions?|.*Message|defaultSnippets|example|allow(Comments|TrailingCommas))$/;

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  ownProperties: true,
  strict: false,
  strictSchema: 'log',
  strictNumbers: true,
  validateSchema: false,
  logger: {
    log: () => undefined,
    error: () => undefined,
    warn(message) {
      const keyword = /unknown keyword: "(.*)"/.exec(String(message))?.[1];
      if (keyword !== undefined && !ANNOTATION.test(keyword)) throw new Error(`"${keyword}" is not a keyword`);
    },
  },
};

/** Compiling a meta-schema is slow, so one instance for each draft judges all schemas. */
const judges = new Map<SchemaDraft, Ajv>();

function draftOf({ $schema = 'draft/2020-12' }: AnySchemaObject): SchemaDraft {
  const draft = DRAFTS.find(([name]) => String($schema).includes(name));
  if (!draft) throw new Error(`${$schema} is not draft-07, 2019-09 or 2020-12`);
  return draft[1];
}

/** A schema, and the file URL of the place that its relative references start from. */
export interface SchemaSource {
  schema: unknown;
  url: URL;
}

/** Compiles a schema with the local files that it refers to. Nothing is ever fetched. */
export async function compileSchema(
  top: SchemaSource,
  load: (url: URL) => Promise<SchemaSource>,
): Promise<ValidateFunction> {
  const SchemaDraft = draftOf(isRecord(top.schema) ? top.schema : {});
  const judge = judges.get(SchemaDraft) ?? new SchemaDraft({ strict: false, logger: false });
  judges.set(SchemaDraft, judge);
  const homes: { id: URL; url: URL; schema: AnySchemaObject }[] = [];

  function admit({ schema, url }: SchemaSource): AnySchemaObject {
    if (!isRecord(schema)) throw new Error('a schema must be an object');
    const { $schema, ...body } = schema;
    if (body.$async) throw new Error('$async is not supported');
    if (!judge.validateSchema(body)) throw new Error(judge.errorsText(judge.errors, { dataVar: '#' }));
    const id = new URL(String(body.$id ?? ''), url);
    const admitted = { ...body, $id: id.href };
    homes.push({ id, url, schema: admitted });
    return admitted;
  }

  /** A reference beside an `$id` means the file beside the one that has that `$id`. */
  function fileFor(reference: string): URL {
    const [nearest] = homes
      .filter(({ id }) => id.pathname.startsWith('/'))
      .flatMap(({ id, url }) => ['./', '../', '../../'].map((up) => ({ id, url, up, base: new URL(up, id).href })))
      .filter(({ base }) => reference.startsWith(base))
      .sort((a, b) => b.base.length - a.base.length || a.up.length - b.up.length);
    if (!nearest && reference.startsWith('file:')) return new URL(reference);
    if (!nearest) throw new Error(`${reference} is not a local file; save a copy in the project and refer to that`);
    const { id, url, up, base } = nearest;
    // Where `customer.json` calls itself `…/customer`, its neighbour `address` is in `address.json`.
    const isBare = ![id.pathname, reference].some((name) => /\.(json|ya?ml)$/i.test(name));
    return new URL(up + reference.slice(base.length) + (isBare ? path.posix.extname(url.pathname) : ''), url);
  }

  /** Ajv takes a schema under a second name only if it is the very same object. */
  async function loadSchema(reference: string): Promise<AnySchemaObject> {
    const file = fileFor(reference);
    return homes.find(({ url }) => url.href === file.href)?.schema ?? admit(await load(file));
  }

  const ajv = new SchemaDraft({ ...OPTIONS, loadSchema });
  formats.default(ajv);
  const validate = await ajv.compileAsync(admit(top));
  refuseMisjudged(
    homes.map(({ schema }) => schema),
    SchemaDraft === Ajv,
  );
  return validate;
}
