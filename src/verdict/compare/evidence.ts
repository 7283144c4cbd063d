import { markOf } from '../../model/lock-form.ts';
import { plural } from '../../model/plural.ts';
import type { Reexamination, Replayed } from '../../model/proof.ts';
import { someOf } from '../../model/some-of.ts';
import { aboutCheck, type Difference, type Found, stepDown } from './difference.ts';

const SHOWN_LOSSES = 3;

const counted = (count: number, noun: string) => `${count} ${count === 1 ? noun : plural(noun)}`;

function examinesLess(examined: Reexamination): Found[] {
  const { name, losses, fewer } = examined;
  const [first] = losses;
  if (!first) {
    const message =
      fewer && `"${name}" examines ${counted(fewer.now, fewer.noun)}. At the base it examined ${fewer.before}.`;
    return message ? [{ kind: 'examines-fewer', message, ...aboutCheck(examined) }] : [];
  }
  const more = losses.length > SHOWN_LOSSES ? ` There are ${losses.length - SHOWN_LOSSES} more.` : '';
  const shown = losses.slice(0, SHOWN_LOSSES).map(({ message }) => `${message}.`);
  const things = losses.map(({ what }) => what).sort();
  // A reason for some losses does not stretch to others.
  const from = someOf(things, SHOWN_LOSSES) + (more && ` (${markOf(things.join())})`);
  const step = { rule: 'examines-less', from, to: 'not examined', file: first.file, line: first.line } as const;
  return [stepDown(step, `"${name}" examines less than at the base. ${shown.join(' ')}${more}`, aboutCheck(examined))];
}

const RESTING = {
  reads: 'changed, and a passing check reads it',
  imports: 'changed, and a passing check imports it',
  tests: 'changed, and holds a passing test',
};

/** What became of the evidence that checks and tests rest on. */
export function evidenceDifferences({
  reexamined = [],
  fewerCases = [],
  changedEvidence = [],
}: Partial<Replayed> = {}): Difference[] {
  const forEach = (requirements: string[], found: Found[]) =>
    found.flatMap((one) => requirements.map((id) => ({ id, on: [one.target], ...one })));
  return [
    ...reexamined.flatMap((one) => forEach(one.requirements, examinesLess(one))),
    ...fewerCases.flatMap((one) => {
      const message = `"${one.name}" has ${counted(one.now, 'case')}. At the base it had ${one.before}.`;
      return forEach(one.requirements, [{ kind: 'examines-fewer', message, ...aboutCheck(one) }]);
    }),
    ...changedEvidence.map(({ file, how, requirements: [id = '', ...also] }): Difference => ({
      id,
      kind: 'evidence-changed',
      message: `${file} ${RESTING[how]}.`,
      file,
      ...(also.length > 0 && { also }),
    })),
  ];
}
