import type { CheckResult } from '../../model/check.ts';

/** "The key target" would read as the main target. */
const namingKey = (cause: string) => cause.replace(/^the key (\S+)$/, 'the key named $1');

/** Says why these checks show `[redacted]`, where they do. */
export function describeHidden(...checks: Pick<CheckResult, 'hidden'>[]): string[] {
  const causes = new Set(checks.flatMap(({ hidden }) => hidden ?? []));
  return causes.size > 0
    ? [
        `This check met a secret, which is shown as [redacted]. Upheld recognised it by ${[...causes].map(namingKey).join(', ')}.`,
      ]
    : [];
}
