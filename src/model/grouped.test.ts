import { expect, test } from 'vitest';
import { grouped } from './grouped.ts';

test.for([0, 999, 1000, 12_345, 123_456, 1_234_567, 1234.5])('%d is grouped as English does it', (value) => {
  expect(grouped(value)).toBe(value.toLocaleString('en'));
});
