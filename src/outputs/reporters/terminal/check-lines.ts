import { describeExpected } from '../../../model/assertion-words.ts';
import { type Assertion, type CheckResult, denialOf, type Failure } from '../../../model/check.ts';
import { formatPlace, type Place } from '../../../model/diagnostic.ts';
import { type Excerpt, excerptAt } from '../../../model/excerpt.ts';
import {
  afterPlace,
  describeItem,
  describeUnproven,
  failuresOf,
  type ShownFailure,
  stateSuffix,
  subjectsSuffix,
  titleOf,
  unprovenSubjects,
} from '../../wording/failures.ts';
import { capped, indent, outcomeLabel, type Paint } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { onTargets } from '../../wording/wording.ts';
import { reportedLines } from '../../wording/targets.ts';
import { signOffLines } from './sign-offs.ts';
import { describeHidden } from '../../wording/hidden.ts';

const VALUE_LINES = 12;

export const placeSuffix = (place: Place, paint: Paint): string =>
  place.file ? `  ${paint.dim(oneLine(formatPlace(place)))}` : '';

/** A labelled value whose later lines hang under its first. */
export function hanging(
  label: string,
  value: string,
  colour: (text: string) => string = String,
  most = VALUE_LINES,
): string[] {
  const lines = capped(printable(value.trimEnd()).split('\n'), most, (line) => colour(line));
  return lines.map((line, index) => `${index ? ' '.repeat(label.length) : label} ${line}`);
}

function heldLine(assertion: Assertion, paint: Paint): string {
  const { expected, actual } = assertion;
  // A matcher such as toBeTruthy does not say what the value was.
  const seen = expected === '' ? `, actual ${oneLine(actual, 100)}` : '';
  return `${paint.green('✓')} ${oneLine(titleOf(assertion))}: ${oneLine(describeExpected(assertion), 100)}${seen}`;
}

function excerptLines({ line: marked, lines }: Excerpt, paint: Paint): string[] {
  if (!lines.some(({ line }) => line === marked)) return [];
  const width = String(lines.at(-1)?.line).length;
  return lines.map(({ line, text }) => {
    const shown = `${String(line).padStart(width)} | ${printable(text).replaceAll('\n', ' ')}`.trimEnd();
    return line === marked ? `${paint.red('>')} ${shown}` : `  ${paint.dim(shown)}`;
  });
}

function failureLines(check: CheckResult, failure: ShownFailure, limit: number, paint: Paint): string[] {
  const { title, state, items, at, assertion } = failure;
  const mark = (state === 'new' ? paint.red : paint.dim)(stateSuffix(failure));
  const placed = (item: Failure) => oneLine(describeItem(item) + (item.at ? ` at ${formatPlace(item.at)}` : ''));
  const found = capped(items, limit, placed).join('\n');
  const excerpt = at && excerptAt(check, at);
  return [
    `${paint.red('✗')} ${oneLine(title)}${state && !found ? mark : ''}${placeSuffix(at ?? assertion ?? {}, paint)}`,
    ...indent([
      ...(assertion ? hanging('expected:', describeExpected(assertion), paint.green) : []),
      ...(found ? hanging('found:   ', found, paint.red, Infinity) : []),
      ...(assertion && !found ? hanging('actual:  ', assertion.actual, paint.red) : []),
      ...(assertion?.message ? hanging('because: ', assertion.message) : []),
      ...(excerpt ? excerptLines(excerpt, paint) : []),
    ]),
  ];
}

/** A check's outcome and what led to it, with at most `limit` lines of each kind. `held` are the passed assertions to show. */
export function checkLines(check: CheckResult, held: Assertion[], limit: number, paint: Paint): string[] {
  const { outcome, name, present, error, missing, blocked, output } = check;
  const fraction = present ? ` (${present.found} of ${present.of} present)` : '';
  const lacked = missing.slice(0, limit).join('\n');
  const unnamed = unprovenSubjects(check).filter((subject) => !lacked.includes(subject.name));
  return [
    `${outcomeLabel(outcome, paint)}: ${oneLine(name + onTargets(check.target) + subjectsSuffix(check))}${fraction}${placeSuffix(check, paint)}`,
    ...indent([
      ...(check.signOff
        ? signOffLines(check.signOff, limit)
        : [
            ...capped(failuresOf(check), limit, (failure) => failureLines(check, failure, limit, paint)),
            ...capped(held, limit, (assertion) => heldLine(assertion, paint)),
          ]),
      ...(error ? hanging('error:', error.file ? afterPlace(formatPlace(error), error.message) : error.message) : []),
      ...capped(missing, limit, (item) => `missing: ${oneLine(item)}`),
      ...capped(unnamed, limit, (subject) => oneLine(describeUnproven(subject)) + placeSuffix(subject, paint)),
      ...(blocked ? [`denied: ${oneLine(denialOf(blocked))}`] : []),
      ...reportedLines(check).map((text) => oneLine(text)),
      ...describeHidden(check).map((text) => paint.dim(oneLine(text))),
      ...(output ? hanging('printed:', output.trimEnd().split('\n').slice(-VALUE_LINES).join('\n')) : []),
    ]),
  ];
}
