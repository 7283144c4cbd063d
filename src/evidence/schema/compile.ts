import { Ajv, type AnySchemaObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { isRecord } from '../formats/plain-data.ts';

const DRAFTS = [
  ['draft/2020-12', Ajv2020],
  ['draft/2019-09', Ajv2019],
  ['draft-07', Ajv],
] as const;
type Draft = (typeof DRAFTS)[number][1];

/** What editors and API tools add to schemas. Any other unknown keyword may be a slip that would check nothing. */
const ANNOTATION =
  /^(x-.*|markdown.*|.*Descriptions?|.*Message|defaultSnippets|example|allow(Comments|TrailingCommas))$/;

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
const judges = new Map<Draft, Ajv>();

function draftOf({ $schema = 'draft/2020-12' }: AnySchemaObject): Draft {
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
  const Draft = draftOf(isRecord(top.schema) ? top.schema : {});
  const judge = judges.get(Draft) ?? new Draft({ strict: false, logger: false });
  judges.set(Draft, judge);
  const homes: { id: URL; url: URL }[] = [];

  function admit({ schema, url }: SchemaSource): AnySchemaObject {
    if (!isRecord(schema)) throw new Error('a schema must be an object');
    const { $schema, ...body } = schema;
    if (body.$async) throw new Error('$async is not supported');
    if (!judge.validateSchema(body)) throw new Error(judge.errorsText(judge.errors, { dataVar: '#' }));
    const id = new URL(String(body.$id ?? ''), url);
    homes.push({ id, url });
    return { ...body, $id: id.href };
  }

  /** A reference beside a web `$id` means the file beside the one that has that `$id`. */
  function fileFor(reference: string): URL {
    if (reference.startsWith('file:')) return new URL(reference);
    for (const { id, url } of homes.filter((home) => home.id.pathname.startsWith('/'))) {
      for (const up of ['./', '../', '../../']) {
        const { href } = new URL(up, id);
        if (reference.startsWith(href)) return new URL(up + reference.slice(href.length), url);
      }
    }
    throw new Error(`${reference} is not a local file; save a copy in the project and refer to that`);
  }

  const ajv = new Draft({ ...OPTIONS, loadSchema: async (reference) => admit(await load(fileFor(reference))) });
  formats.default(ajv);
  return ajv.compileAsync(admit(top));
}
