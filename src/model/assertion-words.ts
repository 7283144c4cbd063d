import type { Assertion } from './check.ts';

/** Every other matcher reads well as its own words: `toBeLessThan` is "less than", and `toContain` is "to contain". */
const WORDS: Record<string, string> = {
  toBe: '',
  toEqual: '',
  toStrictEqual: '',
  toBeLessThanOrEqual: 'at most',
  toBeGreaterThanOrEqual: 'at least',
  toBeInstanceOf: 'an instance of',
  toBeTypeOf: 'of type',
  toBeNaN: 'NaN',
  toContainEqual: 'to contain',
  toMatchObject: 'to include',
};

const MATCHER = /^(\w+\.)*to[A-Z]\w*$/;

const wordsOf = (name: string) =>
  WORDS[name] ?? name.replace(/(?<=[a-z])[A-Z]+/g, (capitals) => ` ${capitals.toLowerCase()}`).replace(/^to be /, '');

/** What follows the word "expected": `10`, `less than 10`, or `not to contain "root"`. */
export function describeExpected({ matcher, expected }: Pick<Assertion, 'matcher' | 'expected'>): string {
  if (!MATCHER.test(matcher)) return expected;
  const parts = matcher.split('.');
  const words = [
    parts.includes('rejects') && 'a rejection,',
    parts.includes('not') && 'not',
    wordsOf(parts.at(-1) ?? ''),
    expected,
  ];
  return words.filter(Boolean).join(' ');
}

/** An assertion with no label is recorded under its matcher's name, which tells a reader nothing. */
export const isUnlabelled = (label: string): boolean => label === '' || MATCHER.test(label);
