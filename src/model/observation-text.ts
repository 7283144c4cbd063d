import type { Assertion, Receipt } from './check.ts';
import type { Observation } from './worker-protocol.ts';

/** Redaction takes many times a text's size in memory, so it looks at this much. It knows a secret that is cut. */
const WINDOW = 2 ** 16;

/** Redacts, then caps, every text of an observation. In the other order a cut could leave half a secret. */
export function cleanObservation(observation: Observation, redact: (text: string) => string, limit: number) {
  const head = (text: string) => {
    const whole = redact(text.length > WINDOW ? `${text.slice(0, WINDOW)}…` : text);
    return whole.length > limit ? `${whole.slice(0, limit).toWellFormed()}…` : whole;
  };
  const tail = (text: string) => {
    const whole = redact(text.length > WINDOW ? `…${text.slice(-WINDOW)}` : text);
    return whole.length > limit ? `…${whole.slice(-limit).toWellFormed()}` : whole;
  };
  const assertion = ({ label, expected, actual, message, ...rest }: Assertion): Assertion => ({
    label: head(label),
    ...rest,
    expected: head(expected),
    actual: head(actual),
    ...(message !== undefined && { message: head(message) }),
  });
  const receipt = (given: Receipt): Receipt => {
    if (given.kind === 'glob') return { ...given, pattern: head(given.pattern) };
    if (given.kind !== 'run') return { ...given, path: head(given.path) };
    return { ...given, command: given.command.map(head), stdout: tail(given.stdout), stderr: tail(given.stderr) };
  };
  const { assertions, receipts, missing, blocked, childDenial, error, output, notes } = observation;
  return {
    ...observation,
    assertions: assertions.map(assertion),
    receipts: receipts.map(receipt),
    missing: missing.map(head),
    ...(blocked !== undefined && { blocked: head(blocked) }),
    ...(childDenial !== undefined && { childDenial: head(childDenial) }),
    ...(error && { error: { ...error, message: head(error.message) } }),
    ...(notes && { notes: notes.map(({ label, value }) => ({ label: head(label), value: head(value) })) }),
    ...(output !== undefined && { output: tail(output) }),
  } satisfies Observation;
}
