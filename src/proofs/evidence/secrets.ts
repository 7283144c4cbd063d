import type { Secret, SecretRules } from '../../model/secret.ts';
import { secretsInData } from '../secrets/in-data.ts';
import { keysIn, secretsAsWritten } from '../secrets/in-text.ts';
import { isSecretKey, lastName } from '../secrets/keys.ts';
import { withOpenKeys } from '../secrets/open-keys.ts';
import { Malformed, overLimit } from './formats/malformed.ts';
import { parsers } from './formats/parsers.ts';
import { LIMITS } from './limits.ts';
import type { XmlElement } from './readers.ts';
import type { EvidenceSession } from './session.ts';

type Format = keyof typeof parsers;

const localName = (name: string) => name.replace(/.*:/, '');

/** XML as data whose keys are the names of elements and attributes, and the name in `<add key="…" value="…"/>`. */
export function keyedXml({ name, attributes, text, children }: XmlElement): unknown {
  const childText = (wanted: string) => children.find((child) => child.name === wanted)?.text;
  return {
    // A getter, so that a large file is never in memory twice.
    get [localName(name)]() {
      const own = Object.entries(attributes).map(([key, value]) => ({ [localName(key)]: value }));
      const label = attributes.name ?? attributes.key ?? childText('name') ?? childText('key');
      const others = children.filter((child) => child.text !== label).map((child) => child.text);
      const labelled = label && { [label]: [attributes.value, text, childText('value'), { others }] };
      return [own, labelled, text, children.map(keyedXml)];
    },
  };
}

/** How a text in each format starts, after its comments. */
const OPENINGS: [Format, RegExp][] = [
  ['json', /^[{[]/],
  ['toml', /^(\[\[?[\w."-]+\]|[\w."-]+ *= *["'[\d])/],
  ['yamlDocuments', /^(---|- |["']?[\w./-]+["']?:\s)/],
  ['csv', /^("[^"\n]*"|[\w .-]*)([,;\t|]("[^"\n]*"|[\w .-]*))+\r?\n/],
];

/** Parsing finds what no single line shows, such as a column. It is slow, so a text must give a reason for it. */
function formatsToTry(text: string, rules: SecretRules): Format[] {
  const opening = text.slice(0, 2 ** 14).replace(/^(\s|#.*)+/, '');
  const likely = OPENINGS.filter(([, start]) => start.test(opening)).map(([format]) => format);
  const lower = rules.redact.length > 0 ? text.toLowerCase() : '';
  if (rules.redact.some((key) => lower.includes(lastName(key).toLowerCase()))) {
    return [...new Set<Format>([...likely, 'json', 'toml', 'yamlDocuments'])];
  }
  if (likely.length === 0 || text.includes('sensitive')) return likely;
  for (const { key } of keysIn(text, rules)) if (isSecretKey(key)) return likely;
  return [];
}

/** The secrets of a file that is read as text, whatever its name says of its format. */
export async function secretsInFile(text: string, rules: SecretRules): Promise<Secret[]> {
  const written = withOpenKeys(secretsAsWritten(text, rules), text);
  for (const format of formatsToTry(text, rules)) {
    const parse = await parsers[format]();
    try {
      return [...secretsInData(parse(text), rules), ...written];
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
    }
  }
  return written;
}

/** Data from the same source is equal. */
export interface DataSource {
  sha256: string;
  /** The format, or the dialect of YAML. */
  readAs: string;
}

/** Many checks read the same file, and searching it takes longer than parsing it. */
const remembered = new Map<string, { readAs: string; rules: SecretRules; secrets: Secret[] }>();
const MOST_REMEMBERED = 100_000;
let rememberedCount = 0;

function secretsInKnownData(data: unknown, rules: SecretRules, { sha256, readAs }: DataSource): Secret[] {
  const known = remembered.get(sha256);
  if (known?.readAs === readAs && known.rules === rules) return known.secrets;
  const secrets = secretsInData(data, rules);
  rememberedCount += known ? 0 : 1 + secrets.length;
  if (rememberedCount <= MOST_REMEMBERED) remembered.set(sha256, { readAs, rules, secrets });
  return secrets;
}

/**
 * The one step through which whatever a check reads is searched for secrets. `keys` are those of a read's own option
 * `redact`. Each method throws `Malformed` where there are more secrets than can be hidden.
 */
export function secretSearch(session: Pick<EvidenceSession, 'secretRules' | 'secret'>, keys: string[] = []) {
  const { redact, reveal } = session.secretRules;
  const rules = keys.length > 0 ? { redact: [...redact, ...keys], reveal } : session.secretRules;
  function keep(secrets: Secret[]): void {
    if (
      secrets.length > LIMITS.secretsInFile &&
      new Set(secrets.map(({ value }) => value)).size > LIMITS.secretsInFile
    ) {
      throw overLimit(LIMITS.secretsInFile, 'values to redact');
    }
    for (const secret of secrets) session.secret(secret);
  }
  return {
    /** A structured value, as parsed and before `session.intercept`. */
    inData: (data: unknown, source?: DataSource) =>
      keep(source ? secretsInKnownData(data, rules, source) : secretsInData(data, rules)),
    /** A text that the check gets as it is. */
    inText: async (text: string) => keep(await secretsInFile(text, rules)),
    /** A text that does not parse, or whose format has no keys of its own. */
    asWritten: (text: string) => keep(secretsAsWritten(text, rules)),
  };
}
