import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { JudgedWaiver } from '../../model/report.ts';
import { groupByRequirement } from '../../model/requirement.ts';
import { type Case, isFor, type TargetName } from './case.ts';

/** A valid waiver starts as `unneeded`; it becomes `active` once it has lifted something. */
export function judgeWaivers({ config, base, today, signatures }: Case): JudgedWaiver[] {
  const { approvers } = base?.config ?? config;
  return config.waivers.map((waiver) => {
    const signed = signatures?.waivers.has(waiver);
    const flaw = !approvers.includes(waiver.by) ? 'unauthorised' : waiver.expires < today && 'expired';
    return { ...waiver, state: flaw || (signed === false ? 'unsigned' : 'unneeded'), ...(signed && { signed }) };
  });
}

export const isValid = ({ state }: JudgedWaiver): boolean => state === 'active' || state === 'unneeded';

/** A waiver of the requirement, if valid ones cover all of these targets. With none, it must be for every target. */
export type Waive = (id: string, targets: TargetName[]) => JudgedWaiver | undefined;

/** `used` gathers the waivers that covered something. */
export function waiving(waivers: JudgedWaiver[], used = new Set<JudgedWaiver>()): Waive {
  const valid = groupByRequirement(waivers.filter(isValid));
  return (id, targets) => {
    const covering = (targets.length > 0 ? targets : [undefined]).map((target) =>
      valid.get(id)?.findLast((waiver) => isFor(waiver, target)),
    );
    for (const waiver of covering) if (waiver) used.add(waiver);
    return covering.includes(undefined) ? undefined : covering[0];
  };
}

/** The message and the hint for a waiver or an exclusion whose author may not grant it. */
export function unauthorised(subject: string, by: string, hasBase: boolean): [message: string, hint: string] {
  const message = `${subject} does not count, because "${by}" is not one of the approvers${hasBase ? ' at the base' : ''}.`;
  return [message, hasBase ? 'A new approver counts once that change is merged.' : 'Have one of `approvers` grant it.'];
}

export const signingHint = (by: string): string => `Have ${by} run \`upheld sign --config --as ${by}\`.`;

export function waiverWarning({ requirement, by, expires, state, line }: JudgedWaiver, hasBase: boolean): Diagnostic[] {
  const subject = `The waiver of ${requirement}`;
  const place = { file: CONFIG_FILE, line };
  switch (state) {
    case 'active':
      return [];
    case 'unneeded':
      return [warning('waiver-unneeded', `${subject} is no longer needed.`, 'Remove it.', place)];
    case 'expired': {
      const message = `${subject} expired on ${expires}, so it no longer counts.`;
      return [warning('waiver-expired', message, 'Renew or remove it.', place)];
    }
    case 'unsigned': {
      const message = `${subject} does not count, because its present wording is not signed.`;
      return [warning('waiver-unsigned', message, signingHint(by), place)];
    }
    case 'unauthorised':
      return [warning('waiver-unauthorised', ...unauthorised(subject, by, hasBase), place)];
  }
}
