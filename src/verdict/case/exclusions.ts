import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { Exclusion } from '../../model/report.ts';
import { isNegated, selectorMatcher } from '../../model/selector.ts';
import { isFor, type Setting, type TargetName } from './case.ts';
import { signingHint, unauthorised } from './waivers.ts';

/** Each entry, with the IDs that it matches and those that it does exclude. */
function judgeEntries({ config, base, requirements, signatures }: Setting) {
  const { approvers } = base?.config ?? config;
  return (config.notApplicable ?? []).map((entry) => {
    const matched = requirements.filter(selectorMatcher(entry.match)).map(({ id }) => id);
    const authorised = approvers.includes(entry.by);
    const isSigned = (id: string) => !signatures || !!signatures.exclusions.get(entry)?.has(id);
    return { entry, matched, authorised, excluded: new Set(authorised ? matched.filter(isSigned) : []) };
  });
}

/** Why a requirement does not apply to a target, if it does not. */
export function exclusionsOf(given: Setting): (id: string, target: TargetName) => Exclusion | undefined {
  const entries = judgeEntries(given);
  return (id, target) => {
    const found = entries.findLast(({ entry, excluded }) => excluded.has(id) && isFor(entry, target))?.entry;
    return found && { reason: found.reason, by: found.by, ...(given.signatures && { signed: true }) };
  };
}

/** A slip in a selector with a `!` is no error, yet here it excludes what was meant to stay. */
const idleExceptions = ({ config, requirements }: Setting): Diagnostic[] =>
  (config.notApplicable ?? []).flatMap(({ match, line }) =>
    match
      .filter((selector) => isNegated(selector) && requirements.every(selectorMatcher([selector])))
      .map((selector) => {
        const message = `"${selector}" matches no requirement, so it has no effect on this exclusion.`;
        return warning('exclusion-wide', message, 'Correct it, or remove it.', { file: CONFIG_FILE, line });
      }),
  );

export const exclusionWarnings = (given: Setting): Diagnostic[] => [...idleExceptions(given), ...idleEntries(given)];

function idleEntries(given: Setting): Diagnostic[] {
  return judgeEntries(given).flatMap(({ entry: { by, line }, matched, authorised, excluded }) => {
    const place = { file: CONFIG_FILE, line };
    if (!authorised)
      return warning('exclusion-unauthorised', ...unauthorised('This exclusion', by, !!given.base), place);
    const [first, ...others] = matched.filter((id) => !excluded.has(id));
    if (first === undefined) return [];
    const message = `This entry is not signed for ${first}${others.length ? ` and ${others.length} more` : ''}, which still apply.`;
    return [warning('exclusion-unsigned', message, signingHint(by), place)];
  });
}
