import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepted, caseOf, requirement, result } from '../../tooling/testing/cases.ts';
import { judge } from '../judge.ts';
import { releaseChanges } from './releases.ts';

const TARGETS = ['server', 'web'];
const usually = (usual, ...others) => fc.constantFrom(usual, usual, usual, usual, ...others);

const check = (name, target) =>
  usually('pass', 'absent', 'absent', 'partial', 'missing', 'fail', 'error').map((outcome) =>
    outcome === 'absent' ? [] : [result(outcome, { name, ...(target && { target }) })],
  );

const stateOf = (id, parent) =>
  fc
    .record({
      exists: usually(true, false),
      renamed: usually(false, true),
      text: usually('It MUST work.', 'It MAY work.'),
      gap: usually(undefined, 'Later'),
      refines: usually(parent ? [parent] : [], []),
      excluded: usually(false, true),
      checks: fc.tuple(check('one'), check('two'), ...TARGETS.map((target) => check('own', target))),
    })
    .map((state) => ({ id, ...state }));

const anyProject = fc.record({
  states: fc.tuple(stateOf('top'), stateOf('child', 'top'), stateOf('other')),
  targets: usually([], TARGETS, TARGETS, TARGETS, ['web']),
});

function fieldsOf({ states, targets }, mayRename) {
  const present = states
    .filter(({ exists }) => exists)
    .map((state) =>
      mayRename && state.renamed && state.id === 'other' ? { ...state, id: 'new', was: ['other'] } : state,
    );
  return {
    requirements: present.map(({ id, text, gap, refines, was = [] }) =>
      requirement(id, {
        text,
        gap,
        was,
        refines: refines.filter((parent) => present.some((one) => one.id === parent)),
      }),
    ),
    results: present.flatMap(({ id, checks }) =>
      checks
        .flat()
        .filter(({ target }) => !target || targets.includes(target))
        .map((one) => ({ ...one, requirements: [id] })),
    ),
    config: {
      approvers: ['owner'],
      targets: Object.fromEntries(targets.map((name) => [name, { title: name }])),
      notApplicable: present
        .filter(({ excluded }) => excluded)
        .map(({ id }) => ({ match: [id], reason: 'No', by: 'owner' })),
    },
  };
}

const KIND_OF_RULE = { stale: 'reworded', removed: 'removed', excluded: 'excluded' };
const named = ({ kind, id, check, target }) => [kind, id, check, target].filter(Boolean).join(' ');

test('the gate, changes and diff agree on what differs', () => {
  fc.assert(
    fc.property(anyProject, anyProject, (earlier, later) => {
      const before = fieldsOf(earlier, false);
      const now = fieldsOf(later, true);
      const baseline = accepted(before);
      const base = { ...caseOf(before), baseline, changedFiles: new Set() };
      const old = judge(caseOf({ ...before, baseline }));
      const verdict = judge(caseOf({ ...now, baseline, base }));
      const release = (judged, { config }) => ({
        report: { ...judged, run: {}, checkFiles: [], targets: config.targets },
        sourceOf: () => undefined,
      });
      const changes = verdict.changes.map(named);
      const diff = releaseChanges(release(old, before), release(verdict, now));

      // Each finding is a change. A new requirement's failure is told with its addition.
      for (const finding of verdict.gate.findings) {
        const change = named({ ...finding, kind: KIND_OF_RULE[finding.rule] ?? 'regressed' });
        if (!changes.includes(`added ${finding.id}`)) expect(changes).toContain(change);
      }
      // No check regresses, and nothing is removed, without a finding.
      for (const { kind, id, check } of verdict.changes) {
        if (kind === 'removed' || (kind === 'regressed' && check))
          expect(verdict.gate.findings.map((finding) => [finding.id, finding.check])).toContainEqual([id, check]);
      }
      // Each change is in the diff, which adds only what a lock cannot know.
      const unshared = verdict.changes.filter(({ shownWith }) => !shownWith).map(named);
      expect(diff.map(named)).toEqual(expect.arrayContaining(unshared));
      const further = diff.filter((change) => !changes.includes(named(change)));
      for (const { message } of further) expect(message).toMatch(/went from|is now judged for/);
      expect(releaseChanges(release(old, before), release(old, before))).toEqual([]);
    }),
    { seed: 26, numRuns: 400 },
  );
});
