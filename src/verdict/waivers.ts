import { CONFIG_FILE } from '../model/config.ts';
import { type Diagnostic, warning } from '../model/diagnostic.ts';
import type { JudgedWaiver } from '../model/report.ts';
import type { Case } from './case.ts';

/** A valid waiver starts as `unneeded`; it becomes `active` once it has lifted something. */
export function judgeWaivers({ config, base, today }: Case): JudgedWaiver[] {
  const { approvers } = base?.config ?? config;
  return config.waivers.map((waiver) => ({
    ...waiver,
    state: !approvers.includes(waiver.by) ? 'unauthorised' : waiver.expires < today ? 'expired' : 'unneeded',
  }));
}

export const isValid = ({ state }: JudgedWaiver): boolean => state === 'active' || state === 'unneeded';

export function waiverWarning({ requirement, by, expires, state, line }: JudgedWaiver, hasBase: boolean): Diagnostic[] {
  const place = { file: CONFIG_FILE, line };
  const subject = `The waiver of ${requirement}`;
  if (state === 'expired') {
    return [
      warning('waiver-expired', `${subject} expired on ${expires}, and lifts nothing.`, 'Renew or remove it.', place),
    ];
  }
  if (state === 'unauthorised') {
    const message = `${subject} lifts nothing: "${by}" is not one of the approvers${hasBase ? ' at the base' : ''}.`;
    const hint = hasBase ? 'A new approver counts once that change is merged.' : 'Have one of `approvers` grant it.';
    return [warning('waiver-unauthorised', message, hint, place)];
  }
  return state === 'unneeded'
    ? [warning('waiver-unneeded', `${subject} is no longer needed.`, 'Remove it.', place)]
    : [];
}
