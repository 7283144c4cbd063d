import type { Assertion, EvidencePlace, Failure, Receipt, ShortSubject, Subjects } from './check.ts';
import type { Excerpt } from './excerpt.ts';
import { shownFailure } from './failure.ts';
import type { Redact } from './redaction.ts';
import type { Observation } from './worker-protocol.ts';

/** Redaction takes many times a text's size in memory, so it looks at this much. It knows a secret that is cut. */
const WINDOW = 2 ** 16;

/** Redacts, then caps, every text of an observation. In the other order a cut could leave half a secret. */
export function cleanObservation(observation: Observation, redact: Redact, limit: number) {
  const head = (text: string, isName = false) => {
    const whole = redact(text.length > WINDOW ? `${text.slice(0, WINDOW)}…` : text, isName);
    return whole.length > limit ? `${whole.slice(0, limit).toWellFormed()}…` : whole;
  };
  const name = (text: string) => head(text, true);
  const tail = (text: string) => {
    const whole = redact(text.length > WINDOW ? `…${text.slice(-WINDOW)}` : text);
    return whole.length > limit ? `…${whole.slice(-limit).toWellFormed()}` : whole;
  };
  const place = ({ file, line }: EvidencePlace) => ({ file: name(file), line });
  const failure = (given: Failure) => ({ ...shownFailure(given, name), ...(given.at && { at: place(given.at) }) });
  const short = (given: ShortSubject) => ({
    ...given,
    name: name(given.name),
    ...(given.file && { file: name(given.file) }),
  });
  const examined = (given: Subjects) => ({ ...given, noun: name(given.noun), short: given.short.map(short) });
  const excerpt = (given: Excerpt) => ({
    ...place(given),
    lines: given.lines.map(({ line, text }) => ({ line, text: head(text) })),
  });
  const assertion = ({ label, expected, actual, message, subject, at, ...rest }: Assertion): Assertion => ({
    label: name(label),
    ...rest,
    ...(subject !== undefined && { subject: name(subject) }),
    ...(at && { at: place(at) }),
    expected: head(expected),
    actual: head(actual),
    ...(message !== undefined && { message: head(message) }),
  });
  const receipt = (given: Receipt): Receipt => {
    if (given.kind === 'glob') {
      const exclusions = given.exclusions?.map((text) => name(text));
      return { ...given, pattern: name(given.pattern), ...(exclusions && { exclusions }) };
    }
    if (given.kind !== 'run') return { ...given, path: name(given.path) };
    return {
      ...given,
      command: given.command.map((word) => head(word)),
      stdout: tail(given.stdout),
      stderr: tail(given.stderr),
    };
  };
  const { assertions, receipts, missing, blocked, childDenial, error, output, notes, subjects, failures } = observation;
  return {
    ...observation,
    assertions: assertions.map(assertion),
    receipts: receipts.map(receipt),
    missing: missing.map(name),
    ...(subjects && { subjects: examined(subjects) }),
    ...(failures && { failures: failures.map(failure) }),
    ...(observation.excerpts && { excerpts: observation.excerpts.map(excerpt) }),
    ...(blocked !== undefined && { blocked: head(blocked) }),
    ...(childDenial !== undefined && { childDenial: head(childDenial) }),
    ...(error && { error: { ...error, message: head(error.message) } }),
    ...(notes && { notes: notes.map(({ label, value }) => ({ label: name(label), value: head(value) })) }),
    ...(output !== undefined && { output: tail(output) }),
  } satisfies Observation;
}
