import type { EmptyOptions } from './empty/empty-evidence.ts';
import type { CsvOptions } from './formats/csv/types.ts';
import { isRecord } from './plain-data.ts';
import type { MalformedOptions, ReadOptions, YamlOptions } from './readers.ts';
import type { EvidenceSession } from './session.ts';

export type AnyOptions = ReadOptions & EmptyOptions & YamlOptions & CsvOptions & MalformedOptions;
export type OptionName = keyof AnyOptions;

const isText = (value: unknown) => typeof value === 'string' && value !== '';

/** `schema: undefined` is refused, since it would validate nothing. */
const OPTIONS: Record<OptionName, [shape: string, test: (value: unknown) => boolean]> = {
  schema: ['a path or an object', (value) => isText(value) || isRecord(value)],
  redact: ['a list of key names', (value = []) => Array.isArray(value) && value.every(isText)],
  allowEmpty: ['true or false', (value = false) => typeof value === 'boolean'],
  unresolved: ["'keep'", (value = 'keep') => value === 'keep'],
  malformed: ["'missing'", (value = 'missing') => value === 'missing'],
  columns: ['a list of names', (value = ['any']) => Array.isArray(value) && value.length > 0 && value.every(isText)],
  header: [
    'the number of a line, or false',
    (value = 1) => value === false || (Number.isInteger(value) && Number(value) > 0),
  ],
  skip: ['a function of a row, or false', (value = false) => value === false || typeof value === 'function'],
  trim: ['true or false', (value = true) => typeof value === 'boolean'],
  version: ["'1.1' or '1.2'", (value = '1.2') => ['1.1', '1.2'].includes(String(value))],
};

/** A mistyped option would validate or redact nothing, in silence. */
export function checkOptions(session: EvidenceSession, options: unknown, known: OptionName[]): void {
  if (!isRecord(options)) session.stopError(`A reader's options are an object: { ${known.join(', ')} }.`);
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name as OptionName)) {
      session.stopError(`"${name}" is not an option of this reader, which takes ${known.join(', ')}.`);
    }
    const [shape, test] = OPTIONS[name as OptionName];
    if (!test(value)) session.stopError(`The option "${name}" must be ${shape}.`);
  }
}
