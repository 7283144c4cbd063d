import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../../tooling/testing/sandboxes.ts';

const stack = `name: web
range: !Ref Range
mode: 0400
rules:
  - { id: a, range: !Ref Range }
  - { id: b, range: 0.0.0.0/0 }
  - { id: c, range: 10.0.0.0/8 }
ranges: [!Ref Range, 10.0.0.0/8]
more: !If [Live, [1], [2]]
`;
const fits = (properties) => `await t.evidence.yaml('stack.yml', { schema: ${JSON.stringify({ properties })} });`;

const CASES = {
  pass: [
    `t.expect(s.name).toBe('web');`,
    `t.expect(s).toBeDefined(); t.expect(s.rules).toHaveLength(3);`,
    `t.expect(s).toMatchObject({ name: 'web' });`,
    `t.expect(Object.keys(s)).toContain('range');`,
    `s.range = 'mine'; t.expect(s.range).toBe('mine');`,
    `t.expect((await t.evidence.yaml('stack.yml', { unresolved: 'keep' })).range).toEqual({ unresolved: '!Ref Range' });`,
    `t.expect((await t.evidence.yaml('stack.yml', { version: '1.1' })).mode).toBe(256);`,
    fits({ name: { const: 'web' } }),
  ],
  missing: [
    `t.expect(s.range).not.toBe('0.0.0.0/0');`,
    `t.expect(s.ranges).toContain('::/0');`,
    `t.expect(s.range).toBe('10.0.0.0/8');`,
    `t.expect('10.0.0.0/8').toBe(s.range);`,
    `t.expect(s.mode & 0o077).toBe(0);`,
    `const isOpen = s.range === '0.0.0.0/0'; t.expect(isOpen).toBe(false);`,
    `const { range, mode } = s; t.expect(range).toBe(1); t.expect(mode).not.toBe(1);`,
    `t.expect(s).toMatchObject({ range: '10.0.0.0/8' });`,
    `t.expect(s).not.toMatchObject({ range: '0.0.0.0/0' });`,
    `t.expect(s).toHaveProperty('range', '10.0.0.0/8');`,
    `t.expect(s).toSatisfy((one) => one.range === '10.0.0.0/8');`,
    `t.expect(s.rules[0]).toEqual({ id: 'a', range: '10.0.0.0/8' });`,
    `t.expect(s.rules.filter((rule) => rule.id === 'a' && rule.range !== '10.0.0.0/8')).toEqual([]);`,
    `t.expect(JSON.stringify(s)).not.toContain('::/0');`,
    `t.expect(s.more.map(String)).toEqual(['1']);`,
    fits({ range: { type: 'string' } }),
    fits({ mode: { anyOf: [{ type: 'integer' }, { type: 'null' }] } }),
  ],
  partial: [`t.expect(s.range).toBe('x'); t.expect(s.name).toBe('web');`],
  fail: [
    `t.expect(s.ranges).not.toContain('10.0.0.0/8');`,
    `t.expect(s.range).toBe('x'); t.expect(s.name).toBe('db');`,
    `const { range, name } = s; t.expect(name).toBe('db');`,
    `t.expect(s).toMatchObject({ range: '10.0.0.0/8', name: 'db' });`,
    `t.expect(s.rules).toEqual([]);`,
    `t.expect(s.rules.filter((rule) => rule.range !== '10.0.0.0/8')).toEqual([]);`,
    `t.expect(s.rules.map((rule) => rule.range)).not.toContain('0.0.0.0/0');`,
    fits({ range: { type: 'integer' }, name: { const: 'db' } }),
  ],
};
const perRule = `await t.each('rule', s.rules, (rule) => t.expect(rule.range).not.toBe('0.0.0.0/0'));`;

test('an assertion on an unresolved value neither passes nor fails, and others are judged as ever', async () => {
  const bodies = [...Object.values(CASES).flat(), perRule];
  const checks = bodies.map((body, at) => [`c${at}`, [{}, `const s = await t.evidence.yaml('stack.yml'); ${body}`]]);
  const results = await resultsOf(checksProject({}, Object.fromEntries(checks), { 'stack.yml': stack }));
  const resultOf = (body) => results[`c${bodies.indexOf(body)}`];
  for (const [outcome, some] of Object.entries(CASES)) {
    for (const body of some) expect.soft(resultOf(body).outcome, body).toBe(outcome);
  }
  expect(resultOf(CASES.missing[0]).missing).toEqual(['the value of range in stack.yml:2 (it has the tag !Ref)']);
  expect(resultOf(perRule).subjects).toMatchObject({
    held: 1,
    short: [
      { name: 'a', outcome: 'missing' },
      { name: 'b', outcome: 'fail' },
    ],
  });
});

test('the lock names an unresolved value without its line', async () => {
  const body = `t.expect((await t.evidence.yaml('stack.yml')).range).toBe('x');`;
  const project = checksProject({}, { one: [{}, body] }, { 'stack.yml': stack });
  await project.upheld('accept', '--reason', 'Known');
  expect(project.read('upheld.lock')).toContain('the value of range in stack.yml (it has the tag !Ref)');
  project.write({ 'stack.yml': `# A comment\n${stack}` });
  expect(await project.upheld('check', '--ci', '--frozen')).toMatchObject({ exitCode: 0 });
});
