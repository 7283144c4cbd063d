import type { CheckResult } from '../../model/check.ts';

/** Says why a check shows `[redacted]`, where it does. */
export const describeHidden = ({ hidden }: Pick<CheckResult, 'hidden'>): string[] =>
  hidden ? [`Hidden as secret, because of ${hidden.join(', ')}.`] : [];
