import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from './json.ts';

test.each(['{"a":[1,-0,1e999,"\\u00e9"],"__proto__":{"b":1}}', '{"a":[1,],/* why */"b":2}'])(
  'reading %s again gives an equal value of its own',
  (text) => {
    const [first, ...later] = [parse(text), parse(text), parse(text)];
    for (const value of later) {
      expect(Object.entries(value)).toEqual(Object.entries(first));
      expect(value.a).not.toBe(first.a);
    }
  },
);

test('a repeated key is refused each time', () => {
  for (let time = 0; time < 2; time++) expect(() => parse('{"a":1,"a":2}')).toThrow('twice');
});

test.each(['{"a":":","a" :"::1"}', '[{"a":"\\":"},{"b":{"c":1,"\\u0063":2}}]', '{"a":{"b":1},"a"\n:2}'])(
  'no colon in a string hides the repeated key of %s',
  (text) => expect(() => parse(text)).toThrow('twice'),
);

test('any JSON reads as the built-in parser reads it, unless a key is repeated', () => {
  const text = fc.string({ unit: fc.constantFrom('"', ':', '\\', ' ', 'a'), maxLength: 4 });
  const value = fc.oneof(text, fc.dictionary(text, fc.array(text), { noNullPrototype: true }));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, value)), fc.constantFrom(':', ' : '), (entries, colon) => {
      const json = `{${entries.map((pair) => pair.map((part) => JSON.stringify(part)).join(colon))}}`;
      if (new Map(entries).size < entries.length) expect(() => parse(json)).toThrow('twice');
      else expect(parse(json)).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('too many values are refused before they are built', () => {
  expect(() => parse(`[${'0,'.repeat(5_000_001)}0]`)).toThrow('5,000,000 values');
});
