import { type Assertion, type CheckResult, denialOf } from '../../../model/check.ts';
import { formatPlace, type Place } from '../../../model/diagnostic.ts';
import { capped, indent, outcomeLabel, type Paint } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { describeExpected, onTargets } from '../../wording/wording.ts';
import { signOffLines } from './sign-offs.ts';

const VALUE_LINES = 12;

export const placeSuffix = (place: Place, paint: Paint): string =>
  place.file ? `  ${paint.dim(oneLine(formatPlace(place)))}` : '';

/** A labelled value whose later lines hang under its first. */
export function hanging(label: string, value: string, colour: (text: string) => string = String): string[] {
  const lines = capped(printable(value.trimEnd()).split('\n'), VALUE_LINES, (line) => colour(line));
  return lines.map((line, index) => `${index ? ' '.repeat(label.length) : label} ${line}`);
}

function assertionLines(assertion: Assertion, paint: Paint): string[] {
  const { passed, label, matcher, actual, message } = assertion;
  const title = oneLine(label || matcher);
  // A matcher such as toBeTruthy does not say what the value was.
  const seen = assertion.expected === '' ? `, actual ${oneLine(actual, 100)}` : '';
  if (passed) return [`${paint.green('✓')} ${title}: ${oneLine(describeExpected(assertion), 100)}${seen}`];
  return [
    `${paint.red('✗')} ${title}${placeSuffix(assertion, paint)}`,
    ...indent([
      ...hanging('expected:', describeExpected(assertion), paint.green),
      ...hanging('actual:  ', actual, paint.red),
      ...(message ? hanging('because: ', message) : []),
    ]),
  ];
}

/** A check's outcome and what led to it, with at most `limit` lines of each kind. */
export function checkLines(check: CheckResult, assertions: Assertion[], limit: number, paint: Paint): string[] {
  const { outcome, name, present, error, missing, blocked, output } = check;
  const fraction = present ? ` (${present.found} of ${present.of} present)` : '';
  const errorPlace = error?.file ? `${formatPlace(error)}: ` : '';
  return [
    `${outcomeLabel(outcome, paint)}: ${oneLine(name + onTargets(check.target))}${fraction}${placeSuffix(check, paint)}`,
    ...indent([
      ...(check.signOff
        ? signOffLines(check.signOff, limit)
        : capped(assertions, limit, (one) => assertionLines(one, paint))),
      ...(error ? hanging('error:', errorPlace + error.message) : []),
      ...capped(missing, limit, (item) => `missing: ${oneLine(item)}`),
      ...(blocked ? [`denied: ${oneLine(denialOf(blocked))}`] : []),
      ...(output ? hanging('printed:', output.trimEnd().split('\n').slice(-VALUE_LINES).join('\n')) : []),
    ]),
  ];
}
