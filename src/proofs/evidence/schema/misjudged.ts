import { isRecord } from '../plain-data.ts';

type Schema = Record<string, unknown>;

/** Keywords that hold schemas by name. Any other holds one schema, or a list of them. */
const BY_NAME = ['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions'];
/** Keywords whose schemas apply to the same value as their parent, but only in some cases. */
const CONDITIONAL = ['anyOf', 'oneOf', 'if', 'then', 'else', 'dependentSchemas', 'dependencies'];
const IN_PLACE = ['allOf', ...CONDITIONAL];
const ITEMS = ['items', 'prefixItems', 'additionalItems', 'unevaluatedItems'];
const OTHER_PROPERTIES = ['patternProperties', 'additionalProperties', 'unevaluatedProperties'];
const NESTING = [...BY_NAME, ...IN_PLACE, ...ITEMS, ...OTHER_PROPERTIES, 'not', 'propertyNames', 'contains'];

const schemasUnder = (schema: Schema, keywords: string[]): Schema[] =>
  keywords
    .flatMap((keyword) => (BY_NAME.includes(keyword) ? Object.values(schema[keyword] ?? {}) : schema[keyword]))
    .filter(isRecord);

const hasAny = (schema: Schema, keywords: string[]) => keywords.some((keyword) => keyword in schema);

const namesIn = (schema: Schema) => Object.keys(schema.properties ?? {});

/** The schemas of some files, and the ways from one to another. */
function graphOf(documents: Schema[]) {
  /** Each schema, with the one that its references start from. */
  const bases = new Map<Schema, Schema>();
  function add(schema: Schema, outer: Schema): void {
    if (bases.has(schema)) return;
    const base = /^[^#]/.test(String(schema.$id ?? '')) ? schema : outer;
    bases.set(schema, base);
    for (const child of schemasUnder(schema, NESTING)) add(child, base);
  }
  for (const document of documents) add(document, document);

  /** Undefined for a reference that is more than a JSON pointer into the same file. */
  function target(schema: Schema): Schema[] | undefined {
    if (typeof schema.$ref !== 'string') return [];
    if (!/^#(\/|$)/.test(schema.$ref)) return undefined;
    const base = bases.get(schema) as Schema;
    let found: unknown = base;
    for (const step of decodeURIComponent(schema.$ref).split('/').slice(1)) {
      found = (found as Schema | undefined)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')];
    }
    if (!isRecord(found)) return [];
    add(found, base);
    return [found];
  }

  /** The schemas and all that they lead to. `elsewhere` stands for what a reference that is not followed may mean. */
  function reach(starts: Schema[], keywords: string[], elsewhere: Iterable<Schema> = bases.keys()): Schema[] {
    const found = new Set(starts);
    for (const schema of found) {
      for (const next of [...schemasUnder(schema, keywords), ...(target(schema) ?? elsewhere)]) found.add(next);
    }
    return [...found];
  }

  return { all: reach(documents, NESTING, []), reach };
}

type Reach = ReturnType<typeof graphOf>['reach'];

function misjudgedItems(schema: Schema, reach: Reach): string | undefined {
  const inPlace = reach([schema], IN_PLACE);
  if (inPlace.some((one) => 'contains' in one)) return '"unevaluatedItems" beside "contains"';
  const conditional = reach(
    inPlace.flatMap((one) => schemasUnder(one, CONDITIONAL)),
    IN_PLACE,
  );
  if (conditional.some((one) => hasAny(one, ITEMS))) {
    return '"unevaluatedItems" beside an "anyOf", "oneOf" or "if" that describes items';
  }
  return undefined;
}

/** In two cases Ajv takes the properties of a branch for evaluated although the branch does not hold. */
function misjudgedProperties(schema: Schema, reach: Reach): string | undefined {
  const always = new Set(reach([schema], ['allOf'], []).flatMap(namesIn));
  const evaluatesMore = (one: Schema) =>
    namesIn(one).some((name) => !always.has(name)) || hasAny(one, OTHER_PROPERTIES);
  const dependsOnValue = (one: Schema) => hasAny(one, [...CONDITIONAL, 'patternProperties']);
  const inPlace = reach([schema], IN_PLACE);

  for (const branch of inPlace.flatMap((one) => schemasUnder(one, ['anyOf', 'oneOf', 'if']))) {
    const parts = reach([branch], IN_PLACE);
    if (parts.some(evaluatesMore) && parts.some(dependsOnValue)) {
      return '"unevaluatedProperties" beside a branch that has "patternProperties" or branches of its own';
    }
  }
  for (const one of inPlace) {
    if (!reach(schemasUnder(one, ['if']), IN_PLACE).some(evaluatesMore)) continue;
    const thenNamesSome = isRecord(one.then) && namesIn(one.then).length > 0;
    if (!thenNamesSome || hasAny(one, ['$ref', 'allOf', 'anyOf', 'oneOf'])) {
      return '"unevaluatedProperties" beside an "if" that alone names a property';
    }
  }
  return undefined;
}

/** Throws for a construct with which Ajv accepts some values that the JSON Schema specification rejects. */
export function refuseMisjudged(documents: Schema[], isDraft7: boolean): void {
  const { all, reach } = graphOf(documents);
  const restricts = (keyword: unknown) => keyword !== undefined && keyword !== true;

  function faultOf(schema: Schema): [construct: string, remedy: string] | undefined {
    const dynamic = ['$dynamicRef', '$recursiveRef'].find((keyword) => keyword in schema);
    if (dynamic) return [`"${dynamic}"`, 'Use "$ref"'];
    if (BY_NAME.some((keyword) => Object.hasOwn(schema[keyword] ?? {}, '__proto__'))) {
      return ['a property named "__proto__"', 'Match it with "patternProperties"'];
    }
    if (isDraft7 && '$ref' in schema && /^[^#]/.test(String(schema.$id ?? '')) && !documents.includes(schema)) {
      return ['"$id" beside "$ref"', 'Remove that "$id"'];
    }
    const items = restricts(schema.unevaluatedItems) && misjudgedItems(schema, reach);
    if (items) return [items, 'Use "items"'];
    const properties = restricts(schema.unevaluatedProperties) && misjudgedProperties(schema, reach);
    return properties ? [properties, 'Name those properties under its own "properties" too'] : undefined;
  }

  for (const schema of all) {
    const [construct, remedy] = faultOf(schema) ?? [];
    if (construct) throw new Error(`it has ${construct}, with which some invalid values would pass. ${remedy}`);
  }
}
