import type { XmlElement } from '../../readers.ts';
import type { TestCase } from '../../test-case.ts';

export type CaseVerdict = Pick<TestCase, 'outcome' | 'message'>;

const FAILURE = /^(failure|error|rerun|(flaky|rerun)(Failure|Error))$/;
const SKIP = /^(skip|skipped|ignored|pending|disabled|incomplete)$/;
const PASSING_STATUS = /^(|run|ok|pass|passed|success|successful|succeeded|completed)$/i;
const FAILING_STATUS = /^(fail|error|broken|crash|abort|time)/i;

export const failureOf = ({ children }: XmlElement) => children.find(({ name }) => FAILURE.test(name));

export const skipOf = ({ children }: XmlElement) => children.find(({ name }) => SKIP.test(name));

export const explanation = ({ attributes, text }: XmlElement) => attributes.message?.trim() || text;

/** What a case says of itself. */
export function verdictOf(element: XmlElement): CaseVerdict {
  const skipped = skipOf(element);
  const failure = failureOf(element);
  // Node marks a test that is known not to work yet as todo, and writes its failure as well.
  if (failure && skipped?.attributes.type !== 'todo') {
    const retried = failure.name.startsWith('flaky') ? 'Passed only on a retry. ' : '';
    return { outcome: 'failed', message: retried + explanation(failure) };
  }
  if (skipped) return { outcome: 'skipped', message: explanation(skipped) };
  const { status = '', result = '', failure: reason, assertions } = element.attributes;
  if (reason) return { outcome: 'failed', message: reason };
  // Some reporters set a flag or a count in the place of an element.
  const flags = Object.entries(element.attributes).flatMap(([name, value]) =>
    /^(true|[1-9]\d*)$/i.test(value) && (SKIP.test(name) || /^(failures|errors)$/.test(name)) ? name : [],
  );
  const unusual = [status, result, ...flags].filter((word) => !PASSING_STATUS.test(word));
  if (unusual.length > 0) {
    return {
      outcome: unusual.some((word) => FAILING_STATUS.test(word)) ? 'failed' : 'skipped',
      message: unusual.join(', '),
    };
  }
  return assertions === '0'
    ? { outcome: 'skipped', message: 'it made no assertion' }
    : { outcome: 'passed', message: '' };
}
