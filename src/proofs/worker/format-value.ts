import { format, plugins } from '@vitest/pretty-format';

export const formatValue = (value: unknown): string =>
  format(value, { min: true, printBasicPrototype: false, maxDepth: 12, plugins: [plugins.AsymmetricMatcher] });
