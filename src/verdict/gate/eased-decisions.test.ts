import { expect, test } from 'vitest';
import { caseOf, requirement } from '../../tooling/testing/cases.ts';
import { easedDecisions } from './eased-decisions.ts';

const ship = { id: 'ship', title: 'Ship', requires: ['send.*'], atLeast: 'pass', enforce: true };
const [safe, log] = [requirement('send.safe'), requirement('send.log')];
const child = requirement('limit', { refines: ['send.safe'] });

function warnings({ decisions = [ship], requirements = [safe, log, child] }) {
  const base = { requirements: [safe, log, child], config: { decisions: [ship] } };
  return easedDecisions(caseOf({ base, requirements, config: { decisions } })).map(({ message }) => message);
}

test.each([
  ['settles for partial', { decisions: [{ ...ship, atLeast: 'partial' }] }],
  ['rests on send.log', { decisions: [{ ...ship, requires: ['send.safe'] }] }],
  ['rests on log', { requirements: [safe, requirement('log', { was: ['send.log'] }), child] }],
  ['rests on limit', { requirements: [safe, log, requirement('limit')] }],
])('a change that asks less is pointed out: %s', (text, change) => {
  expect(warnings(change)).toEqual([expect.stringContaining(text)]);
});

test('a wider pattern, or a rename within it, asks no less', () => {
  expect(warnings({ decisions: [{ ...ship, requires: ['*'] }] })).toEqual([]);
  expect(warnings({ requirements: [safe, requirement('send.record', { was: ['send.log'] }), child] })).toEqual([]);
});
