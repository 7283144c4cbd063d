import { describeExpected, isUnlabelled } from '../../model/assertion-words.ts';
import {
  type Assertion,
  broke,
  type CheckResult,
  type EvidencePlace,
  type Failure,
  type ShortSubject,
} from '../../model/check.ts';
import { formatPlace } from '../../model/diagnostic.ts';
import { THROWN } from '../../model/failure.ts';
import { groupBy } from '../../model/group-by.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import { describeSubjects } from '../../model/subjects.ts';
import { capped, number } from './layout.ts';
import { onTargets } from './wording.ts';
import { describeHidden } from './hidden.ts';

const SHOWN_ITEMS = 10;

export const STOPPED =
  'The check stopped at this failure, so more may be wrong. With each(), it would go on to the next item.';

/** A failure, as every output shows it. */
export interface ShownFailure {
  /** Its subject and its label. */
  title: string;
  state: Failure['state'];
  /** The texts of a list that should have been empty, new ones first. */
  items: Failure[];
  at: EvidencePlace | undefined;
  /** Absent for something thrown, and past the assertions that a result keeps. */
  assertion: Assertion | undefined;
}

type Named = Pick<Failure, 'subject' | 'label'>;

const keyOf = ({ subject, label }: Named) => [subject, label].filter(Boolean).join(': ');

export const titleOf = (named: Named): string => (isUnlabelled(named.label) ? named.subject || 'value' : keyOf(named));

const elsewhereSuffix = ({ elsewhere }: Failure) => (elsewhere ? `, at ${formatPlace(elsewhere)} there` : '');

const newFirst = <T extends Pick<Failure, 'state'> | ShownFailure>(all: T[]): T[] =>
  all.toSorted((a, b) => Number(b.state === 'new') - Number(a.state === 'new'));

/** The failures of one assertion on a list, or else a single failure with each assertion that it counts. */
function shown(failures: Failure[], assertions: Assertion[]): ShownFailure[] {
  const ordered = newFirst(failures);
  const [first] = ordered as [Failure];
  const items = ordered.filter(({ item }) => item !== undefined);
  const times = items.length === 0 && first.count > Math.max(1, assertions.length) ? ` (×${number(first.count)})` : '';
  return (assertions.length > 0 ? assertions : [undefined]).map((assertion, index) => ({
    title: titleOf(first) + times + (items.length === 0 ? elsewhereSuffix(first) : ''),
    state: first.state,
    items: index === 0 ? items : [],
    at: items.length > 0 ? (first.at ?? assertion?.at) : (assertion?.at ?? first.at),
    assertion,
  }));
}

/** Every failure of a check, new ones first. A test case and an older report have only their failed assertions. */
export function failuresOf({ assertions, failures = [] }: CheckResult): ShownFailure[] {
  const unlisted = groupBy(
    assertions.filter(({ passed }) => !passed),
    keyOf,
  );
  // The check's own error is shown as that.
  const named = failures.filter(
    ({ subject, label }) => subject !== undefined || label !== THROWN || unlisted.has(label),
  );
  const listed = [...groupBy(named, keyOf)].flatMap(([title, alike]) => {
    const own = unlisted.get(title) ?? [];
    unlisted.delete(title);
    if (alike.some(({ item }) => item !== undefined)) return shown(alike, own);
    // Hidden names look alike, but both lists are in the order in which they failed.
    return alike.flatMap((failure) => shown([failure], own.splice(0, failure.count)));
  });
  const others = [...unlisted.values()].flat().map((assertion): ShownFailure => {
    return { title: titleOf(assertion), state: undefined, items: [], at: assertion.at, assertion };
  });
  return newFirst([...listed, ...others]);
}

/** Each text of a list that should have been empty may have a place of its own. */
export const byItem = (failure: ShownFailure): ShownFailure[] =>
  failure.items.some(({ at }) => at)
    ? failure.items.map((item) => ({ ...failure, items: [item], state: item.state, at: item.at }))
    : [failure];

/** Whether a place is in a file that can be opened. A check's own text is not, and its scratch folder is gone. */
export const isOnDisk = ({ file }: Partial<EvidencePlace>, { receipts }: CheckResult): boolean =>
  file !== undefined &&
  !file.startsWith('<scratch>') &&
  !receipts.some((one) => one.kind === 'read' && one.path === `<text>/${file}`);

/** The subjects that neither passed nor have a failure: something was missing, or was denied. */
export const unprovenSubjects = ({ subjects }: CheckResult): ShortSubject[] =>
  subjects?.short.filter(({ outcome }) => !broke(outcome)) ?? [];

/** " (14 of 16 containers)", or nothing. */
export const subjectsSuffix = ({ subjects }: CheckResult): string =>
  subjects ? ` (${describeSubjects(subjects)})` : '';

export const stateSuffix = ({ state }: Pick<Failure, 'state'>): string => (state ? ` (${state})` : '');

export const describeItem = (failure: Failure): string =>
  `${failure.item}${failure.count > 1 ? ` ×${number(failure.count)}` : ''}${elsewhereSuffix(failure)}${stateSuffix(failure)}`;

/** One line, without its place. */
export function describeFailure(failure: ShownFailure): string {
  const { title, items, assertion } = failure;
  if (items.length > 0) return `${title}: expected none, found ${capped(items, SHOWN_ITEMS, describeItem).join(', ')}`;
  const values = assertion && `: expected ${describeExpected(assertion)}, actual ${assertion.actual}`;
  return `${title}${stateSuffix(failure)}${values ?? ''}`;
}

export const describeUnproven = (subject: ShortSubject): string => `${subject.name}: ${subject.outcome}`;

/** A reader's message opens with its place already. */
export const afterPlace = (place: string, text: string): string =>
  text.startsWith(`${place} `) ? text : `${place}: ${text}`;

/** A line for each thing that is wrong with a requirement's checks, for formats that have no layout of their own. */
export function describeFailures({ checks }: JudgedRequirement): string[] {
  const lines = checks.flatMap((check) => {
    const line = (place: Partial<EvidencePlace> | undefined, text: string, state?: Failure['state']) => ({
      state,
      text: afterPlace(formatPlace(place?.file ? place : check) + onTargets(check.target), text),
    });
    return [
      ...failuresOf(check).map((one) => line(one.at ?? one.assertion, describeFailure(one), one.state)),
      ...(check.error ? [line(check.error, check.error.message)] : []),
      ...unprovenSubjects(check).map((subject) => line(subject, describeUnproven(subject))),
    ];
  });
  return newFirst(lines).map(({ text }) => text);
}

/** Goes after those lines, and stays where they are cut short. */
export const describeHiddenInFailures = ({ checks }: JudgedRequirement): string[] =>
  describeHidden(...checks.filter(({ outcome }) => outcome !== 'pass'));
