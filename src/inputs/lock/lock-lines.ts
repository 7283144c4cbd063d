import { attempt } from '../../model/attempt.ts';
import { type BaselineEntry, type LockedStatus, type Transition, TRANSITION_RULES } from '../../model/baseline.ts';
import { type Outcome, OUTCOMES } from '../../model/check.ts';
import { STATUSES } from '../../model/report.ts';

const TEXT = String.raw`("(?:[^"\\]|\\.)*")`;
const DATE = String.raw`(\d{4}-\d\d-\d\d)`;
const WORD = String.raw`(\S+)`;
const TARGET = `(?: for ${WORD})?`;
const HASH = '([0-9a-f]{64})';
const MARK = '[0-9a-f]{4}';
const COUNT = '[1-9][0-9]*';
const oneOf = (words: readonly string[]) => `(${words.join('|')})`;
const CHECK = `${oneOf(OUTCOMES)} ${TEXT} in ${TEXT}${TARGET}`;

const unquote = (text = '') => JSON.parse(text) as string;

/** Gives something falsy if the line makes no sense in its stanza. */
type Read = (entry: BaselineEntry, values: string[]) => unknown;

const readCheck =
  (signOff: boolean): Read =>
  ({ checks }, [outcome, quoted, file, target]) => {
    const name = unquote(quoted);
    if (checks.some((check) => check.name === name && check.target === target)) return false;
    const kind = { ...(target && { target }), ...(signOff && { signOff }) };
    return checks.push({ name, outcome: outcome as Outcome, file: unquote(file), missing: [], ...kind });
  };

const readRecord: Read = (entry, [date = '', rule, check, target, from, to, reason]) => {
  const step = { rule: rule as Transition['rule'] };
  const subject = { ...(check && { check: unquote(check) }), ...(target && { target }) };
  entry.accepted.push({ date, ...step, from: unquote(from), to: unquote(to), ...subject, reason: unquote(reason) });
  return unquote(reason).trim();
};

const readFailure: Read = ({ checks }, [subject, label, item, mark, count]) => {
  const check = checks.at(-1);
  if (!check || check.unknownFailures) return false;
  return (check.failures ??= []).push({
    ...(subject && { subject: unquote(subject) }),
    label: unquote(label),
    ...(item && { item: unquote(item) }),
    count: Number(count ?? 1),
    ...(mark && { mark }),
  });
};

const SHAPES: Record<string, [string, Read]> = {
  status: [
    oneOf([...STATUSES, 'removed', 'excluded']),
    (entry, [status]) => !entry.status && (entry.status = status as LockedStatus),
  ],
  hash: [HASH, (entry, [hash = '']) => !entry.hash && (entry.hash = hash)],
  was: ['(.+)', ({ was }, [id = '']) => was.push(id)],
  check: [CHECK, readCheck(false)],
  missing: [TEXT, ({ checks }, [item]) => checks.at(-1)?.missing.push(unquote(item))],
  accepted: [
    `${DATE} ${oneOf(TRANSITION_RULES)}(?: ${TEXT})?${TARGET} from ${TEXT} to ${TEXT} because ${TEXT}`,
    readRecord,
  ],
  'former-hash': [HASH, (entry, [hash]) => (entry.formerHash = hash)],
  permalink: [
    String.raw`([\p{L}\p{M}\p{N}~_-][\p{L}\p{M}\p{N}~._-]*)`,
    (entry, [folder]) => (entry.permalinkFolder = folder),
  ],
  refines: ['(.+)', (entry, [id = '']) => (entry.refines ??= []).push(id)],
  'rests-on-children': ['', (entry) => (entry.restsOnChildren = true)],
  target: [
    `${WORD} ${oneOf([...STATUSES, 'excluded'])}`,
    (entry, [name = '', status]) => ((entry.targets ??= {})[name] = status as LockedStatus),
  ],
  proven: [
    TEXT + TARGET,
    (entry, [clause, target]) => (entry.proven ??= []).push({ clause: unquote(clause), ...(target && { target }) }),
  ],
  'sign-off': [CHECK, readCheck(true)],
  failed: ['', ({ checks }) => checks.length > 0 && Object.assign(checks.at(-1) ?? {}, { failed: true })],
  failure: [`(?:${TEXT} )?${TEXT}(?: item ${TEXT})?(?: mark (${MARK}))?(?: times (${COUNT}))?`, readFailure],
  failures: [
    'unknown',
    ({ checks }) =>
      checks.length > 0 && !checks.at(-1)?.failures && Object.assign(checks.at(-1) ?? {}, { unknownFailures: true }),
  ],
  excuses: [
    '([0-9a-f* ]+)',
    ({ accepted }, [tokens = '']) =>
      accepted.length > 0 && Object.assign(accepted.at(-1) ?? {}, { excuses: tokens.split(/ +/) }),
  ],
  noted: [
    `${DATE} because ${TEXT}`,
    (entry, [date = '', reason = '']) => readRecord(entry, [date, 'noted', '', '', '""', '""', reason]),
  ],
};

const LINES = new Map(
  Object.entries(SHAPES).map(([keyword, [shape, read]]) => [keyword, { shape: new RegExp(`^${shape}$`, 'su'), read }]),
);

/** Adds one line to its stanza. False if it cannot be read. */
export function readLine(entry: BaselineEntry, keyword: string, value: string): boolean {
  const line = LINES.get(keyword);
  const values = line?.shape.exec(value)?.slice(1);
  // A text that is badly quoted throws.
  return !!values && !!attempt(() => line?.read(entry, values));
}
