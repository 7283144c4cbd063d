import type { CheckResult } from '../../../model/check.ts';
import type { JudgedRequirement } from '../../../model/report.ts';
import { byItem, describeFailure, failuresOf, subjectsSuffix } from '../../wording/failures.ts';
import { onTargets } from '../../wording/wording.ts';
import type { Alert } from './alert.ts';

function alertsOn(check: CheckResult, id: string, isGated: boolean): Alert[] {
  return failuresOf(check)
    .flatMap(byItem)
    .flatMap((failure): Alert | [] => {
      const { title, items, state, at } = failure;
      if (!at) return [];
      return {
        rule: 'check-failed',
        // A known failure would otherwise be marked on every pull request.
        level: state === 'known' ? 'note' : isGated ? 'error' : 'warning',
        stood: !isGated,
        subject: JSON.stringify([id, check.name, check.target, title, items[0]?.item]),
        lines: [describeFailure(failure), `${id}: ${check.name}${onTargets(check.target)}${subjectsSuffix(check)}`],
        file: at.file.replace(/!\/.*/s, ''),
        // A member of an archive is not in the repository, so the archive stands for it.
        line: at.file.includes('!/') ? undefined : at.line,
      };
    });
}

/** An alert at the line of evidence of each failure that has one, new ones first. */
export const failureAlerts = ({ id, checks }: JudgedRequirement, isGated: boolean): Alert[] =>
  checks.flatMap((check) => alertsOn(check, id, isGated));
