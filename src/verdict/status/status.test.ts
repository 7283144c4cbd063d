import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OUTCOMES } from '../../model/check.ts';
import { accepted, caseOf, requirement, result } from '../../tooling/testing/cases.ts';
import { judge } from '../judge.ts';

const resultsOf = (outcomes, fields) =>
  outcomes.map((outcome, index) => result(outcome, { name: `c${index}`, ...fields }));
const first = (fields) => judge(caseOf(fields)).requirements[0];
const kinds = ({ reasons }) => reasons.map(({ kind }) => kind);

test.each([
  [['fail'], {}, 'gap', ['failed']],
  [['error'], {}, 'gap', ['error']],
  [['pass', 'error', 'fail', 'missing'], {}, 'gap', ['failed', 'error']],
  [['fail'], { gap: 'Not built' }, 'gap', ['failed']],
  [[], {}, 'gap', ['unchecked']],
  [['missing'], {}, 'gap', ['missing']],
  [['blocked'], {}, 'gap', ['blocked']],
  [[], { gap: 'Not built' }, 'gap', ['known-gap', 'unchecked']],
  [['partial'], {}, 'partial', ['missing', 'uncovered']],
  [['pass', 'missing'], {}, 'partial', ['missing']],
  [['pass', 'blocked'], {}, 'partial', ['blocked']],
  [['pass'], { gap: 'Half built' }, 'partial', ['known-gap']],
  [['pass'], { gap: '' }, 'partial', ['known-gap']],
  [['pass', 'pass'], {}, 'pass', []],
])('%j with %j is %s, for %j', (outcomes, fields, status, reasons) => {
  const judged = first({ requirements: [requirement('a', fields)], results: resultsOf(outcomes) });
  expect([judged.status, kinds(judged)]).toEqual([status, reasons]);
});

test('new text is stale only where something held', () => {
  const reworded = { requirements: [requirement('a', { text: 'It MUST work well.' })], results: [result('pass')] };
  expect(kinds(first({ ...reworded, baseline: accepted({ results: [result('pass')] }) }))).toEqual(['stale']);
  expect(first({ ...reworded, baseline: accepted({ results: [result('missing')] }) }).status).toBe('pass');
});

test('no mix of outcomes with a failure, or with no passing check, gives pass', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...OUTCOMES), { maxLength: 5 }), fc.boolean(), (outcomes, hasClause) => {
      const requirements = [requirement('a', hasClause ? {} : { clauses: [] })];
      const { status, reasons } = first({ requirements, results: resultsOf(outcomes) });
      expect(status === 'pass').toBe(outcomes.length > 0 && outcomes.every((outcome) => outcome === 'pass'));
      expect(reasons.length === 0).toBe(status === 'pass');
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('clauses', () => {
  const clauses = ['It MUST log to stderr.', 'Hosts MUST need --unsandboxed — always.', 'It MUST NOT use a.b.'];
  const requirements = [requirement('a', { text: `Some context. ${clauses.join(' ')}`, clauses })];
  const judged = (...results) => first({ requirements, results });
  const states = (...results) => judged(...results).clauses.map(({ state }) => state);

  test.each([
    ['log to\n   *stderr*', ['proven', 'unproven', 'unproven']],
    ['need `--unsandboxed` -- always', ['unproven', 'proven', 'unproven']],
    ['NOT use <<a.b>>', ['unproven', 'unproven', 'proven']],
    ['NOT use [that](#a.b)', ['unproven', 'unproven', 'proven']],
    ['It MUST log to stderr. Hosts', ['proven', 'unproven', 'unproven']],
    ['Some context', ['unproven', 'unproven', 'unproven']],
  ])('the quote %j', (quote, expected) => {
    expect(states(result('pass', { covers: [quote] }))).toEqual(expected);
  });

  test.each([
    ['catalog', ['proven', 'unproven', 'unproven']],
    ['log', ['unproven', 'proven', 'proven']],
    ['rotate the log', ['unproven', 'unproven', 'proven']],
    ['rotat', ['unproven', 'unproven', 'proven']],
  ])('among short clauses the quote %j claims no more than it says', (quote, expected) => {
    const clauses = ['catalog', 'log', 'rotate the log'];
    const requirements = [requirement('a', { text: `It MUST: ${clauses.join(' ')}`, clauses })];
    const [judged] = judge(caseOf({ requirements, results: [result('pass', { covers: [quote] })] })).requirements;
    expect(judged.clauses.map(({ state }) => state)).toEqual(expected);
  });

  test('an unproven clause makes it partial, and a failing check marks only its own', () => {
    const covering = result('pass', { covers: ['log', 'Hosts'] });
    expect(judged(covering)).toMatchObject({ status: 'partial', reasons: [{ kind: 'uncovered' }] });
    expect(judged(covering).reasons[0].message).toContain('2 of 3');
    expect(states(covering, result('fail', { name: 'two', covers: ['Hosts'] }))).toEqual([
      'proven',
      'failing',
      'unproven',
    ]);
  });

  test.each(['MUST log to a file', '**'])('the lost quote %j is an error', (quote) => {
    const [check] = judged(result('pass', { covers: [quote] })).checks;
    expect(check.outcome).toBe('error');
    expect(check.error.message).toContain('It MUST log to stderr.');
  });
});

describe('refines', () => {
  const family = (parent) => [
    requirement('a', parent),
    requirement('b', { refines: ['a'] }),
    requirement('c', { refines: ['b'] }),
  ];
  const below = (outcome) => [result('pass', { requirements: ['b'] }), result(outcome, { requirements: ['c'] })];

  test.each([
    ['pass', 'pass', undefined],
    ['partial', 'partial', undefined],
    ['missing', 'partial', undefined],
    ['fail', 'gap', true],
    ['error', 'gap', true],
  ])('a grandchild that is %s makes the top %s', (outcome, status, failing) => {
    const judged = first({ requirements: family({ clauses: [] }), results: below(outcome) });
    expect([judged.status, judged.failing, kinds(judged)]).toEqual([
      status,
      failing,
      status === 'pass' ? [] : ['child'],
    ]);
  });

  test("children cover none of their parent's clauses", () => {
    expect(kinds(first({ requirements: family({}), results: below('pass') }))).toEqual(['uncovered']);
  });

  test('the gate names the child alone', () => {
    const requirements = family({ clauses: [] });
    const baseline = accepted({ requirements, results: below('pass') });
    const { gate } = judge(caseOf({ requirements, results: below('fail'), baseline }));
    expect(gate.findings.map(({ id }) => id)).toEqual(['c']);
  });
});
