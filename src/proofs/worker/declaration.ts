import { NEEDS } from '../../model/check.ts';
import type { CheckOptions, DeclaredCheck } from '../../model/worker-protocol.ts';
import { isRecord } from '../evidence/plain-data.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const isListOf = (value: unknown, test: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && Array.from(value).every(test);
const isSwaps = (value: unknown) =>
  isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every(isText);

const OPTIONS: Record<keyof CheckOptions, [shape: string, test: (value: unknown) => boolean]> = {
  covers: ['a list of one or more quotes', (value) => isListOf(value, isText) && value.length > 0],
  needs: [`a list of ${NEEDS.join(', ')}`, (value) => isListOf(value, (item) => NEEDS.some((need) => need === item))],
  timeout: ['a number of milliseconds', (value) => typeof value === 'number' && value > 0 && value <= LONGEST_TIMER_MS],
  rejects: ['a list such as [{ "good.json": "bad.json" }]', (value) => isListOf(value, isSwaps)],
  allowEmpty: ['true or false', (value) => typeof value === 'boolean'],
  concurrent: ['true or false', (value) => typeof value === 'boolean'],
};

function faultIn(options: object): string | undefined {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTIONS, key)) {
      return `Unknown option "${key}". The options are ${Object.keys(OPTIONS).join(', ')}.`;
    }
    const [shape, test] = OPTIONS[key as keyof CheckOptions];
    if (value !== undefined && !test(value)) return `The option "${key}" must be ${shape}.`;
  }
  return undefined;
}

/** Throws where the call is too malformed to be reported as a check. */
export function declareCheck(
  ids: unknown,
  name: unknown,
  options: unknown,
  body: unknown,
  line: number,
): DeclaredCheck {
  const requirements: unknown[] = Array.isArray(ids) ? ids : [ids];
  if (requirements.length === 0 || !requirements.every(isText)) {
    throw new TypeError('check() takes a requirement ID, or a list of them, first.');
  }
  if (!isText(name)) throw new TypeError('check() takes a name after the requirement ID.');
  if (typeof body !== 'function' || !isRecord(options)) {
    throw new TypeError('check() takes a function last, and its options before that.');
  }
  const invalid = faultIn(options);
  return {
    requirements: [...new Set(requirements.map((id) => id.normalize('NFC')))],
    name,
    line,
    ...(invalid ? { options: {}, invalid } : { options: structuredClone(options) }),
  };
}
