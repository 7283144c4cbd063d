import { Ajv } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { parse, stringify } from 'yaml';
import { messageOf } from '../../model/diagnostic.ts';
import type { SignedRecord } from '../../model/sign-off-record.ts';

export const LARGEST_RECORD = 8 * 2 ** 20;
const MARK = 'upheld-sign-off';

const text = { type: 'string', pattern: '\\S' };
const hash = { type: 'string', pattern: '^[0-9a-f]{64}$' };
const day = { type: 'string', format: 'date' };
const listOf = (items: object) => ({ type: 'array', items });
/** It stays in the project. */
const relative = { ...text, not: { pattern: '^([/\\\\]|[a-zA-Z]:)|(^|[/\\\\{,])\\.\\.([/\\\\},]|$)' } };
const files = { type: 'object', propertyNames: relative, additionalProperties: hash };
const shape = (required: Record<string, object>, optional: Record<string, object> = {}) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
  additionalProperties: false,
});

const authored = (required: Record<string, object>, optional: Record<string, object>) =>
  shape(
    {
      [MARK]: { const: '1' },
      by: { ...text, maxLength: 1000 },
      date: { type: 'string', format: 'moment' },
      ...required,
    },
    { project: text, signature: text, ...optional },
  );

const isMoment = (date: string) => /^\d{4}-/.test(date) && new Date(date).toJSON() === date;
const ajv = new Ajv({ meta: false, validateSchema: false, strict: false })
  .addFormat('date', fullFormats.date)
  .addFormat('moment', isMoment);

const validateSignOff = ajv.compile(
  authored(
    {
      verdict: { enum: ['approve', 'reject'] },
      note: text,
      requirements: { ...listOf(shape({ id: text, hash }, { text: { type: 'string' } })), minItems: 1 },
    },
    { expires: day, target: text, attachments: files, about: listOf(shape({ glob: relative, files })) },
  ),
);

const targets = listOf(text);
const hashes = { type: 'object', additionalProperties: hash };
const validateConfig = ajv.compile(
  authored(
    {
      waivers: listOf(shape({ requirement: text, reason: text, expires: day }, { hash, targets })),
      notApplicable: listOf(shape({ match: listOf(text), reason: text, requirements: hashes }, { targets })),
    },
    { note: text, selections: listOf(shape({ standard: text, select: listOf(text), requirements: hashes })) },
  ),
);

export interface MalformedRecord {
  fault: string;
  /** The requirements that it names. Absent where that cannot be told, so that it may be about any. */
  ids?: string[];
}

function idsIn({ requirements }: Record<string, unknown>): string[] | undefined {
  const ids: unknown[] = Array.isArray(requirements) ? requirements.map((one) => one?.id) : [];
  return ids.length > 0 && ids.every((id) => typeof id === 'string') ? ids : undefined;
}

export function parseRecord(source: string): { record: SignedRecord } | MalformedRecord {
  let data: Record<string, unknown>;
  try {
    // Every value is text, whatever a formatter has done to its quotes.
    data = Object(parse(source, { schema: 'failsafe', maxAliasCount: 0, logLevel: 'error' }));
  } catch (error) {
    return { fault: `it is not valid YAML: ${messageOf(error).replace(/:?\n[^]*/, '')}` };
  }
  if (!(MARK in data)) return { fault: `it lacks "${MARK}", so \`upheld sign\` did not write it` };
  const ofConfig = 'waivers' in data && !('verdict' in data) && !('requirements' in data);
  const validate = ofConfig ? validateConfig : validateSignOff;
  const { [MARK]: version, ...record } = data;
  const ids = ofConfig ? [] : idsIn(data);
  if (validate(data)) return { record: record as unknown as SignedRecord };
  const [{ instancePath = '', message = '', params = {} } = {}] = validate.errors ?? [];
  const fault = params.additionalProperty ? `has the unknown key "${params.additionalProperty}"` : message;
  return { fault: `${instancePath.slice(1) || 'it'} ${fault}`, ...(ids && { ids }) };
}

/** Each value is one quoted line, which no change of line ends or trimming of spaces can alter. */
export function formatRecord({ signature, ...record }: SignedRecord): string {
  const style = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', doubleQuotedAsJSON: true } as const;
  return [
    '# Written by `upheld sign`. To change your mind, sign again.\n',
    `${MARK}: 1\n`,
    stringify(record, { ...style, lineWidth: 0, aliasDuplicateObjects: false }),
    signature ? `signature: |\n${signature.trim().replace(/^/gm, '  ')}\n` : '',
  ].join('');
}
