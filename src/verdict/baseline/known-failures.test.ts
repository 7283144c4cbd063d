import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLock } from '../../inputs/lock/format-lock.ts';
import { parseLock } from '../../inputs/lock/lock-format.ts';
import { converted } from '../../inputs/lock/older-locks.ts';
import { defaultConfig } from '../../model/config.ts';
import { shownFailure } from '../../model/failure.ts';
import { joinResults } from '../../proofs/saved-reports/join-results.ts';
import { accepted, caseOf, requirement, result } from '../../tooling/testing/cases.ts';
import { project } from '../../tooling/testing/project.ts';
import { judge, judgeShard } from '../judge.ts';
import { reconcile } from './reconcile.ts';

const failure = (given) => ({
  label: 'non-root',
  count: 1,
  ...(typeof given === 'string' ? { subject: given } : given),
});
const failing = (...all) => ({
  results: [all.length > 0 ? result('fail', { failures: all.map(failure) }) : result('pass')],
});
const stored = (fields, reason) => parseLock(formatLock(accepted(fields, reason))).baseline;
const baseOf = (baseline, more) => ({ ...caseOf(), baseline, changedFiles: new Set(), ...more });
const open = (fields) =>
  judge(caseOf(fields))
    .gate.findings.filter(({ lifted }) => !lifted)
    .map(({ rule, message }) => `${rule}: ${message}`);
const states = ({ requirements }) => requirements[0].checks[0].failures?.map(({ state }) => state) ?? [];

test('the gate fails exactly when a subject fails that did not, also through shards and with hidden names', async () => {
  const names = ['web', 'api', 'db', 'job', 'user "a"', 'user\nb', 'user c', 'user d'];
  const anyRun = fc.record({ subjects: fc.shuffledSubarray(names), hidden: fc.subarray(names) });
  const runOf = ({ subjects, hidden }) =>
    failing(
      ...subjects.map((name) => shownFailure(failure(name), (text) => (hidden.includes(text) ? '[redacted]' : text))),
    );
  const requirements = [requirement('a'), requirement('b')];
  const config = defaultConfig();
  const other = result('pass', { requirements: ['b'], name: 'two' });
  await fc.assert(
    fc.asyncProperty(anyRun, anyRun, fc.boolean(), async (first, second, hasBase) => {
      const baseline = stored({ requirements, results: [...runOf(first).results, other] });
      const base = hasBase ? baseOf(baseline, { requirements }) : undefined;
      const results = [...runOf(second).results, other];
      const given = caseOf({ requirements, results, baseline, base, config });
      const shards = results.map((one) =>
        JSON.parse(JSON.stringify({ ...judgeShard({ ...given, results: [one] }), run: { shard: {} }, checkFiles: [] })),
      );
      const joined = await joinResults(shards, { ...given, base: base && { ...base, config }, diagnostics: [] });

      const expected = second.subjects.map((name) => (first.subjects.includes(name) ? 'known' : 'new'));
      const isWorse = expected.includes('new');
      for (const verdict of [judge(given), judge({ ...given, results: joined.results })]) {
        expect([verdict.gate.exitCode, states(verdict)]).toEqual([isWorse ? 1 : 0, expected]);
      }
      const isBetter = second.subjects.length < first.subjects.length;
      expect(judge({ ...given, frozen: true }).gate.exitCode).toBe(isWorse || isBetter ? 1 : 0);
    }),
    { seed: 27, numRuns: 300 },
  );
});

test('a higher count regresses, and a lower one is an improvement', () => {
  const baseline = stored(failing({ count: 2 }));
  const at = (count) => open({ ...failing({ count }), baseline, frozen: true });
  expect([at(1), at(2), at(3)]).toEqual([
    ['baseline-behind: "one" has 1 failure fewer: non-root. upheld.lock does not record this yet.'],
    [],
    ['regressed: "one" has 1 new failure: non-root (now 3 times).'],
  ]);
});

test('known failures outlast a blocked run, and a crash in their place regresses', () => {
  const baseline = stored(failing('web'));
  expect(stored({ results: [result('blocked')], baseline })).toEqual(baseline);
  expect(open({ results: [result('error')], baseline })).toEqual(['regressed: "one" went from fail to error.']);
});

test('a report that has lost its list of failures is judged by its failed assertions', () => {
  const assertions = ['web', 'api'].map((subject) => ({ subject, label: 'non-root', passed: false }));
  expect(open({ results: [result('fail', { assertions })], baseline: stored(failing('web')) })).toEqual([
    'regressed: "one" has 1 new failure: api: non-root.',
  ]);
});

test('a reason excuses the failures that it was given for, whatever is mended later, and no other', () => {
  const base = baseOf(stored(failing('web')));
  const excused = stored({ ...failing('web', 'api', 'db'), baseline: base.baseline });
  expect(open({ ...failing('api'), baseline: stored({ ...failing('api'), baseline: excused }), base })).toEqual([]);
  const edited = parseLock(formatLock(excused).replace('failure "db"', 'failure "job"')).baseline;
  expect(open({ ...failing('web', 'api', 'job'), baseline: edited, base })).toEqual([
    'regressed: "one" has 2 new failures: api: non-root, job: non-root.',
  ]);
});

test('a renamed file keeps its failures, and a longer path does not take them', () => {
  const baseline = stored(
    failing('k8s/a.yaml web', { label: 'in ./k8s/a.yaml.' }, { item: 'k8s/a.yaml' }, 'old/k8s/a.yaml'),
  );
  const renamedFiles = new Map([['k8s/a.yaml', 'k8s/z.yaml']]);
  const moved = ['k8s/z.yaml web', { label: 'in ./k8s/z.yaml.' }, { item: 'k8s/z.yaml' }];
  expect(open({ ...failing(...moved, 'old/k8s/a.yaml'), baseline, renamedFiles, frozen: true })).toEqual([]);
  expect(open({ ...failing(...moved, 'old/k8s/z.yaml'), baseline, renamedFiles })).toEqual([
    'regressed: "one" has 1 new failure: old/k8s/z.yaml: non-root.',
  ]);
});

test("a failure that the base's evidence has too is no regression", () => {
  const baseline = stored(failing('web'));
  const given = { baseline, base: baseOf(baseline), replayed: { baseRuns: failing('web', 'api').results } };
  expect([open({ ...given, ...failing('api') }), open({ ...given, ...failing('db') })]).toEqual([
    [],
    ['regressed: "one" has 1 new failure: db: non-root.'],
  ]);
});

test("an older lock's failures are unknown until they are accepted, or run on the base's evidence", () => {
  const text = formatLock(accepted(failing('web'))).replace(/^ {4}.*\n/gm, '');
  const { baseline } = converted({ ...parseLock(text), versions: [2] }, []);
  const now = { ...failing('web', 'api'), baseline, frozen: true };
  const verdict = judge(caseOf(now));
  expect([verdict.gate.exitCode, states(verdict)]).toEqual([0, [undefined, undefined]]);
  expect(verdict.diagnostics).toMatchObject([{ code: 'failures-unknown' }]);
  expect(formatLock(stored({ ...now, filters: ['other'] }))).toContain('    failures unknown\n');
  expect(judge(caseOf({ ...now, baseline: stored(now, '') })).diagnostics).toEqual([]);
  expect(
    open({ ...now, baseline: stored(now, ''), base: baseOf(baseline), replayed: { baseRuns: failing('web').results } }),
  ).toEqual(['regressed: "one" has 1 new failure: api: non-root.']);
});

test('two branches that mend different failures merge cleanly, neighbours too, and again after that', () => {
  const { root, write } = project();
  const accept = (text, subjects) =>
    formatLock(accepted({ ...failing(...subjects), baseline: text && parseLock(text).baseline }), text);
  fc.assert(
    fc.property(fc.shuffledSubarray([...'abcdefg'], { minLength: 7 }), (order) => {
      let left = order;
      let text = accept(undefined, left);
      while (left.length > 2) {
        const [ours, theirs, ...rest] = left;
        write({ base: text, ours: accept(text, [theirs, ...rest]), theirs: accept(text, [ours, ...rest]) });
        const merge = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], { cwd: root, encoding: 'utf8' });
        expect([merge.status, merge.stdout]).toEqual([0, accept(text, rest)]);
        text = merge.stdout;
        left = rest;
        expect(accept(text, left)).toBe(text);
      }
    }),
    { seed: 3, numRuns: 20 },
  );
});

test('after a conflict, a failure is known if both sides know it or one gave a reason', () => {
  const baseline = stored(failing('api', 'db', 'web'));
  const sides = [failing('db', 'web'), failing('api', 'job', 'web')].map((now) => stored({ ...now, baseline }));
  const [{ failures }] = reconcile(sides, [requirement('a')]).get('a').checks;
  expect(failures.map(({ subject }) => subject)).toEqual(['web', 'job']);
});
