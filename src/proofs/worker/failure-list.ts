import type { Failure } from '../../model/check.ts';

const isList = (value: unknown): value is unknown[] | Set<unknown> => Array.isArray(value) || value instanceof Set;

/** The items of a list, if the assertion says that it should have none. */
export function offendersIn(actual: unknown, matcher: string, [expected]: unknown[]): unknown[] | undefined {
  if (!isList(actual)) return undefined;
  const name = matcher.replace(/^resolves\./, '');
  const equalsNone =
    /^(toEqual|toStrictEqual|toMatchObject)$/.test(name) && isList(expected) && [...expected].length === 0;
  return equalsNone || (name === 'toHaveLength' && expected === 0) ? [...actual] : undefined;
}

/** A failure that has come up for the first time, with the item of a list that it stands for. */
export interface Offence {
  failure: Failure;
  offender: { value: unknown; index: number } | undefined;
}

/** Every failure of one run of a check, counted by name. */
export class FailureList {
  private readonly byName = new Map<string, Failure>();

  /** Adds a failure for each offender, or a single one where there are none. */
  add(subject: string | undefined, label: string, offenders: unknown[] = []): Offence[] {
    const all = offenders.length > 0 ? offenders.map((value, index) => ({ value, index })) : [undefined];
    return all.flatMap((offender) => {
      const item = typeof offender?.value === 'string' ? offender.value : undefined;
      const name = JSON.stringify([subject, label, item]);
      const failure = this.byName.get(name) ?? {
        ...(subject !== undefined && { subject }),
        label,
        ...(item !== undefined && { item }),
        count: 0,
      };
      this.byName.set(name, failure);
      return ++failure.count === 1 ? { failure, offender } : [];
    });
  }

  list(): Failure[] {
    return [...this.byName.values()];
  }
}
