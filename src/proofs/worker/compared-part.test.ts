import { expect, test } from 'vitest';
import { comparedPart } from './compared-part.ts';

const service = { image: 'web', ports: [80, 443], limits: { cpu: 1, memory: 2 } };
const settings = 'DEBUG=false\nLEVEL=3\n';

test.each([
  ['toMatchObject', service, [{ limits: { cpu: 1 } }], '{"limits": {"cpu": 1, 1 more key}, 2 more keys}'],
  [
    'toEqual',
    service,
    [expect.objectContaining({ ports: expect.any(Array) })],
    '{"ports": a list of 2 items, 2 more keys}',
  ],
  ['toEqual', [1, { a: 2 }], [[1, { a: 2 }]], '[1, {"a": 2}]'],
  ['toHaveProperty', service, ['limits'], '{"limits": an object with 2 keys, 2 more keys}'],
  ['toHaveProperty', service, ['ports[1]', 443], '{"ports": {"1": 443, 1 more key}, 2 more keys}'],
  ['not.toHaveProperty', service, ['privileged'], 'an object with 3 keys'],
  ['toContain', ['a', 'b', 'c'], ['b'], '["b", 2 more items]'],
  ['not.toContain', ['a', 'b', 'c'], ['d'], 'a list of 3 items'],
  ['resolves.toMatch', settings, [/LEVEL=\d/], '"…LEVEL=3…" and 13 more characters'],
  ['not.toContain', settings, ['DEBUG=true'], 'a text of 20 characters'],
  ['toBeTruthy', 'v1.2', [], '"v1.2"'],
  ['toHaveLength', [], [0], '[]'],
])('%s on %j', (matcher, actual, args, shown) => {
  expect(comparedPart(actual, matcher, args)).toBe(shown);
});
