import type { CheckResult } from '../../model/check.ts';

const quotingKey = (cause: string) => cause.replace(/^the key (\S+)$/, 'its field name, "$1"');

/** Says why these checks show `[redacted]`, where they do. */
export function describeHidden(...checks: Pick<CheckResult, 'hidden'>[]): string[] {
  const causes = new Set(checks.flatMap(({ hidden }) => hidden ?? []));
  return causes.size > 0
    ? [
        `This check met a secret, which is shown as [redacted]. Upheld recognised it by ${[...causes].map(quotingKey).join(', ')}.`,
      ]
    : [];
}
