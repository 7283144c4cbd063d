import { expect, test } from 'vitest';
import { describeExpected } from './assertion-words.ts';

test.for([
  ['toBe', 'true', 'true'],
  ['not.toEqual', '0', 'not 0'],
  ['toBeLessThan', '10', 'less than 10'],
  ['resolves.toBeGreaterThanOrEqual', '10', 'at least 10'],
  ['not.toContain', '"root"', 'not to contain "root"'],
  ['toHaveURL', '"/home"', 'to have url "/home"'],
  ['toBeTruthy', '', 'truthy'],
  ['schema', 'fits user.json', 'fits user.json'],
])('%s with %s reads as "%s"', ([matcher, expected, words]) => {
  expect(describeExpected({ matcher, expected })).toBe(words);
});
