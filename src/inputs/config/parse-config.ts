import { Ajv, type ErrorObject } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { CONFIG_FILE, type Config, type Decision, type Standard } from '../../model/config.ts';
import { type Diagnostic, messageOf, problem } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import { didYouMean } from '../../model/nearest.ts';
import { declarationFaults } from './parameters.ts';
import schema from './config.schema.json' with { type: 'json' };

export type WrittenConfig = Partial<Omit<Config, 'sandbox' | 'site' | 'decisions' | 'standards'>> & {
  standards?: Record<string, Partial<Standard>>;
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

/** Where YAML's own numbers are meant. */
const NUMERIC_KEYS = ['pids', 'quorum', 'validDays', 'maxAgeDays', 'params'];

function regexFault(source: string): string | undefined {
  try {
    const groups = (new RegExp(`${new RegExp(source).source}|`).exec('')?.length ?? 0) - 1;
    return groups > 0 ? undefined : 'has no group for the ID';
  } catch (error) {
    return `is not a valid regular expression: ${messageOf(error).split(': ').at(-1)}`;
  }
}

/** Gives each entry its line, so that a later stage can say where it is wrong. */
function addLines(written: WrittenConfig, lineOf: (keys: (string | number)[]) => number): void {
  const mark = (entries: object | undefined, ...path: string[]) => {
    for (const [key, entry] of Object.entries(entries ?? {})) {
      if (typeof entry !== 'object') continue;
      entry.line = lineOf([...path, key]);
      for (const inner of ['tests', 'conventions']) mark(entry[inner], ...path, key, inner);
    }
  };
  const lists = ['waivers', 'decisions', 'annotate', 'notApplicable', 'signOffs', 'tests', 'conventions'] as const;
  for (const key of [...lists, 'standards', 'targets'] as const) mark(written[key], key);
  for (const [name, standard] of Object.entries(written.standards ?? {})) {
    const keys = ['package', 'select'].filter((key) => key in standard).map((key) => [key]);
    keys.push(...Object.keys(standard.params ?? {}).map((key) => ['params', key]));
    const lines = keys.map((path) => [path.join('.'), lineOf(['standards', name, ...path])]);
    if (lines.length > 0) standard.lines = Object.fromEntries(lines);
  }
}

// It validates one small file, so optimising its code would cost more than it saves.
const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  meta: false,
  validateSchema: false,
  allowUnionTypes: true,
  code: { optimize: false },
})
  .addFormat('regex', (source) => !regexFault(source))
  .addFormat('date', fullFormats.date);

/** Compiling the whole schema would take a tenth of a short run, and a config has few of its keys. */
const validatorOf = memoize((keys: string) => {
  const used = Object.entries(schema.properties).map(([key, rule]) => [key, !keys.split(' ').includes(key) || rule]);
  return ajv.compile({ ...schema, properties: Object.fromEntries(used) });
});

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
  if (keyword === 'not') {
    return [`${name} holds a password or token, which every link to it would show.`, 'Remove the part up to the @.'];
  }
  if (keyword === 'dependencies') {
    return [`"${params.property}" needs "${params.missingProperty}" beside it.`, `Add "${params.missingProperty}".`];
  }
  if (params.format === 'regex') {
    return [`${name} ${regexFault(String(data))}.`, 'Write it in single quotes, with parentheses around the ID.'];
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
    Pair: (_, { key }) => (isScalar(key) && NUMERIC_KEYS.includes(String(key.value)) ? visit.SKIP : undefined),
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

  // After a comment, YAML would take the rest of such a file for part of it.
  if (/\r(?!\n)/.test(text)) return { written: {}, diagnostics: [unreadable('a line ends in a lone carriage return')] };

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

  const validate = validatorOf(given.map(([key]) => key).join(' '));
  validate(isMapping ? Object.fromEntries(given) : parsed);
  const faulty = new Set<string | undefined>();
  const diagnostics = (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if' && keyword !== 'propertyNames')
    .map((error) => {
      const keys = error.instancePath.split('/').slice(1);
      faulty.add(keys[0] ?? error.params.additionalProperty ?? error.params.property);
      const name = keys
        .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
        .join('')
        .slice(1);
      return problem('config', ...explain(error, name || CONFIG_FILE), placeOf(keys, error.params.additionalProperty));
    });

  const written: WrittenConfig = Object.fromEntries(given.filter(([key]) => !faulty.has(key)));
  addLines(written, (keys) => placeOf(keys).line);
  diagnostics.push(...declarationFaults(written.params ?? {}, (name) => placeOf(['params'], name)));
  return { written, diagnostics };
}
