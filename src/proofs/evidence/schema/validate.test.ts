import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readersOn } from '../../../tooling/testing/evidence.ts';
import { corpus } from '../../../tooling/testing/machine.ts';

test.each([
  ['http://json-schema.org/draft-07/schema#', { items: [{ format: 'date-time' }] }],
  ['https://json-schema.org/draft/2019-09/schema', { items: [{ format: 'date-time' }], unevaluatedItems: false }],
  ['https://json-schema.org/draft/2020-12/schema', { prefixItems: [{ format: 'date-time' }], 'x-note': 1 }],
])('validates %s with formats', async ($schema, body) => {
  const { evidence, assertions } = readersOn({ good: ['2026-01-02T03:04:05Z'], bad: ['soon'] });
  await evidence.json('good', { schema: { $schema, ...body } });
  await expect(evidence.json('bad', { schema: { $schema, ...body } })).rejects.toMatchObject({ stopped: 'stop' });
  expect(assertions).toMatchObject([{ passed: true }, { passed: false, label: 'bad at /0', actual: '"soon"' }]);
});

test('reports every violation with its pointer', async () => {
  const { evidence, assertions } = readersOn({ a: { mode: 'host', 'x/y': 1 } });
  const schema = { required: ['constructor'], properties: { mode: { enum: ['none'] } }, additionalProperties: false };
  await expect(evidence.json('a', { schema })).rejects.toMatchObject({ stopped: 'stop' });
  expect(assertions.map(({ label, expected, actual }) => [label, expected, actual])).toEqual([
    ['a at /constructor', "must have required property 'constructor'", 'absent'],
    ['a at /x~1y', 'must NOT have additional properties', '1'],
    ['a at /mode', 'must be equal to one of the allowed values ["none"]', '"host"'],
  ]);
});

test('applies to each YAML document', async () => {
  const { evidence, assertions } = readersOn({ a: '1\n---\ntwo' });
  await expect(evidence.yamlDocuments('a', { schema: { type: 'number' } })).rejects.toMatchObject({ stopped: 'stop' });
  expect(assertions).toMatchObject([{ passed: true }, { passed: false, label: 'a, document 2 at its root' }]);
});

test.each([{}, { $id: 'https://example.invalid/v1/s/top.json' }, { $id: 'top' }])(
  'follows local references from %j, with receipts, and notices a change',
  async (id) => {
    const { evidence, receipts, write } = readersOn({
      a: '1',
      's/top.json': { ...id, $ref: '../common%20parts/part.yaml#/$defs/one' },
      'common parts/part.yaml': '$defs: { one: { const: 1 } }',
    });
    const read = () => evidence.json('a', { schema: 's/top.json' });
    await read();
    await read();
    const paths = ['a', 's/top.json', 'common parts/part.yaml'];
    expect(receipts.map(({ path }) => path)).toEqual([...paths, ...paths]);
    write({ 'common parts/part.yaml': '$defs: { one: { const: 2 } }' });
    await expect(read()).rejects.toMatchObject({ stopped: 'stop' });
  },
);

test.each([
  ['https://example.invalid/schemas/top', 'part'],
  ['https://example.invalid/schemas/top', '/schemas/part'],
  ['https://example.invalid/top.json', 'part.json'],
  ['/schemas/top.json', 'part.json'],
  ['s/top.json', './part.json'],
])('the $id %s finds %s beside its file, and is found from there', async ($id, $ref) => {
  const { evidence, assertions } = readersOn({
    a: { part: { top: { size: 'big' } } },
    's/top.json': {
      $id,
      properties: { part: { $ref }, size: { $ref: '#n' } },
      $defs: { n: { $anchor: 'n', type: 'number' } },
    },
    's/part.json': { properties: { top: { $ref: 'top.json' } } },
  });
  await expect(evidence.json('a', { schema: 's/top.json' })).rejects.toMatchObject({ stopped: 'stop' });
  expect(assertions).toMatchObject([{ label: 'a at /part/top/size', expected: 'must be number' }]);
});

test.each([
  [{ requird: ['a'] }, '"requird" is not a keyword'],
  [{ properties: { a: { network: 'none' } } }, '"network" is not a keyword'],
  [{ format: 'datetime' }, 'unknown format'],
  [{ required: 'a' }, 'must be array'],
  [{ $async: true, const: 2 }, '$async'],
  [{ $schema: 'http://json-schema.org/draft-04/schema#' }, 'is not draft-07'],
  [{ $ref: 'https://example.invalid/a.json' }, 'not a local file'],
  [{ $ref: '../outside.json' }, 'leads out'],
  [{ $ref: '#/$defs/absent' }, 'cannot be resolved'],
  [{ items: { $dynamicRef: '#node' } }, 'it has "$dynamicRef"'],
  [
    { $schema: 'https://json-schema.org/draft/2019-09/schema', items: { $recursiveRef: '#' } },
    'it has "$recursiveRef"',
  ],
  [JSON.parse('{ "properties": { "__proto__": false } }'), 'a property named "__proto__"'],
  [{ $ref: '#/$defs/a', $defs: { a: { contains: true } }, unevaluatedItems: false }, 'beside "contains"'],
  [{ anyOf: [{ items: { const: 1 } }, {}], unevaluatedItems: false }, 'that describes items'],
  [{ if: { properties: { a: { const: 1 } } }, else: {}, unevaluatedProperties: false }, 'beside an "if"'],
  [{ oneOf: [{ patternProperties: { a: false } }, {}], unevaluatedProperties: false }, 'beside a branch'],
  ['absent.json', 'The schema absent.json does not exist'],
])('the schema %j is an error', async (schema, cause) => {
  const { evidence, assertions, root } = readersOn({ a: '1' });
  const error = await evidence.json('a', { schema }).catch((thrown) => thrown);
  expect(error).toMatchObject({ stopped: 'error', message: expect.stringContaining(cause) });
  expect(error.message).not.toContain(root);
  expect(assertions).toEqual([]);
});

test("takes SchemaStore's workflow schema", async (context) => {
  const { evidence, assertions } = readersOn({
    'schema.json': readFileSync(corpus(context, 'schemas/github-workflow/github-workflows.json')),
    'a.yml': 'on: push\njobs: { a: { runs-on: x, steps: [{ run: ls }] } }',
  });
  await evidence.yaml('a.yml', { schema: 'schema.json' });
  expect(assertions).toMatchObject([{ passed: true }]);
});

test.each([
  { allOf: [{ properties: { kind: true } }], oneOf: [{ properties: { port: true } }, { required: ['path'] }] },
  { properties: { kind: true }, if: { properties: { kind: { const: 'tcp' } } }, then: { properties: { port: true } } },
  { properties: { kind: true, port: true, $dynamicRef: true }, examples: [{ $dynamicRef: '#' }] },
])('the usual ways to close an object are allowed: %j', async (parts) => {
  const { evidence, assertions } = readersOn({ good: { kind: 'tcp', port: 1 }, bad: { kind: 'tcp', host: 1 } });
  const schema = { ...parts, unevaluatedProperties: false };
  await evidence.json('good', { schema });
  await expect(evidence.json('bad', { schema })).rejects.toMatchObject({ stopped: 'stop' });
  expect(assertions).toMatchObject([{ passed: true }, { passed: false, label: 'bad at /host' }]);
});
