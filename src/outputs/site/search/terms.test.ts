import { expect, test } from 'vitest';
import { closeness } from '../client/closeness.ts';
import { termsOf } from './terms.ts';

test.for([
  ['running', 'run'],
  ['verify', 'verification'],
  ['policies', 'policy'],
  ['cached', 'caches'],
  ['process', 'processes'],
  ['validate', 'validation'],
  ['sand', 'sandbox'],
])('"%s" finds "%s", but after itself', ([word, term]) => {
  expect(closeness(word, term)).toBeGreaterThan(0);
  expect(closeness(word, term)).toBeLessThan(closeness(word, word));
});

test('a word does not find another that only starts alike', () => {
  expect([closeness('core', 'correct'), closeness('sandbox', 'sand'), closeness('a', 'also')]).toEqual([0, 0, 0]);
});

test('text without spaces is split by character', () => {
  expect(termsOf('Café 加密 รหัส')).toEqual(['cafe', '加', '密', ...'รหัส']);
});

test('an exponent is not joined to its base', () => {
  expect([termsOf('10⁶'), termsOf('10^6^'), termsOf('106')]).toEqual([['10', '6'], ['10', '6'], ['106']]);
});
