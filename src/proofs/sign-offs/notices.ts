import type { BoundResult } from '../../model/check.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { type Diagnostic, problem, warning } from '../../model/diagnostic.ts';
import { lapsesSoon } from '../../model/sign-off.ts';
import { isSignOff } from '../../model/sign-off-record.ts';
import type { Records } from './examine.ts';
import { INSTALL_OPENSSH } from './ssh-keygen.ts';
import { someOf } from '../../model/some-of.ts';

export const ruleFaults = ({ signOffs }: Config, approvers: string[]): Diagnostic[] =>
  signOffs.flatMap(({ by, quorum = 1, line }) => {
    const place = { file: CONFIG_FILE, line };
    const people = new Set(by).size;
    if (quorum > people) {
      const message = `A rule of signOffs asks for ${quorum} people, and names ${people}.`;
      return problem('config', message, 'Name more people in `by`, or lower `quorum`.', place);
    }
    const strangers = by.filter((name) => !approvers.includes(name));
    if (strangers.length === 0) return [];
    const message = `A rule of signOffs names ${someOf(strangers)}, whose approval does not count, because \`approvers\` does not list that name.`;
    return warning(
      'sign-off-unauthorised',
      message,
      'Add it. With --base, it counts once that change is merged.',
      place,
    );
  });

function lapseNotices(results: BoundResult[], now: string): Diagnostic[] {
  const lapsing = results.filter(({ signOff }) => lapsesSoon(signOff?.until, now));
  return [...new Set(lapsing.map(({ signOff }) => signOff?.until))].sort().map((day) => {
    const due = lapsing.filter(({ signOff }) => signOff?.until === day);
    const message = `The sign-off of ${someOf([...new Set(due.flatMap(({ requirements }) => requirements))])} lapses after ${day}.`;
    return warning('sign-off-lapsing', message, `Renew it: ${due[0]?.signOff?.next?.command}`, due[0]);
  });
}

/** `ruled` holds each ID, present or former, that has a rule. */
export function recordNotices(
  { filed, malformed }: Records,
  results: BoundResult[],
  ruled: Set<string>,
  now: string,
): Diagnostic[] {
  const unruled = filed.filter(isSignOff).flatMap(({ file, record }) => {
    const ids = record.requirements.map(({ id }) => id).filter((id) => !ruled.has(id));
    const message = `The sign-off of ${someOf(ids)} by ${record.by} does not count, because no rule of signOffs asks for it.`;
    return ids.length > 0 ? warning('sign-off-unruled', message, 'Add a rule, or delete the file.', { file }) : [];
  });
  const restore = 'Restore it from git, or remove it and sign again.';
  const unverified = filed.filter(({ signature }) => signature === 'unverified').map(({ file }) => file);
  return [
    ...malformed.map(({ file, fault }) =>
      warning('sign-off-malformed', `${file} is not a valid sign-off: ${fault}.`, restore, { file }),
    ),
    ...filed
      .filter(({ signature }) => signature === 'bad')
      .map(({ file, record }) => {
        const message = `The signature of ${file} does not verify: it was edited, or its key is not one of ${record.by}'s in \`signers\`.`;
        return warning('sign-off-signature', message, `${restore} With --base, a new key counts once it is merged.`, {
          file,
        });
      }),
    ...(unverified.length > 0
      ? [
          warning(
            'sign-off-unverified',
            `ssh-keygen cannot be run, so nothing signed counts: ${someOf(unverified)}.`,
            INSTALL_OPENSSH,
          ),
        ]
      : []),
    ...unruled,
    ...lapseNotices(results, now),
  ];
}
