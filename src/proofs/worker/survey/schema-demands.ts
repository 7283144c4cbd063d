import type { Demand } from '../../../model/survey.ts';
import { isRecord } from '../../evidence/plain-data.ts';

const NAMES_SCHEMAS = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/;
const HOLDS_SCHEMAS =
  /^(items|prefixItems|contains|not|if|then|else|(all|any|one)Of|propertyNames|(additional|unevaluated)\w+)$/;
const ASKS_NOTHING =
  /^(\$\w+|x-.*|title|.*[dD]escriptions?|examples?|default.*|deprecated|readOnly|writeOnly|.*Message)$/;

type SchemaDemand = Omit<Demand, 'count'>;

/** Each keyword that constrains a value. Where it stands is left out, so that a schema may be arranged anew. */
export function schemaDemands(schemas: unknown[]): SchemaDemand[] {
  const demand = (name: string, value: unknown): SchemaDemand => ({
    kind: 'schema',
    name,
    expected: JSON.stringify(value),
  });
  return schemas.filter(isRecord).flatMap((schema) =>
    Object.entries(schema).flatMap(([keyword, value]) => {
      if (NAMES_SCHEMAS.test(keyword)) return schemaDemands(Object.values(value as object));
      if (HOLDS_SCHEMAS.test(keyword)) return value === false ? demand(keyword, value) : schemaDemands([value].flat());
      if (keyword === 'required') return [value].flat().map((key) => demand(keyword, key));
      return ASKS_NOTHING.test(keyword) ? [] : demand(keyword, value);
    }),
  );
}
