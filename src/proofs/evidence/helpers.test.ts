import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readersOn } from '../../tooling/testing/evidence.ts';
import { requireFresh, requirePresent } from './helpers.ts';

function context(commit = null) {
  const seen = { asserted: [], missing: [], counts: [] };
  const t = {
    commit,
    expect: (value, label) => (seen.asserted.push(label), expect(value)),
    missing: (what) => seen.missing.push(what),
    present: (...count) => seen.counts.push(count),
  };
  return { t, ...seen };
}

describe('requirePresent', () => {
  test('asserts the fields that are there and names the rest', async () => {
    const { t, asserted, missing, counts } = context();
    const data = { no: false, zero: 0, 'a.b': 'x', run: [{ id: 1 }], space: ' \u200b', none: null, form: { a: [''] } };
    const there = ['no', 'zero', 'a.b', 'run.0.id'];
    const absent = ['space', 'none', 'form', 'run.0.end', 'toString'];
    expect(await requirePresent(t, data, [...there, ...absent, 'no'])).toEqual(absent);
    expect([asserted, missing, counts]).toEqual([there.map((name) => `${name} is present`), absent, [[4, 9]]]);
  });

  test('takes an empty file for a missing one', async () => {
    const { t, counts } = context();
    const { evidence } = readersOn({ 'a.bin': Buffer.from([0xff]), 'b.txt': '\uFEFF\r\n', 'log/1': '', 'log/2': 'x' });
    expect(await requirePresent(t, evidence, ['a.bin', 'b.txt', 'log/*', 'c', '*.mp4'])).toEqual([
      'b.txt',
      'c',
      '*.mp4',
    ]);
    expect(counts).toEqual([[2, 5]]);
  });

  test("takes PowerShell's empty output for a missing file", async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const { evidence } = readersOn({ a: utf16(''), b: utf16('\r\n'), c: utf16('x') });
    expect(await requirePresent(context().t, evidence, ['a', 'b', 'c'])).toEqual(['a', 'b']);
  });

  test('refuses an empty list', async () => {
    await expect(requirePresent(context().t, {}, [])).rejects.toThrow('list of names');
  });
});

describe('requireFresh', () => {
  test.each([
    ['2026-03-03T12:00:00Z', true],
    ['2026-03-03T12:00:00+01:00', false],
    ['2026-03-10 20:00', true],
    ['2026-03-09', true],
    ['2026-03-10T13:00:00Z', false],
    ['2026-03-10 13:00:00+02', true],
    ['2026-03-10T11:00:00,123456789+00:00', true],
    ['03/09/2026', false],
    [undefined, false],
  ])('made at %s: %s', (madeAt, fresh) => {
    vi.setSystemTime('2026-03-10T12:00:00Z');
    onTestFinished(() => vi.useRealTimers());
    const { t, asserted, missing } = context();
    expect(requireFresh(t, 'a scan', { madeAt, maxAgeDays: 7 })).toBe(fresh);
    expect(fresh ? asserted : missing).toEqual(['a scan with an ISO date in the last 7 days']);
    expect(fresh ? missing : asserted).toEqual([]);
  });

  test.each([
    ['ABCDEF1', 'abcdef12', true],
    ['abcdef2', 'abcdef12', false],
    ['', 'abcdef12', false],
    ['abc', 'abcdef12', false],
    [undefined, 'abcdef12', false],
    [null, null, false],
  ])('made for %s, at %s: %s', (commit, actual, fresh) => {
    expect(requireFresh(context(actual).t, 'a scan', { commit })).toBe(fresh);
  });

  test.each([{}, { madeAt: '2026-01-01' }, { commit: 'abcdef1', maxAge: 3 }])('refuses %j', (freshness) => {
    expect(() => requireFresh(context().t, 'a scan', freshness)).toThrow('takes');
  });
});
