import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatLock } from '../inputs/lock/format-lock.ts';
import { parseLock } from '../inputs/lock/lock-format.ts';
import { defaultConfig } from '../model/config.ts';
import { joinResults } from '../proofs/saved-reports/join-results.ts';
import { accepted, caseOf, requirement, result } from '../tooling/testing/cases.ts';
import { lockedSide } from './baseline/locked.ts';
import { reconcile } from './baseline/reconcile.ts';
import { contradictionIn } from './consistency.ts';
import { judge, judgeShard } from './judge.ts';

const IDS = ['top', 'mid', 'x', 'y', 'z'];
const TARGETS = ['server', 'web'];
const STATUS = { gap: 0, partial: 1, pass: 2 };
const DECISION = { 'no-go': 0, waiting: 0, 'go-with-waivers': 1, go: 2 };
const requirements = [
  requirement('top', { clauses: [] }),
  requirement('mid', { refines: ['top'] }),
  requirement('x', { refines: ['mid'] }),
  requirement('y', { refines: ['top'] }),
  requirement('z'),
];
const decisions = [
  { id: 'all', title: 'All', requires: ['*'], atLeast: 'partial', enforce: false },
  { id: 'top', title: 'Top', requires: ['top'], atLeast: 'pass', enforce: false },
];
const exclusion = (id, ...targets) => ({
  match: [id],
  reason: 'Not ours',
  by: 'owner',
  ...(targets.length > 0 && { targets }),
});
const configOf = (targets, notApplicable = [], more = {}) => ({
  approvers: ['owner'],
  decisions,
  notApplicable,
  targets: Object.fromEntries(targets.map((name) => [name, {}])),
  ...more,
});
const resultOf = (id, target, outcome) =>
  result(outcome, {
    requirements: [id],
    name: target ? 'own' : 'shared',
    ...(target && { target }),
    assertions: outcome === 'missing' ? [] : [{ passed: outcome !== 'fail' }],
  });

const slots = IDS.flatMap((id) => [undefined, ...TARGETS].map((target) => [id, target]));
const results = fc
  .array(fc.constantFrom('pass', 'pass', 'pass', undefined, undefined, undefined, 'partial', 'missing', 'fail'), {
    minLength: slots.length,
    maxLength: slots.length,
  })
  .map((outcomes) =>
    slots.flatMap(([id, target], index) => (outcomes[index] ? resultOf(id, target, outcomes[index]) : [])),
  );
const exclusions = fc.array(
  fc
    .tuple(fc.constantFrom(...IDS), fc.subarray(TARGETS, { maxLength: 1 }))
    .map(([id, targets]) => exclusion(id, ...targets)),
  { maxLength: 3 },
);
const stored = (fields) => parseLock(formatLock(accepted(fields))).baseline;
const open = ({ gate }) => gate.findings.filter(({ lifted }) => !lifted);

test('no exclusion or dropped target raises a status or a decision without a finding', () => {
  fc.assert(
    fc.property(results, exclusions, exclusions, fc.subarray(TARGETS), (all, earlier, added, targets) => {
      const before = { requirements, results: all, config: configOf(TARGETS, earlier) };
      const baseline = stored(before);
      const was = judge(caseOf({ ...before, baseline, frozen: true }));
      expect(open(was)).toEqual([]);
      for (const { id, targets: standings } of was.requirements) {
        for (const [target, { status }] of Object.entries(standings))
          if (status) expect(lockedSide(baseline, target).statusOf(id)).toBe(status);
      }

      const kept = (one) => [one.targets ?? one.target ?? []].flat().every((name) => targets.includes(name));
      const now = {
        requirements,
        results: all.filter(kept),
        config: configOf(targets, [...earlier, ...added].filter(kept)),
        baseline,
      };
      const is = judge(caseOf(now));
      const statusBefore = (id) => STATUS[was.requirements.find((one) => one.id === id)?.status ?? 'pass'];
      const rose = is.requirements.some(({ id, status }) => STATUS[status] > statusBefore(id));
      const vanished = is.excluded?.some(({ id }) => statusBefore(id) < STATUS.pass);
      if (rose || vanished) expect(open(is)).not.toEqual([]);
      for (const [index, { verdict }] of is.decisions.entries())
        expect(DECISION[verdict]).toBeLessThanOrEqual(DECISION[was.decisions[index].verdict]);
      expect(open(judge(caseOf({ ...now, baseline: stored(now), frozen: true })))).toEqual([]);
    }),
    { seed: 17, numRuns: 400 },
  );
});

test('any split into targets, shards or filters gives the findings of the whole run', async () => {
  const split = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: slots.length, maxLength: slots.length });
  const asReport = (verdict, run = {}) => JSON.parse(JSON.stringify({ ...verdict, run, checkFiles: [] }));
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  await fc.assert(
    fc.asyncProperty(
      results,
      results,
      exclusions,
      fc.boolean(),
      split,
      async (earlier, present, notApplicable, hasTargets, shares) => {
        const isRun = ({ target }) => hasTargets || !target;
        const config = {
          ...defaultConfig(),
          ...configOf(
            hasTargets ? TARGETS : [],
            notApplicable.filter(({ targets }) => hasTargets || !targets),
          ),
        };
        const baseline = stored({
          requirements,
          results: earlier.filter(isRun),
          config: { ...config, notApplicable: [] },
        });
        const given = caseOf({ requirements, results: present.filter(isRun), config, baseline });
        const whole = judge(given);
        expect(contradictionIn(asReport(whole))).toBeUndefined();

        const shards = [0, 1, 2].map((index) =>
          asReport(judgeShard({ ...given, results: given.results.filter((_, at) => shares[at] === index) }), {
            shard: {},
          }),
        );
        const byTarget = TARGETS.map((target) =>
          asReport(
            judge({ ...given, target, results: given.results.filter((one) => (one.target ?? target) === target) }),
          ),
        );
        for (const parts of hasTargets ? [shards, byTarget] : [shards]) {
          for (const part of parts) expect(contradictionIn(part)).toBeUndefined();
          const merged = judge({
            ...given,
            results: (await joinResults(parts, { ...given, diagnostics: [] })).results,
          });
          expect(merged).toEqual(whole);
        }
        const filtered = [0, 1, 2]
          .map((index) => IDS.filter((_, at) => shares[at] === index))
          .filter(({ length }) => length);
        expect(sorted(filtered.flatMap((filters) => judge({ ...given, filters }).gate.findings))).toEqual(
          sorted(whole.gate.findings),
        );
      },
    ),
    { seed: 13, numRuns: 150 },
  );
});

test('a waiver for one target lifts nothing on the other, and accept keeps only that target as it was', () => {
  const both = (outcome) => TARGETS.map((target) => resultOf('a', target, outcome));
  const waivers = [{ requirement: 'a', targets: ['web'], by: 'owner', reason: 'Pilot', expires: '2999-01-01' }];
  const config = configOf(TARGETS, [], { waivers, decisions: [] });
  const now = { results: both('fail'), config, baseline: stored({ results: both('pass'), config }) };
  expect(open(judge(caseOf(now)))).toMatchObject([{ rule: 'regressed', target: 'server' }]);
  const baseline = stored(now);
  expect([baseline.get('a').targets, open(judge(caseOf({ ...now, baseline })))]).toEqual([
    { server: 'gap', web: 'pass' },
    [],
  ]);
});

test('a check that was locked with no target stands for every target', () => {
  const baseline = stored({ results: [result('pass', { name: 'own' })] });
  const now = { results: [resultOf('a', 'web', 'pass')], config: configOf(TARGETS, [], { decisions: [] }), baseline };
  expect(open(judge(caseOf(now)))).toMatchObject([{ rule: 'check-removed', target: 'server' }]);
});

test('an exclusion names the parent that rises, needs an approver, and leaves a decision with nothing waiting', () => {
  const family = {
    requirements: [
      requirement('top', { clauses: [] }),
      ...['x', 'y'].map((id) => requirement(id, { refines: ['top'] })),
    ],
    results: [resultOf('x', undefined, 'pass')],
  };
  const judged = (...entries) => judge(caseOf({ ...family, config: configOf([], entries), baseline: stored(family) }));
  expect(judged(exclusion('y'))).toMatchObject({
    gate: {
      findings: [{ rule: 'excluded', id: 'y', message: expect.stringContaining('top rises from partial to pass') }],
    },
    summary: { pass: 2, gap: 0, excluded: 1 },
    decisions: [{ verdict: 'waiting', excluded: 1 }, { verdict: 'waiting' }],
  });
  expect(judged({ ...exclusion('y'), by: 'author' })).toMatchObject({
    summary: { gap: 1 },
    diagnostics: [{ code: 'exclusion-unauthorised' }],
  });
  const codesFor = (...match) => judged({ ...exclusion('y'), match }).diagnostics.map(({ code }) => code);
  expect(codesFor('*', '!tag=typo')).toContain('exclusion-wide');
  expect(codesFor('*', '!x')).not.toContain('exclusion-wide');
  expect(judge(caseOf({ config: configOf([], [exclusion('*')]) })).decisions[0]).toMatchObject({
    verdict: 'waiting',
    excluded: 1,
  });
});

describe('no way round an exclusion', () => {
  const rules = (fields) => open(judge(caseOf(fields))).map(({ rule, id }) => `${rule} ${id}`);
  const baseOf = (fields, baseline = stored(fields)) => ({ ...caseOf(fields), baseline, changedFiles: new Set() });

  test('a child cannot leave its parent through one that does not apply', () => {
    const [top, config] = [requirement('top'), configOf([], [exclusion('void')])];
    const before = { requirements: [top, requirement('x', { refines: ['top'] })], config };
    const rerouted = [top, requirement('void', { refines: ['top'] }), requirement('x', { refines: ['void'] })];
    expect(rules({ requirements: rerouted, config, baseline: stored(before) })).toEqual(['unlinked x']);
    expect(rules({ requirements: rerouted, config: configOf([]), baseline: stored(before) })).toEqual([]);
  });

  test('a target that is renamed must keep its passes, and one that is dropped is named', () => {
    const baseline = stored({
      results: TARGETS.map((target) => resultOf('a', target, 'pass')),
      config: configOf(TARGETS),
    });
    const kept = { results: [resultOf('a', 'server', 'pass')], baseline };
    expect(rules({ ...kept, config: configOf(['server', 'browser'], [exclusion('a', 'browser')]) })).toEqual([
      'excluded a',
    ]);
    expect(judge(caseOf({ ...kept, config: configOf(['server']) }))).toMatchObject({
      gate: { findings: [] },
      changes: [{ kind: 'excluded', target: 'web' }],
    });
  });

  test("the base's config says what applied, though its lock lags", () => {
    const excluding = { config: configOf([], [exclusion('a')]) };
    const baseline = stored(excluding);
    expect(rules({ ...excluding, baseline, base: baseOf({ config: configOf([]) }, baseline) })).toEqual(['excluded a']);
    expect(rules({ config: configOf([]), baseline, frozen: true })).toEqual(['baseline-behind a']);
  });

  test('a tag that one target had keeps a requirement in its decision', () => {
    const config = configOf(TARGETS, [], {
      decisions: [{ ...decisions[0], requires: ['tag=ship'], targets: ['web'] }],
    });
    const base = baseOf({ config, byTarget: { web: [requirement('a', { tags: ['ship'] })] } });
    expect(judge(caseOf({ config, base }))).toMatchObject({
      gate: { findings: [{ rule: 'unlinked' }] },
      changes: [{ kind: 'regressed' }, { kind: 'edited', target: 'web' }],
    });
  });

  test('a removal makes a decision by tag wait, and any reason for it lifts it', () => {
    const b = { requirements: [requirement('b', { tags: ['ship'] })], results: [resultOf('b', undefined, 'pass')] };
    const config = configOf([], [], { decisions: [{ ...decisions[0], requires: ['tag=ship'] }] });
    const withA = (text) => ({ ...b, requirements: [...b.requirements, requirement('a', { text })] });
    const base = baseOf(withA('It MUST go.'));
    expect(judge(caseOf({ ...b, config, baseline: base.baseline })).decisions[0].verdict).toBe('waiting');
    const reworded = accepted({ ...withA('It MUST run.'), baseline: base.baseline }, '');
    expect(rules({ ...b, base, baseline: stored({ ...b, baseline: reworded }) })).toEqual([]);
  });

  test('a conflict in the lock keeps the clauses that either side proved', () => {
    const clauses = ['X MUST go.', 'Y MUST stop.', 'Z MUST wait.'];
    const requirements = [requirement('a', { text: clauses.join(' '), clauses })];
    const sides = ['go', 'stop'].map((quote) =>
      stored({ requirements, results: [result('pass', { covers: [quote] })] }),
    );
    expect(
      reconcile(sides, requirements)
        .get('a')
        .proven.map(({ clause }) => clause),
    ).toEqual(clauses.slice(0, 2));
  });
});
