export type { Evidence, ReadOptions } from './readers.ts';
export { requireFresh, type Freshness } from './require-fresh.ts';
export { requirePresent } from './require-present.ts';
export type { TestCase } from './test-case.ts';
