import { format, plugins } from '@vitest/pretty-format';
import { unnoticed } from '../evidence/unresolved/unresolved-values.ts';

const OPTIONS = { min: true, printBasicPrototype: false, maxDepth: 12, plugins: [plugins.AsymmetricMatcher] };

export function formatValue(value: unknown): string {
  // Most assertions are on such values, and the library takes far longer to say the same.
  if (typeof value === 'boolean' || value === undefined || value === null) return String(value);
  return unnoticed(() => format(value, OPTIONS));
}
