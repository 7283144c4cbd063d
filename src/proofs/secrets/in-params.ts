import type { Report } from '../../model/report.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { markedParam } from '../../model/shown-params.ts';
import { createHider } from './hide.ts';
import { secretsInData } from './in-data.ts';

function shownParams(params: unknown, secrets: Secret[], rules: SecretRules): unknown {
  const own = secretsInData(params, rules);
  const hide = createHider([...secrets, ...own], rules).forCheck(own, new Set());
  return JSON.parse(JSON.stringify(params), (_, value: unknown) => {
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const shown = hide(String(value));
    return shown === String(value) ? value : markedParam(shown, value);
  });
}

/** A report with no secret in the `params` of its standards and targets. */
export function withShownParams<Given extends Pick<Report, 'standards' | 'targets'>>(
  report: Given,
  secrets: Secret[],
  rules: SecretRules,
): Given {
  const shown = (all: Record<string, { params?: object }>) =>
    Object.fromEntries(
      Object.entries(all).map(([name, one]) => [
        name,
        one.params ? { ...one, params: shownParams(one.params, secrets, rules) } : one,
      ]),
    );
  const { standards, targets } = report;
  return { ...report, ...(standards && { standards: shown(standards) }), ...(targets && { targets: shown(targets) }) };
}
