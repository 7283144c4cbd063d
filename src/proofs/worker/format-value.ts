import { format, plugins } from '@vitest/pretty-format';
import { unnoticed } from '../evidence/unresolved/unresolved-values.ts';

export const formatValue = (value: unknown): string =>
  unnoticed(() =>
    format(value, { min: true, printBasicPrototype: false, maxDepth: 12, plugins: [plugins.AsymmetricMatcher] }),
  );
