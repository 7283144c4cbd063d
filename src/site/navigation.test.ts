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
