import { isUtf8 } from 'node:buffer';

type Mapping = Record<string, unknown>;

/** A part of a mapping that its format marks as secret, whatever its key. */
export interface MarkedSecret {
  key: string;
  value: unknown;
  cause: string;
}

const isMapping = (value: unknown): value is Mapping => typeof value === 'object' && value !== null;

function decoded(value: unknown): string[] {
  if (typeof value !== 'string' || !/^[A-Za-z\d+/\s]+=*\s*$/.test(value)) return [];
  const bytes = Buffer.from(value, 'base64');
  return isUtf8(bytes) ? [bytes.toString()] : [];
}

function inKubernetesSecret({ data, stringData }: Mapping): MarkedSecret[] {
  const cause = 'the data of a Kubernetes Secret';
  const encoded = Object.entries(isMapping(data) ? data : {});
  const plain = Object.entries(isMapping(stringData) ? stringData : {});
  return [
    ...encoded.map(([key, value]) => ({ key, value: [value, ...decoded(value)], cause })),
    ...plain.map(([key, value]) => ({ key, value, cause })),
  ];
}

const sensitive = (key: string, value: unknown): MarkedSecret => ({ key, value, cause: "Terraform's mark sensitive" });

/** A plan gives a copy of the values' structure, with `true` in place of each sensitive one. */
function mirrored(key: string, value: unknown, mirror: unknown): MarkedSecret[] {
  if (mirror === true) return [sensitive(key, value)];
  if (!isMapping(mirror) || !isMapping(value)) return [];
  return Object.keys(mirror).flatMap((inner) =>
    mirrored(Array.isArray(mirror) ? key : inner, value[inner], mirror[inner]),
  );
}

/** A state gives the path to each sensitive attribute, as steps such as `{ type: 'get_attr', value: 'result' }`. */
function atPath(attributes: unknown, steps: unknown): MarkedSecret {
  let found = sensitive('attributes', attributes);
  for (const step of [steps].flat()) {
    const name = isMapping(step) && step.value;
    const key = String(isMapping(name) ? name.value : name);
    found = sensitive(key, isMapping(found.value) ? found.value[key] : undefined);
  }
  return found;
}

/** A plan gives the variables' values in one place, and says in another which are sensitive. */
function sensitiveVariables({ variables, configuration }: Mapping): MarkedSecret[] {
  const declared = (configuration as { root_module?: Mapping }).root_module?.variables;
  if (!isMapping(variables) || !isMapping(declared)) return [];
  const names = Object.keys(variables).filter((name) => (declared[name] as Mapping | undefined)?.sensitive === true);
  return names.map((name) => sensitive(name, variables[name]));
}

/** What one key of a mapping marks as secret in that mapping. */
export function markedBy(key: string, mapping: Mapping): MarkedSecret[] | undefined {
  switch (key) {
    case 'kind':
      return mapping.kind === 'Secret' ? inKubernetesSecret(mapping) : undefined;
    case 'sensitive':
      return mapping.sensitive === true
        ? ['value', 'default'].map((name) => sensitive(name, mapping[name]))
        : undefined;
    case 'sensitive_values':
      return mirrored('values', mapping.values, mapping[key]);
    case 'before_sensitive':
      return mirrored('before', mapping.before, mapping[key]);
    case 'after_sensitive':
      return mirrored('after', mapping.after, mapping[key]);
    case 'sensitive_attributes':
      return [mapping[key]].flat().map((steps) => atPath(mapping.attributes, steps));
    case 'configuration':
      return isMapping(mapping.configuration) ? sensitiveVariables(mapping) : undefined;
    default:
      return undefined;
  }
}
