import { expect, test } from 'vitest';
import { navigationOf } from './navigation.ts';

test('documents go: an index, by order, an overview, by name with numbers in order, then folders', () => {
  const files = ['README.md', 'z.md', 'overview.adoc', '2-b.md', '10-a.md', 'api/a.md', 'api/b.md'];
  const documents = files.map((name) => ({
    file: `spec/${name}`,
    kind: 'spec',
    order: name === 'z.md' ? 1 : undefined,
  }));
  expect(navigationOf(documents.toReversed())[0].documents).toEqual(documents);
});

test('a folder with no index stands where its first document would', () => {
  const orders = { 'start.md': 1, 'guides/a.md': 2, 'guides/b.md': 9, 'design.md': 5 };
  const documents = Object.entries(orders).map(([name, order]) => ({ file: `docs/${name}`, kind: 'docs', order }));
  expect(navigationOf(documents.toReversed())[0].documents).toEqual(documents);
});
