import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const holds = 't.expect(1).toBe(1);';
const stale = `requireFresh(t, 'a scan', { madeAt: '2001-01-01', maxAgeDays: 1 });`;
const denial = (code) => `throw Object.assign(new Error('no'), { code: '${code}', path: '/srv/data' });`;

// Name, body, outcome, text that the result must hold, options.
const ROWS = [
  ['a failed assertion', `t.expect('bridge', 'mode').toBe('none');`, 'fail', '"label":"mode"'],
  ['a caught failure', `try { t.expect(1).toBe(2); } catch {} ${holds}`, 'fail'],
  ['a failed schema', `await t.evidence.json('data.json', { schema: { type: 'array' } });`, 'fail'],
  ['a failure, then a throw', `try { t.expect(1).toBe(2); } finally { throw new Error('later'); }`, 'fail'],
  ['a failure, then an exit', `try { t.expect(1).toBe(2); } finally { process.exit(0); }`, 'fail'],
  ['a failure that says permission denied', `t.expect('EACCES: permission denied').toBe('');`, 'fail'],
  ['a failure in a timer', `${holds} setTimeout(() => t.expect(1).toBe(2), 50);`, 'fail'],
  ['a failed resolves', `await t.expect(Promise.resolve(1)).resolves.toBe(2);`, 'fail', '"actual":"1"'],
  ['a failed rejects', `await t.expect(Promise.resolve(1)).rejects.toThrow();`, 'fail'],
  ['a failure of node:assert', `assert.equal(1, 2);`, 'fail'],
  ['a soft failure', `t.expect.soft(1).toBe(2); t.expect.soft(1, 'second').toBe(3);`, 'fail', '"label":"second"'],
  ['toMatchObject on an absent value', `t.expect(undefined).not.toMatchObject({ open: true });`, 'fail', 'object'],
  ['toContain on a mapping', `t.expect({ root: 1 }).not.toContain('root');`, 'fail', 'list'],
  ['the same, resolved', `await t.expect(Promise.resolve({ root: 1 })).resolves.not.toContain('root');`, 'fail'],
  ['a match for an absent value', `t.expect('text').toMatch(undefined);`, 'fail', 'to look for'],
  ['a search for an absent value', `t.expect('text').not.toContain(undefined);`, 'fail', 'to look for'],
  ['a count that falls short', `t.present(1, 3); ${holds}`, 'partial'],
  ['a count that is no number', `t.present(NaN, 3); ${holds}`, 'error', 'whole numbers'],
  ['one of no choices', `t.expect(1).toBeOneOf([]);`, 'fail'],
  ['an async predicate', `t.expect(1).toSatisfy(async () => false);`, 'fail'],
  ['a false predicate', `t.expect(1).toSatisfy((value) => value > 1);`, 'fail'],
  ['toSatisfy and toBeOneOf', `t.expect(1).toSatisfy((value) => value > 0); t.expect(1).toBeOneOf([1, 2]);`, 'pass'],
  ['a variable that is set', `process.env.LEFT = '1'; ${holds}`, 'pass'],
  ['a check after that', `t.expect(process.env.LEFT).toBeUndefined();`, 'pass'],
  ['returning false', `${holds} return false;`, 'error', 'returned false'],
  ['a throw', `${holds} throw new Error('boom');`, 'error', 'boom'],
  ['a thrown undefined', `${holds} throw undefined;`, 'error'],
  ['a stray rejection', `${holds} Promise.reject(new Error('stray'));`, 'error', 'stray'],
  ['a hang', `${holds} await new Promise(() => {});`, 'error', 'timed out', '{ timeout: 300 }'],
  ['a busy loop', `${holds} for (;;);`, 'error', 'timed out', '{ timeout: 300 }'],
  ['an exit', `${holds} process.exit(0);`, 'error', 'ended its process'],
  ['malformed evidence, caught', `await t.evidence.json('bad.json').catch(() => {}); ${holds}`, 'error', 'bad.json'],
  ['an unawaited read', `${holds} t.evidence.json('data.json');`, 'error', 'await'],
  ['an unawaited resolves', `${holds} t.expect(Promise.resolve(1)).resolves.toBe(1);`, 'error', 'await'],
  ['an async forEach', `${holds} [1].forEach(async () => { await t.evidence.json('data.json'); ${holds} });`, 'error'],
  ['undefined against undefined', `t.expect({}.a).toBe({}.b);`, 'error', 'toBeUndefined'],
  ['the same, softly and deeply', `${holds} t.expect.soft({}.a).toEqual({}.b);`, 'error', 'toBeUndefined'],
  ['the same, polled', `await t.expect.poll(() => undefined).toStrictEqual(undefined);`, 'error', 'toBeUndefined'],
  ['an assertion on stale evidence', `${stale} ${holds}`, 'missing'],
  ['a failure on stale evidence', `${stale} t.expect(1).toBe(2);`, 'fail'],
  ['subjects of stale evidence', `${stale} await t.each('row', ['a'], () => { ${holds} });`, 'missing', '"held":0'],
  [
    'one subject with stale evidence',
    `await t.each('scan', ['old', 'new'], (scan) => { if (scan === 'old') ${stale} ${holds} });`,
    'partial',
    '"short":[{"name":"old","outcome":"missing"}]',
  ],
  ['an assertion on a promise', `t.expect(Promise.resolve(false)).toBeTruthy();`, 'error', 'promise'],
  ['expect with no matcher', `${holds} t.expect(false).toBeTruthy;`, 'error', 'no matcher'],
  ['a Chai property', `${holds} t.expect(false).to.be.true;`, 'error', 'not a matcher'],
  ['an undeclared need, caught', `await t.run('true').catch(() => {}); ${holds}`, 'error', 'exec'],
  ['nothing at all', `await t.evidence.json('data.json');`, 'error', 'without asserting'],
  ['an unknown option', holds, 'error', 'timeot', '{ timeot: 5 }'],
  ['an unknown need', holds, 'error', 'needs', `{ needs: ['gpu'] }`],
  ['a check inside a check', `${holds} check('a', 'inner', () => {});`, 'error'],
  ['an error beside a block', `try { t.blocked('vault'); } finally { throw new Error('boom'); }`, 'error'],
  ['blocked()', `${holds} t.missing('log'); t.blocked('vault');`, 'blocked', 'vault'],
  ['a caught block', `try { t.blocked('vault'); } catch {} ${holds}`, 'blocked'],
  ['a real denied write', `fs.writeFileSync('written.txt', '');`, 'blocked'],
  ...['EROFS', 'EACCES', 'EPERM', 'ENETUNREACH'].map((code) => [code, denial(code), 'blocked', '/srv/data']),
  ['a need that the sandbox lacks', `throw new Error('ran');`, 'blocked', 'exec', `{ needs: ['exec'] }`],
  ['an assertion and a missing item', `${holds} t.missing('log');`, 'partial', 'log'],
  ['an assertion and an absent file', `${holds} await t.evidence.json('absent.json');`, 'partial', 'absent.json'],
  ['only a missing item', `t.missing('log');`, 'missing'],
  ['only an absent file', `await t.evidence.text('absent.txt'); ${holds}`, 'missing', 'absent.txt'],
  ['an assertion', holds, 'pass'],
  ['a schema alone', `await t.evidence.json('data.json', { schema: { type: 'object' } });`, 'pass'],
  [
    'not, resolves and rejects',
    `t.expect(1).not.toBe(2); await t.expect(Promise.resolve(1)).resolves.not.toBe(2); await t.expect(Promise.reject(new Error('x'))).rejects.toThrow('x');`,
    'pass',
  ],
  [
    'asymmetric matchers',
    `t.expect({ a: 'xy' }).toEqual({ a: t.expect.stringContaining('x') }); t.expect(1).toEqual(t.expect.any(Number));`,
    'pass',
  ],
  [
    'reads in parallel',
    `t.expect(await Promise.all([t.evidence.json('data.json'), t.evidence.exists('x')])).toHaveLength(2);`,
    'pass',
  ],
  [
    'megabytes of output',
    `for (let i = 0; i < 20; i++) console.log('x'.repeat(2 ** 20)); fs.writeSync(1, '{"type":'); ${holds}`,
    'pass',
  ],
  ['a timer left to exit later', `${holds} setTimeout(() => process.exit(1), 1500);`, 'pass'],
  ['a slow check after it', `await new Promise((done) => setTimeout(done, 900)); ${holds}`, 'pass'],
  [
    'a write to scratch',
    `fs.writeFileSync(t.scratch + '/a', 'x'); t.expect(fs.readdirSync(t.scratch)).toEqual(['a']);`,
    'pass',
  ],
  [
    'a control that fails',
    `t.expect((await t.evidence.json('data.json')).on).toBe(true);`,
    'pass',
    '"outcome":"fail"',
    `{ rejects: [{ 'data.json': 'off.json' }] }`,
  ],
  [
    'a control that passes',
    `t.expect(await t.evidence.json('data.json')).toBeDefined();`,
    'error',
    'off.json',
    `{ rejects: [{ 'data.json': 'off.json' }] }`,
  ],
  [
    'a control that is absent',
    `t.expect((await t.evidence.json('data.json')).on).toBe(true);`,
    'error',
    'gone.json',
    `{ rejects: [{ 'data.json': 'gone.json' }] }`,
  ],
  [
    'a control that is malformed',
    `t.expect((await t.evidence.json('data.json')).on).toBe(true);`,
    'error',
    'bad.json',
    `{ rejects: [{ 'data.json': 'bad.json' }] }`,
  ],
];

test('each way for a check to end has its outcome, and costs no other check its own', async () => {
  const { json } = project({
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      `import assert from 'node:assert'; import fs from 'node:fs'; import { requireFresh } from 'upheld';`,
      ...ROWS.map(([name, body, , , options = '{}']) => `check('a', '${name}', ${options}, async (t) => { ${body} });`),
    ),
    'data.json': { on: true },
    'off.json': { on: false },
    'bad.json': '{ "on": ',
  });
  const { checks } = (await json('check', '--sandbox', 'node')).requirement('a');
  expect(checks.map(({ name, outcome }) => [name, outcome])).toEqual(ROWS.map(([name, , outcome]) => [name, outcome]));
  for (const [index, [name, , , text = '']] of ROWS.entries()) {
    const { name: _, needs, ...observed } = checks[index];
    expect(JSON.stringify(observed), name).toContain(text);
    expect(observed.line, name).toBe(index + 3);
  }
  expect(checks[0].assertions).toMatchObject([
    { expected: '"none"', actual: '"bridge"', file: 'checks/a.check.ts', line: 3 },
  ]);
});
