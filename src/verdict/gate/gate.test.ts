import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OUTCOMES } from '../../model/check.ts';
import { accepted, caseOf, requirement, result } from '../../tooling/testing/cases.ts';
import { judge } from '../judge.ts';
import { worstCases } from '../test-cases.ts';

const RANK = { pass: 3, partial: 2, missing: 1, blocked: 1, fail: 0, error: 0 };
const passing = { results: [result('pass')] };
const gateOf = (before, now) => judge(caseOf({ baseline: before && accepted(before), ...now })).gate;
const open = ({ findings }) => findings.filter(({ lifted }) => !lifted).map(({ rule }) => rule);
const a = (fields) => ({ requirements: [requirement('a', fields)] });
const two = { text: 'X MUST go. Y MUST stop.', clauses: ['X MUST go.', 'Y MUST stop.'] };
const child = requirement('b', { refines: ['a'] });
const brokenFile = { checkFiles: [{ file: 'checks/a.check.ts', sha256: '', broken: true }] };
const decision = (fields) => ({
  id: 'ship',
  title: 'Ship',
  requires: ['*'],
  atLeast: 'pass',
  enforce: true,
  ...fields,
});
const waiver = (fields) => ({ requirement: 'a', by: 'owner', reason: 'Pilot', expires: '2027-01-15', ...fields });
const waived = (fields) => ({ approvers: ['owner'], waivers: [waiver(fields)] });

test.each(OUTCOMES.flatMap((before) => OUTCOMES.map((now) => [before, now])))('%s then %s', (before, now) => {
  const lower = RANK[now] < RANK[before];
  const { exitCode } = gateOf({ results: [result(before)] }, { results: [result(now)] });
  expect(exitCode).toBe(!lower ? 0 : now === 'blocked' ? 3 : 1);
});

const SETBACKS = [
  ['a lower outcome', passing, { results: [result('fail')] }, ['regressed']],
  [
    'something newly missing',
    { results: [result('partial')] },
    { results: [result('partial', { missing: ['other'] })] },
    ['regressed'],
  ],
  ['a check that held is gone', passing, {}, ['check-removed']],
  ['a partial check in its place', passing, { results: [result('partial', { name: 'new' })] }, ['check-removed']],
  [
    'one check in place of two',
    { results: [result('pass'), result('pass', { name: 'two' })] },
    { results: [result('pass', { name: 'new' })] },
    ['check-removed'],
  ],
  ['a failing check is gone', { results: [result('fail')] }, {}, ['check-removed']],
  [
    'a passing check in place of an error',
    { results: [result('error')] },
    { results: [result('pass', { name: 'new' })] },
    ['check-removed'],
  ],
  [
    'a missing check is gone, and the status rises',
    { results: [result('pass'), result('missing', { name: 'two' })] },
    passing,
    ['check-removed'],
  ],
  ['a sign-off in place of a check', passing, { results: [result('pass', { source: 'sign-off' })] }, ['check-removed']],
  [
    'a check in place of a sign-off',
    { results: [result('missing', { source: 'sign-off' })] },
    passing,
    ['check-removed'],
  ],
  [
    'a test in place of another, beside an unbound failure',
    passing,
    { results: [result('pass', { name: 'new', source: 'junit' })], unboundFailures: [{ name: 'It cannot load.' }] },
    ['check-removed'],
  ],
  [
    'a proven clause lost by a partial requirement',
    { ...a({ ...two, gap: 'Half' }), ...passing },
    { ...a({ ...two, gap: 'Half' }), results: [result('pass', { covers: ['go'] })] },
    ['uncovered'],
  ],
  [
    'a parent reworded over a child that held',
    { requirements: [requirement('a'), child], results: [result('pass', { requirements: ['b'] })] },
    {
      requirements: [requirement('a', { text: 'It MUST NOT work.' }), child],
      results: [result('pass', { requirements: ['b'] })],
    },
    ['stale'],
  ],
  [
    'a dropped refines',
    { requirements: [requirement('a', { refines: ['b'] }), requirement('b')] },
    { requirements: [requirement('a'), requirement('b')] },
    ['unlinked'],
  ],
  ['a new failing check', undefined, { results: [result('fail')] }, ['new-failure']],
  ['a new error, despite gap', undefined, { ...a({ gap: 'Known' }), results: [result('error')] }, ['new-failure']],
  [
    'a regression, despite gap',
    passing,
    { ...a({ gap: 'Known' }), results: [result('fail')] },
    ['regressed', 'known-gap'],
  ],
  ['stale text', passing, { ...passing, ...a({ text: 'It MUST try.' }) }, ['stale']],
  [
    'an uncovered clause',
    { ...passing, ...a(two) },
    { ...a(two), results: [result('pass', { covers: ['go'] })] },
    ['uncovered'],
  ],
  ['a known gap', passing, { ...passing, ...a({ gap: 'Known' }) }, ['known-gap']],
  ['a requirement that is gone', {}, { requirements: [requirement('b')] }, ['removed']],
];

test.each(SETBACKS)('%s fails', (_, before, now, rules) => {
  const gate = gateOf(before, now);
  expect([gate.exitCode, open(gate)]).toEqual([1, rules]);
});

test.each(SETBACKS)('%s is lifted by a waiver, and by accepting it', (_, before, now) => {
  expect(gateOf(before, { ...now, config: waived() }).exitCode).toBe(0);
  const base = {
    baseline: before ? accepted(before) : new Map(),
    requirements: [],
    config: caseOf().config,
    changedFiles: new Set(),
  };
  const baseline = accepted({ ...now, baseline: base.baseline }, 'Agreed with the owner');
  expect(judge(caseOf({ ...now, baseline, frozen: true })).gate.exitCode).toBe(0);
  const { gate } = judge(caseOf({ ...now, baseline, base }));
  expect([gate.exitCode, gate.findings[0].lifted]).toEqual([0, { by: 'accepted', reason: 'Agreed with the owner' }]);
});

test.each([
  ['a new requirement with no check', passing, { ...passing, requirements: [requirement('a'), requirement('b')] }],
  ['a new missing check', {}, { results: [result('missing')] }],
  ['a new failure of a known gap', undefined, { ...a({ gap: 'Known' }), results: [result('fail')] }],
  ['a check that moved to another file', passing, { results: [result('pass', { file: 'checks/b.check.ts' })] }],
  ['a missing check that is gone, with no rise', { results: [result('missing')] }, {}],
  [
    'a missing check that another replaces',
    { results: [result('missing')] },
    { results: [result('missing', { name: 'new' })] },
  ],
  [
    'a rename with was',
    passing,
    { requirements: [requirement('b', { was: ['a'] })], results: [result('pass', { requirements: ['b'] })] },
  ],
])('%s holds, even when frozen', (_, before, now) => {
  expect(gateOf(before, { ...now, frozen: true })).toEqual({ verdict: 'holds', exitCode: 0, findings: [] });
});

test('in a lock, [redacted] stands for any text, but for one item only', () => {
  const lacking = (...missing) => ({ results: [result('missing', { missing })] });
  const exitCode = (...now) => gateOf(lacking('[redacted] approval'), { ...lacking(...now), frozen: true }).exitCode;
  expect([exitCode('admin approval'), exitCode('admin key'), exitCode('an approval', 'my approval')]).toEqual([
    0, 1, 1,
  ]);
});

test('a test case is the same check whether or not its run knew of a secret in its name', () => {
  const named = (name) => ({ results: [result('fail', { name, source: 'junit' })] });
  const [plain, hidden] = [named('logs in as admin'), named('logs in as [redacted]')];
  expect([gateOf(plain, hidden).findings, gateOf(hidden, plain).findings]).toEqual([[], []]);
  expect(worstCases([...plain.results, ...hidden.results])).toEqual(hidden.results);
});

test('a new passing check replaces one that is gone', () => {
  expect(gateOf(passing, { results: [result('pass', { name: 'new' })] }).exitCode).toBe(0);
});

test('`was` on another requirement does not make a proven one vanish', () => {
  const before = {
    requirements: [requirement('a'), requirement('b', { text: 'B MUST be.' })],
    results: [result('pass', { requirements: ['b'] })],
  };
  expect(open(gateOf(before, a({ was: ['b'] })))).toEqual(['check-removed', 'stale']);
});

test('a broken file makes its baseline checks errors, and no waiver lifts it', () => {
  const { gate, requirements } = judge(caseOf({ baseline: accepted(passing), ...brokenFile, config: waived() }));
  expect([open(gate), requirements[0].checks[0].outcome]).toEqual([['check-file'], 'error']);
});

test('without --frozen no improvement fails the gate; with it, each does', () => {
  const outcome = fc.constantFrom(...OUTCOMES);
  const steps = fc.array(
    fc.tuple(outcome, outcome).map((pair) => pair.sort((x, y) => RANK[x] - RANK[y])),
    { maxLength: 5 },
  );
  fc.assert(
    fc.property(steps, (pairs) => {
      const side = (index) => ({ results: pairs.map((pair, at) => result(pair[index], { name: `c${at}` })) });
      const improved = pairs.some(([from, to]) => RANK[to] > RANK[from] && to !== 'blocked');
      expect(gateOf(side(0), side(1)).exitCode).toBe(0);
      expect(gateOf(side(0), { ...side(1), frozen: true }).exitCode).toBe(improved ? 1 : 0);
    }),
    { seed: 2, numRuns: 500 },
  );
});

describe('blocked checks', () => {
  const blocked = { results: [result('blocked')] };
  test('a failing check that is now blocked is no improvement', () => {
    const beside = (outcome) => ({ results: [result(outcome), result('pass', { name: 'two' })] });
    const { gate, changes } = judge(caseOf({ baseline: accepted(beside('fail')), ...beside('blocked'), frozen: true }));
    expect([gate.findings, changes]).toEqual([[], []]);
  });

  test.each([undefined, passing, { results: [result('fail')] }])(
    'with a failed assertion cannot tell, until a reason is recorded',
    (before) => {
      const now = { results: [result('blocked', { assertions: [{ label: 'exit code', passed: false }] })] };
      expect(gateOf(before, now)).toMatchObject({
        exitCode: 3,
        findings: [{ rule: 'blocked-failure', environmental: true }],
      });
      const baseline = accepted({ ...now, baseline: before && accepted(before) });
      expect(judge(caseOf({ ...now, baseline })).gate.exitCode).toBe(0);
      expect(open(judge(caseOf({ baseline })).gate)).toEqual(['check-removed']);
    },
  );

  test('only warn outside CI', () => {
    expect(gateOf(passing, { ...blocked, ci: false })).toMatchObject({ verdict: 'cannot-tell', exitCode: 0 });
  });

  test.each([
    ['another failure', passing, { results: [result('blocked'), result('fail', { name: 'two' })] }],
    ['stale text', passing, { ...blocked, ...a({ text: 'It MUST try.' }) }],
    ['narrowed covers', { ...passing, ...a(two) }, { ...a(two), results: [result('blocked', { covers: ['go'] })] }],
    ['an enforced decision that never was go', undefined, { ...blocked, config: { decisions: [decision()] } }],
  ])('do not hide %s', (_, before, now) => {
    expect(gateOf(before, now).exitCode).toBe(1);
  });

  test('leave an enforced decision undecided, and the baseline as it was', () => {
    expect(gateOf(passing, { ...blocked, config: { decisions: [decision()] } }).exitCode).toBe(3);
    expect(accepted({ ...blocked, baseline: accepted(passing) })).toEqual(accepted(passing));
  });
});

describe('waivers', () => {
  test.each([
    [{}, 'fail', 'active', 0, undefined],
    [{ expires: '2027-01-14' }, 'fail', 'expired', 1, 'waiver-expired'],
    [{ by: 'author' }, 'fail', 'unauthorised', 1, 'waiver-unauthorised'],
    [{}, 'pass', 'unneeded', 0, 'waiver-unneeded'],
  ])('%j over a %s is %s', (fields, outcome, state, exitCode, code) => {
    const verdict = judge(caseOf({ baseline: accepted(passing), results: [result(outcome)], config: waived(fields) }));
    expect(verdict.requirements[0]).toMatchObject({
      status: outcome === 'pass' ? 'pass' : 'gap',
      waivers: [{ state }],
    });
    expect([verdict.gate.exitCode, verdict.diagnostics[0]?.code]).toEqual([exitCode, code]);
  });

  test('accept leaves a waived regression out of the baseline, unless it is named', () => {
    const now = { baseline: accepted(passing), results: [result('fail')], config: waived() };
    expect(accepted(now).get('a').status).toBe('pass');
    expect(accepted({ ...now, filters: ['a'] }).get('a').status).toBe('gap');
  });
});

describe('decisions', () => {
  test.each([
    ['pass', {}, {}, 'go'],
    ['partial', {}, {}, 'waiting'],
    ['partial', { atLeast: 'partial' }, {}, 'go'],
    ['missing', { atLeast: 'partial' }, {}, 'waiting'],
    ['blocked', {}, {}, 'waiting'],
    ['fail', { atLeast: 'partial' }, {}, 'no-go'],
    ['error', {}, {}, 'no-go'],
    ['fail', {}, waived(), 'go-with-waivers'],
    ['fail', {}, waived({ expires: '2020-01-01' }), 'no-go'],
    ['pass', { requires: ['nothing'] }, {}, 'waiting'],
  ])('%s with %j and %j is %s', (outcome, fields, config, verdict) => {
    const now = { results: [result(outcome)] };
    const judged = judge(
      caseOf({ ...now, baseline: accepted(now), config: { ...config, decisions: [decision(fields)] } }),
    );
    expect([judged.decisions[0].verdict, judged.gate.exitCode]).toEqual([verdict, verdict.startsWith('go') ? 0 : 1]);
  });

  test('name who acts next, gate only when enforced, and are left out of a filtered run', () => {
    const given = caseOf({
      ...a({ owner: 'operator', action: 'Send the log' }),
      config: { decisions: [decision({ enforce: false })] },
    });
    expect(judge(given)).toMatchObject({
      gate: { exitCode: 0 },
      decisions: [{ blockers: [{ id: 'a', owner: 'operator', action: 'Send the log' }] }],
    });
    expect(judge({ ...given, filters: ['a'] }).decisions).toEqual([]);
  });
});

test('a rename whose `was` is dropped before the merge says to keep it', () => {
  const renamed = (was) => ({
    requirements: [requirement('z', { was })],
    results: [result('pass', { requirements: ['z'] })],
  });
  const base = { ...caseOf(), baseline: accepted(passing), changedFiles: new Set() };
  const baseline = accepted({ ...renamed(['a']), baseline: base.baseline });
  expect(judge(caseOf({ ...renamed([]), baseline, base })).gate.findings).toMatchObject([
    { rule: 'removed', id: 'a', message: expect.stringContaining('`was` of z') },
  ]);
});
