import type { CheckResult } from '../../model/check.ts';

/** Says why these checks show `[redacted]`, where they do. */
export function describeHidden(...checks: Pick<CheckResult, 'hidden'>[]): string[] {
  const causes = new Set(checks.flatMap(({ hidden }) => hidden ?? []));
  return causes.size > 0 ? [`A secret is hidden here, because of ${[...causes].join(', ')}.`] : [];
}
