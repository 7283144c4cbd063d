import { expect, test } from 'vitest';
import { withPresentHashes } from '../../model/older-reports.ts';
import { checkResult, failedGate, failing, passing, reportOf, unchecked } from '../../tooling/testing/sample-report.ts';
import { releaseChanges } from './releases.ts';

const release = (report) => ({ report, sourceOf: () => undefined });
const compare = (before, now) => releaseChanges(release(withPresentHashes(before, now.requirements)), release(now));
const kinds = (before, now) => compare(before, now).map(({ kind, id, target }) => [kind, id, target].join(' ').trim());

const reading = (id, sha256) =>
  passing(id, { checks: [checkResult({ receipts: [{ kind: 'read', path: 'run.json', sha256, size: 1 }] })] });
const excluded = (id, reason = 'No browser') => {
  const { status, checks, clauses, ...rest } = passing(id);
  return { ...rest, reason, by: 'ana' };
};
const waiver = (fields) => ({
  requirement: 'a',
  by: 'ana',
  reason: 'Pilot',
  expires: '2030-01-01',
  state: 'active',
  ...fields,
});
const signedOff = (given, quorum = 1) =>
  passing('a', {
    checks: [checkResult({ name: 'sign-off', source: 'sign-off', signOff: { by: ['ana'], quorum, given } })],
  });
const approval = {
  file: 'f',
  by: 'ana',
  verdict: 'approve',
  date: '2030-01-01',
  note: 'Read',
  attachments: [],
  about: [],
  signed: true,
  state: 'current',
};
const decision = (fields) => ({
  id: 'launch',
  title: 'Launch',
  verdict: 'go',
  atLeast: 'pass',
  enforce: false,
  requirements: ['a'],
  blockers: [],
  ...fields,
});

test.for([
  ['nothing', [passing('a')], [passing('a', { line: 9 })], []],
  ['a failure', [passing('a')], [failing('a')], ['regressed a', 'check-changed a']],
  ['a first check', [unchecked('a')], [passing('a')], ['check-changed a', 'improved a']],
  [
    'a rename',
    [passing('a'), passing('b')],
    [passing('c', { was: ['a'] }), passing('d')],
    ['removed b', 'renamed c', 'added d'],
  ],
  ['a softer text', [passing('a')], [passing('a', { hash: 'x', text: 'It MAY hold.' })], ['weakened a', 'reworded a']],
  ['a hash by the newer rule', [passing('a', { hash: 'x' })], [passing('a', { formerHash: 'x' })], []],
  ['an owner', [passing('a')], [passing('a', { owner: 'ana' })], ['edited a']],
  ['evidence', [reading('a', '1'), reading('b', '1')], [reading('a', '2'), reading('b', '2')], ['evidence-changed a']],
  [
    'a longer waiver',
    [passing('a', { waivers: [waiver()] })],
    [passing('a', { waivers: [waiver({ expires: '2031-01-01' })] })],
    ['waiver-added a'],
  ],
  ['a withdrawn waiver', [passing('a', { waivers: [waiver()] })], [passing('a')], ['waiver-removed a']],
  ['a sign-off', [signedOff([])], [signedOff([approval])], ['signed a']],
  [
    'a lost sign-off, and an eased rule',
    [signedOff([approval], 2)],
    [signedOff([])],
    ['regressed a', 'check-changed a', 'signed a'],
  ],
])('%s', ([, before, now, expected]) => expect(kinds(reportOf(before), reportOf(now))).toEqual(expected));

test('exclusions, decisions and the gate', () => {
  const before = reportOf([passing('a')], { excluded: [excluded('b'), excluded('c')], decisions: [decision()] });
  const now = reportOf([passing('b')], {
    excluded: [excluded('a'), excluded('c', 'Too dear')],
    decisions: [decision({ verdict: 'waiting', requirements: [] })],
    gate: failedGate(),
  });
  expect(kinds(before, now)).toEqual([
    'gate-changed gate',
    'decision-changed launch',
    'decision-changed launch',
    'excluded a',
    'excluded c',
    'check-changed b',
    'included b',
  ]);
});

test('a target that is excluded, dropped or new', () => {
  const pass = { status: 'pass', reasons: [] };
  const on = (targets) =>
    reportOf([passing('a', { targets })], {
      targets: Object.fromEntries(Object.keys(targets).map((title) => [title, { title }])),
    });
  const now = on({ web: { excluded: { reason: 'No browser', by: 'ana' } }, watch: pass });
  expect(kinds(on({ web: pass, app: pass }), now)).toEqual([
    'excluded a web',
    'excluded a app',
    'included a watch',
    'improved a',
  ]);
});

test("a target's params", () => {
  const within = (most) =>
    reportOf([passing('a', { checks: [checkResult({ target: 'web' })] })], {
      targets: { web: { title: 'Web', params: { most } } },
    });
  expect(kinds(within(10), within(100))).toEqual(['check-changed a web']);
});

test('what a partial run leaves out is not removed', () => {
  expect(kinds(reportOf([passing('a'), passing('b')]), reportOf([passing('a')], { run: { partial: true } }))).toEqual(
    [],
  );
});
