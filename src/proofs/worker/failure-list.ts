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

/** Every failure of one run of a check, counted by name. */
export class FailureList {
  private readonly byName = new Map<string, Failure>();

  /** Adds a failure for each offender, or a single one where there are none. */
  add(subject: string | undefined, label: string, offenders: unknown[] = []): void {
    for (const offender of offenders.length > 0 ? offenders : [undefined]) {
      const item = typeof offender === 'string' ? offender : undefined;
      const name = JSON.stringify([subject, label, item]);
      const known = this.byName.get(name);
      if (known) known.count++;
      else {
        this.byName.set(name, {
          ...(subject !== undefined && { subject }),
          label,
          ...(item !== undefined && { item }),
          count: 1,
        });
      }
    }
  }

  list(): Failure[] {
    return [...this.byName.values()];
  }
}
