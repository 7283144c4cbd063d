import { expect, test } from 'vitest';
import { measure } from './measure.ts';
import { generateSpec } from './spec.ts';
import { targetTable } from './tables.ts';
import { TARGETS } from './targets.ts';

test('a seed fixes the spec: 20 requirements a document, each with 60 words and 2 live cross-references', () => {
  const spec = generateSpec(50, 1);
  const requirements = spec.flatMap((document) => document.requirements);
  expect(spec).toEqual(generateSpec(50, 1));
  expect(spec).not.toEqual(generateSpec(50, 2));
  expect(spec.map((document) => document.requirements.length)).toEqual([20, 20, 10]);
  for (const { prose, references } of requirements) {
    expect(prose.split(' ')).toHaveLength(60);
    expect(references.filter(({ id }) => requirements.some((other) => other.id === id))).toHaveLength(2);
  }
});

test('a run that fails gives no figure', async () => {
  await expect(measure(['-e', 'process.exit(3)'], { cwd: '.', env: {} })).rejects.toThrow('ended with 3');
});

test('a target is judged on medians against the faster peer, and never met unmeasured', () => {
  const runs = (...times) => times.map((seconds) => ({ seconds }));
  const samples = new Map([
    ['Upheld, one edit', runs(1, 3, 90)],
    ['Starlight, one edit', runs(10)],
    ['Antora, one edit', runs(5, 7)],
  ]);
  const table = targetTable(TARGETS, samples);
  expect(table).toMatch(/after one edit +\| 3\.00 s +\| 6\.00 s \(Antora, one edit\) +\| 0\.50 +\| 0\.25 +\| missed/);
  expect(table).not.toMatch(/\bmet\b/);
});
