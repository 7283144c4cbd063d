import type { CheckResult } from '../../model/check.ts';

const quotingKey = (cause: string) => cause.replace(/^the key (\S+)$/, 'the key named "$1"');

/** Says why these checks show `[redacted]`, where they do. */
export function describeHidden(...checks: Pick<CheckResult, 'hidden'>[]): string[] {
  const causes = new Set(checks.flatMap(({ hidden }) => hidden ?? []));
  return causes.size > 0
    ? [`A value is hidden here. It counts as a secret because of ${[...causes].map(quotingKey).join(', ')}.`]
    : [];
}
