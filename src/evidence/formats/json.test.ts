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
