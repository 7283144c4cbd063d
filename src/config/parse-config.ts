import { Ajv, type ErrorObject } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { CONFIG_FILE, type Config, type Decision } from '../model/config.ts';
import { type Diagnostic, messageOf, problem } from '../model/diagnostic.ts';
import { didYouMean } from '../spelling/nearest.ts';
import schema from './config.schema.json' with { type: 'json' };

export type WrittenConfig = Partial<Omit<Config, 'sandbox' | 'site' | 'decisions'>> & {
  sandbox?: Partial<Config['sandbox']>;
  site?: Partial<Config['site']>;
  decisions?: (Partial<Decision> & Pick<Decision, 'id' | 'requires'>)[];
};

const QUOTE_HINT = 'Quote a value that starts with *, !, # or [, or that holds a comma, braces or ": ".';
const STRAY_CHARACTERS: [RegExp, string][] = [
  [/\r(?!\n)/, 'Its lines end in a lone carriage return. Save it with LF or CRLF line ends.'],
  [/\u00a0/, 'It holds a no-break space. Replace that with a plain space.'],
  [/^ *\t/m, 'Indent with spaces.'],
  [/^```/m, 'Remove the code fence around it.'],
];
const TYPE_NAMES: Record<string, string> = { array: 'a list', object: 'a mapping', string: 'text' };

const validate = new Ajv({ allErrors: true, verbose: true, meta: false, validateSchema: false })
  .addFormat('date', fullFormats.date)
  .compile(schema);

function explain({ keyword, params, parentSchema, data, message }: ErrorObject, name: string): [string, string] {
  if (keyword === 'additionalProperties') {
    const known = Object.keys(parentSchema?.properties as object);
    const hint = didYouMean(params.additionalProperty, known, `The keys here are ${known.join(', ')}.`);
    return [`Unknown key "${params.additionalProperty}" in ${name}.`, hint];
  }
  if (keyword === 'required') return [`${name} lacks "${params.missingProperty}".`, `Add "${params.missingProperty}".`];
  if (keyword === 'enum') {
    const allowed = params.allowedValues as string[];
    return [`${name} must be one of ${allowed.join(', ')}.`, didYouMean(String(data), allowed, 'Choose one of them.')];
  }
  if (keyword === 'format') return [`${name} must be a date.`, 'Write it as YYYY-MM-DD.'];
  if (keyword === 'type') {
    const hint = params.type === 'array' ? 'Put it in brackets, or each item after "- ".' : QUOTE_HINT;
    return [`${name} must be ${TYPE_NAMES[params.type] ?? `of type ${params.type}`}.`, hint];
  }
  const fault = params.pattern === '\\S' ? 'is blank' : keyword === 'pattern' ? 'is not in the right form' : message;
  return [`${name} ${fault}.`, parentSchema?.description ?? 'See the config reference.'];
}

/** IDs such as 1.10 are text, which YAML would read as the number 1.1. */
function keepNumbersAsWritten(document: Document): void {
  visit(document, {
    Pair: (_, { key }) => (isScalar(key) && key.value === 'pids' ? visit.SKIP : undefined),
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number') scalar.value = scalar.source;
    },
  });
}

export function parseConfig(text: string): { written: WrittenConfig; diagnostics: Diagnostic[] } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const placeAt = (offset = 0) => ({ file: CONFIG_FILE, line: lineCounter.linePos(offset).line || 1 });
  const placeOf = (keys: (string | number)[], key?: string) => {
    const node = document.getIn(keys, true);
    const found = isMap(node) && node.items.find((pair) => String(pair.key) === key)?.key;
    return placeAt([found, node].find(isNode)?.range?.[0]);
  };
  const unreadable = (message: string, offset?: number) => {
    const hint = STRAY_CHARACTERS.find(([sign]) => sign.test(text))?.[1] ?? QUOTE_HINT;
    return problem('config', `${CONFIG_FILE} is not valid YAML: ${message}`, hint, placeAt(offset));
  };

  // An unquoted `!pattern` is a tag, of which YAML only warns.
  const faults = [...document.errors, ...document.warnings];
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        faults.push({ message: `*${alias.source} is an unknown alias`, pos: alias.range } as never);
    },
  });
  if (faults.length > 0)
    return { written: {}, diagnostics: faults.map(({ message, pos }) => unreadable(message, pos[0])) };

  keepNumbersAsWritten(document);
  let parsed: unknown;
  try {
    parsed = document.toJS() ?? {};
  } catch (error) {
    return { written: {}, diagnostics: [unreadable(messageOf(error))] };
  }
  const isMapping = typeof parsed === 'object' && !Array.isArray(parsed);
  // A key whose items are all commented out is as good as absent.
  const given = isMapping
    ? Object.entries(parsed as object).filter(([key, value]) => value !== null || !(key in schema.properties))
    : [];

  validate(isMapping ? Object.fromEntries(given) : parsed);
  const faulty = new Set<string | undefined>();
  const diagnostics = (validate.errors ?? []).map((error) => {
    const keys = error.instancePath.split('/').slice(1);
    faulty.add(keys[0] ?? error.params.additionalProperty);
    const name = keys
      .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
      .join('')
      .slice(1);
    return problem('config', ...explain(error, name || CONFIG_FILE), placeOf(keys, error.params.additionalProperty));
  });

  const written: WrittenConfig = Object.fromEntries(given.filter(([key]) => !faulty.has(key)));
  for (const list of ['waivers', 'decisions'] as const) {
    written[list]?.forEach((item, index) => (item.line = placeOf([list, index]).line));
  }
  return { written, diagnostics };
}
