import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepted, result } from '../../tooling/testing/cases.ts';
import { formatLock } from './format-lock.ts';
import { parseLock, countOwnStatuses } from './lock-format.ts';

const HASH = 'ab'.repeat(32);
// Users commit this format, so it must stay readable just as it is.
const VERSION_1 = `# The baseline that \`upheld check\` gates against. Change it with \`upheld accept\`.
upheld-lock 1

requirement net.closed
  status partial
  hash ${HASH}
  was net.off
  check partial "has \\"no\\" route" in "checks/net.check.ts"
    missing "the log"
  accepted 2027-01-15 regressed "has \\"no\\" route" from "pass" to "partial (the log)" because "It is late"

requirement old
  status removed
  hash ${HASH}
  accepted 2027-01-15 removed from "${HASH}" to "gone" because "Dropped"

end
`;

test.each([
  ['as written', VERSION_1],
  ['with CRLF, tabs and trailing spaces', VERSION_1.replaceAll('\n', ' \r\n').replace(/^ +/gm, '\t')],
  ['with no final line break', VERSION_1.trimEnd()],
])('version 1 opens whole %s', (_, text) => {
  const { baseline, diagnostics } = parseLock(text);
  expect([diagnostics, formatLock(baseline)]).toEqual([[], VERSION_1.replace('upheld-lock 1', 'upheld-lock 3')]);
  expect(baseline.get('net.closed').checks).toEqual([
    { name: 'has "no" route', outcome: 'partial', file: 'checks/net.check.ts', missing: ['the log'] },
  ]);
  expect(countOwnStatuses(VERSION_1)).toEqual({ pass: 0, partial: 1, gap: 0 });
});

test('any name, item and reason survives the round trip', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('a\u2028b', '" in "x', '\n<<<<<<< x\n', '\\'));
  fc.assert(
    fc.property(text, text, text, (name, item, reason) => {
      const before = accepted({ results: [result('pass', { name })] });
      const baseline = accepted(
        { baseline: before, results: [result('missing', { name, missing: [item] })] },
        `${reason}.`,
      );
      expect(parseLock(formatLock(baseline))).toEqual({
        baseline,
        configRecords: [],
        packages: {},
        version: 3,
        diagnostics: [],
      });
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('a lock that is cut off anywhere is refused', () => {
  for (let length = 0; length < VERSION_1.length - 1; length++) {
    expect(parseLock(VERSION_1.slice(0, length)).diagnostics, `${length}`).toHaveLength(1);
  }
});

test.each([
  ['upheld-lock 1', 'upheld-lock 4', 2],
  ['was net.off', 'extends net', 7],
  ['status partial', 'status green', 5],
  ['check partial', 'check fine', 8],
  ['"It is late"', '" "', 10],
  ['requirement old', 'requirement net.closed', 12],
])('%j spoiled to %j is refused at line %i', (good, bad, line) => {
  expect(parseLock(VERSION_1.replace(good, bad)).diagnostics).toMatchObject([{ code: 'corrupt-lock', line }]);
});
