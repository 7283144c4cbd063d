import { expect, test } from 'vitest';
import { dataPart } from './modules.ts';

const fingerprintOf = (limit) => dataPart('checks/limits.yaml', `limit: ${limit}\n`).fingerprint;

test('a proof in YAML changes with its values, also those that JSON lacks, and not with their spelling', () => {
  const limits = ['null', '.inf', '-.inf', '.nan', '1', '1.5'];
  expect(new Set(limits.map(fingerprintOf)).size).toBe(limits.length);
  expect(fingerprintOf('+.INF # no limit')).toBe(fingerprintOf('.inf'));
});

test.each([
  ['!!set { a }', '!!set { a, b }'],
  ['!!omap [a: 1]', '!!omap [a: 2]'],
  ['port', '!Ref port'],
])('a proof in YAML changes from %s to %s', (before, after) => {
  expect(fingerprintOf(after)).not.toBe(fingerprintOf(before));
});
