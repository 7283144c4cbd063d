import { noSubject } from '../../model/emptiness.ts';
import { plural } from '../../model/plural.ts';
import type { Untyped } from '../evidence/readers.ts';
import type { Session } from './session.ts';
import { mentions, type Visit } from './subject-tally.ts';
import { recordThrown } from './thrown.ts';
import { isPromise } from './trial.ts';

interface EachOptions<Item> {
  /** Names an item in reports and in the lock. By default a text names itself, and an object has its `id`, else its `name`. */
  name?: (item: Item) => string | number;
  /** Lets the check pass when there is nothing to examine. */
  allowEmpty?: boolean;
}

type Body<Item> = (item: Item) => unknown;

export interface Each {
  <Item = Untyped>(noun: string, items: Iterable<Item>, body: Body<Item>): Promise<void>;
  <Item = Untyped>(noun: string, items: Iterable<Item>, options: EachOptions<Item>, body: Body<Item>): Promise<void>;
}

const USAGE = "each() takes a noun, a list, optional options and a function, as in each('user', users, (user) => …).";

const asName = (value: unknown): string | undefined =>
  ['string', 'number', 'bigint'].includes(typeof value) && String(value).trim() ? String(value) : undefined;

function defaultName(item: unknown): string | undefined {
  if (typeof item !== 'object' || item === null) return asName(item);
  const fields = item as { id?: unknown; name?: unknown };
  // A row of a table refuses to be asked for a column that it lacks.
  return asName('id' in fields ? fields.id : undefined) ?? asName('name' in fields ? fields.name : undefined);
}

function faultIn(noun: unknown, items: unknown, options: unknown, body: unknown): string | undefined {
  if (typeof noun !== 'string' || !noun.trim() || typeof body !== 'function') return USAGE;
  if (isPromise(items)) return `each("${noun}") was given a promise. Await it first.`;
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items)) {
    const given = items === undefined || items === null ? String(items) : `a value of type ${typeof items}`;
    return `each("${noun}") takes a list, but was given ${given}. For a mapping, use Object.entries() or Object.keys().`;
  }
  if (typeof options !== 'object' || options === null) return USAGE;
  const { name = defaultName, allowEmpty = false, ...others } = options as EachOptions<unknown>;
  const [unknown] = Object.keys(others);
  if (unknown) return `Unknown option "${unknown}". each() takes name and allowEmpty.`;
  if (typeof name !== 'function') return 'The option "name" must be a function, such as (row) => row.host.';
  return typeof allowEmpty === 'boolean' ? undefined : 'The option "allowEmpty" must be true or false.';
}

export function createEach(session: Session): Each {
  const { subjects, tracer } = session;

  /** Gives a promise only if the body does, since waiting for each of many items would cost more than checking it. */
  function examine(visit: Visit, body: Body<unknown>): Promise<void> | undefined {
    // What an earlier subject touched casts no doubt on this one.
    session.unresolved.takeRecent();
    session.places?.trace?.turnToSubject();
    try {
      const result = body(visit.item);
      if (isPromise(result))
        return Promise.resolve(result)
          .then(refuseFalse)
          .catch((thrown: unknown) => recordThrown(session, thrown));
      refuseFalse(result);
    } catch (thrown) {
      recordThrown(session, thrown);
    }
    return undefined;
  }

  function refuseFalse(result: unknown): void {
    if (result === false)
      session.stopError('The function given to each() returned false, but a return value is ignored. Use expect().');
  }

  async function examineAll(noun: string, list: Iterable<unknown>, options: EachOptions<unknown>, body: Body<unknown>) {
    const outer = subjects.current;
    const nameOf = (item: unknown) => (options.name ? asName(options.name(item)) : defaultName(item));
    let examined = false;
    subjects.open(noun);
    for (const [index, item] of [...list].entries()) {
      // An audit leaves out what is read only to name a subject.
      const own =
        (tracer ? tracer.untraced(() => nameOf(item)) : nameOf(item)) ??
        session.stopError(
          `The ${noun} at position ${index + 1} has no name. ` +
            (options.name
              ? 'The option "name" must give a text.'
              : 'Give each() an option such as { name: (item) => item.title }.'),
        );
      const name = !outer || mentions(own, outer.name) ? own : `${outer.name} ${own}`;
      if (outer) session.secrets.addJoined(name, [outer.name, own]);
      const visit: Visit = { noun, name, item, list, index, outer, examined: false, isStale: subjects.isStale };
      const pending = subjects.during(visit, () => examine(visit, body));
      if (pending) await pending;
      examined ||= visit.examined;
    }
    if (examined) return;
    if (!session.empty.isAllowed(options)) return session.missing(noSubject(noun));
    const none = `0 ${plural(noun)}`;
    session.assertion({ label: none, passed: true, matcher: 'each', expected: 'any number', actual: none });
  }

  return (noun: string, items: Iterable<unknown>, ...rest: unknown[]) => {
    const options = rest.length > 1 ? rest[0] : {};
    const body = rest.at(-1);
    const fault = rest.length > 2 ? USAGE : faultIn(noun, items, options, body);
    if (fault) session.stopError(fault);
    if ((options as EachOptions<unknown>).allowEmpty) session.empty.settle(items);
    return session.track(`each("${noun}")`, examineAll(noun, items, options as object, body as Body<unknown>));
  };
}
