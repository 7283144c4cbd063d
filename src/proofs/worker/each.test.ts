import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../tooling/testing/sandboxes.ts';

const run = (bodies, config = {}, files = {}) =>
  resultsOf(
    checksProject(config, Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, [{}, body]])), files),
  );

test('each examines every subject, and says which did not hold', async () => {
  const results = await run({
    mixed: `await t.each('host', ['good', 'bad', 'throws', 'lacks', 'half', 'skipped'], (host) => {
      if (host === 'skipped') return;
      if (host === 'throws') throw new Error('boom');
      if (host === 'lacks' || host === 'half') t.missing('a certificate');
      if (host !== 'lacks') t.expect(host, 'state').not.toBe('bad');
    });`,
    namesakes: `await t.each('user', [{ id: 7, name: 'x' }, { name: 'ann' }, { name: 'ann', ok: true }, { name: 'ann' }], (user) => t.expect(user.ok).toBe(true));`,
    named: `await t.each('row', new Map([['a', 1]]), { name: ([key]) => key }, ([, value]) => t.expect(value).toBe(1));`,
    nested: `await t.each('file', ['a.yaml', 'b.yaml'], (file) => t.each('port', [22, 443], (port) => t.expect(port, 'port').not.toBe(22)));`,
    together: `const slowly = (wait) => async (name) => { await new Promise((done) => setTimeout(done, wait)); t.expect(name).not.toBe('slow'); };
      await Promise.all([t.each('job', ['slow'], slowly(20)), t.each('step', ['quick', 'later'], slowly(15))]);`,
    none: `t.expect(1).toBe(1); await t.each('policy', [], () => {});`,
    unasserted: `await t.each('host', ['a'], () => {});`,
    allowed: `await t.each('policy', [], { allowEmpty: true }, () => {});`,
    nameless: `await t.each('row', [{ id: 'a' }, { port: 1 }], () => t.expect(1).toBe(1));`,
    absent: `await t.each('row', undefined, { allowEmpty: true }, () => {});`,
    text: `await t.each('row', 'abc', () => t.expect(1).toBe(1));`,
    predicate: `await t.each('row', ['a'], () => { t.expect(1).toBe(1); return false; });`,
    unawaited: `t.each('row', ['a'], () => t.expect(1).toBe(1));`,
    mistyped: `await t.each('row', [], { alowEmpty: true }, () => {});`,
  });
  expect(results.mixed).toMatchObject({
    outcome: 'fail',
    subjects: {
      noun: 'host',
      held: 1,
      total: 5,
      short: [
        { name: 'bad', outcome: 'fail' },
        { name: 'throws', outcome: 'error' },
        { name: 'lacks', outcome: 'missing' },
        { name: 'half', outcome: 'partial' },
      ],
    },
    failures: [
      { subject: 'bad', label: 'state', count: 1 },
      { subject: 'throws', label: 'error', count: 1 },
    ],
    missing: ['lacks: a certificate', 'half: a certificate'],
    error: { message: 'throws: Error: boom' },
  });
  expect(results.mixed.stopped).toBeUndefined();
  expect(results).toMatchObject({
    namesakes: {
      subjects: { held: 0, total: 2 },
      failures: [
        { subject: '7', label: 'toBe', count: 1 },
        { subject: 'ann', label: 'toBe', count: 2 },
      ],
    },
    named: { outcome: 'pass', subjects: { held: 1, total: 1, short: [] }, assertions: [{ subject: 'a' }] },
    nested: { subjects: { noun: 'port', held: 2, total: 4, short: [{ name: 'a.yaml 22' }, { name: 'b.yaml 22' }] } },
    together: { subjects: { noun: 'subject', held: 2, total: 3, short: [{ name: 'slow' }] } },
    none: { outcome: 'missing', missing: ['at least one policy to examine'] },
    unasserted: { outcome: 'missing', subjects: { total: 0 } },
    allowed: { outcome: 'pass', assertions: [{ label: '0 policies' }] },
    nameless: { outcome: 'error', error: { message: expect.stringContaining('row at position 2 has no name') } },
    absent: { outcome: 'error', error: { message: expect.stringContaining('was given undefined') } },
    text: { outcome: 'error' },
    predicate: { outcome: 'error' },
    unawaited: { outcome: 'error' },
    mistyped: { outcome: 'error' },
  });
});

test('a result lists every failure by name, with or without each', async () => {
  const results = await run(
    {
      many: `for (let n = 0; n < 250; n++) t.expect.soft(n, 'host ' + n).toBe(-1);`,
      offenders: `t.expect(['a', 'b', 'a', { id: 1 }, 5], 'open ports').toEqual([]); t.expect(1).toBe(2);`,
      length: `t.expect.soft(new Set(['a'])).toHaveLength(0); t.expect.soft(['b']).toEqual(['c']);`,
      schema: `await t.evidence.json('data.json', { schema: { type: 'object', required: ['a', 'b'] } });`,
      crashes: `t.expect.soft(1, 'one').toBe(2); throw new Error('boom');`,
      exits: `t.expect.soft(1, 'one').toBe(2); process.exit(0);`,
      hidden: `const { users } = await t.evidence.json('data.json');
        await t.each('token', users.map((user) => user.token), (token) => t.expect(token.length).toBe(40));`,
    },
    { redact: ['token'] },
    { 'data.json': { users: [{ token: 'marmalade-1' }, { token: 'marmalade-2' }] } },
  );
  const crashed = { stopped: true, failures: [{ label: 'one' }, { label: 'error' }] };
  expect(results.many.failures).toHaveLength(250);
  expect(results.many.stopped).toBeUndefined();
  expect(results).toMatchObject({
    offenders: {
      stopped: true,
      failures: [
        { label: 'open ports', item: 'a', count: 2 },
        { label: 'open ports', item: 'b', count: 1 },
        { label: 'open ports', count: 2 },
      ],
    },
    length: { failures: [{ label: 'toHaveLength', item: 'a' }, { label: 'toEqual' }] },
    schema: { failures: [{ label: 'data.json at /a' }, { label: 'data.json at /b' }] },
    crashes: crashed,
    exits: crashed,
    hidden: { subjects: { total: 2 }, failures: [{ subject: '[redacted]' }, { subject: '[redacted]' }] },
  });
  expect(new Set(results.hidden.failures.map(({ mark }) => mark)).size).toBe(2);
  expect(JSON.stringify(results)).not.toContain('marmalade');
});
