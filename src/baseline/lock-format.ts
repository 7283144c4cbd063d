import { type Baseline, type BaselineEntry, LOCK_FILE, TRANSITION_RULES } from '../model/baseline.ts';
import { OUTCOMES } from '../model/check.ts';
import { type Diagnostic, problem } from '../model/diagnostic.ts';
import { STATUSES, type Summary } from '../model/report.ts';

const VERSION = 1;
const COMMENT = '# The baseline that `upheld check` gates against. Change it with `upheld accept`.';
const MEND = `Restore it with \`git checkout -- ${LOCK_FILE}\`, or delete it and run \`upheld accept\`.`;

const TEXT = String.raw`("(?:[^"\\]|\\.)*")`;
const oneOf = (words: readonly string[]) => `(${words.join('|')})`;
const CHECK = new RegExp(`^${oneOf(OUTCOMES)} ${TEXT} in ${TEXT}$`);
const ACCEPTED = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\d) ${oneOf(TRANSITION_RULES)}(?: ${TEXT})? from ${TEXT} to ${TEXT} because ${TEXT}$`,
);
const STATUS = new RegExp(`^${oneOf([...STATUSES, 'removed'])}$`);

const quote = (text: string) => JSON.stringify(text);
const unquote = (text = '') => JSON.parse(text) as string;
const inOrder = (a: string, b: string) => (a < b ? -1 : Number(a > b));

function stanza({ id, status, hash, was, checks, accepted }: BaselineEntry): string[] {
  return [
    `requirement ${id}`,
    `  status ${status}`,
    `  hash ${hash}`,
    ...was.toSorted().map((former) => `  was ${former}`),
    ...checks
      .toSorted((a, b) => inOrder(a.name, b.name))
      .flatMap(({ name, outcome, file, missing }) => [
        `  check ${outcome} ${quote(name)} in ${quote(file)}`,
        ...missing.toSorted().map((item) => `    missing ${quote(item)}`),
      ]),
    ...accepted.map(
      ({ date, rule, check, from, to, reason }) =>
        `  accepted ${date} ${rule}${check === undefined ? '' : ` ${quote(check)}`} from ${quote(from)} to ${quote(to)} because ${quote(reason)}`,
    ),
    // This line and the next stanza's first never change, so git merges changes to neighbours.
    '',
  ];
}

export function formatLock(baseline: Baseline): string {
  const entries = [...baseline.values()].sort((a, b) => inOrder(a.id, b.id));
  // The last line shows that nothing was cut off.
  return [COMMENT, `upheld-lock ${VERSION}`, '', ...entries.flatMap(stanza), 'end', ''].join('\n');
}

/** Adds one line to its stanza. False if the line makes no sense there. */
function readField(entry: BaselineEntry, keyword: string, value: string): boolean {
  if (keyword === 'status' && !entry.status && STATUS.test(value)) entry.status = value as BaselineEntry['status'];
  else if (keyword === 'hash' && !entry.hash && /^[0-9a-f]{64}$/.test(value)) entry.hash = value;
  else if (keyword === 'was' && value) entry.was.push(value);
  else if (keyword === 'missing' && value.startsWith('"')) return !!entry.checks.at(-1)?.missing.push(unquote(value));
  else if (keyword === 'check') {
    const [, outcome, quoted, file] = CHECK.exec(value) ?? [];
    const name = unquote(quoted);
    if (entry.checks.some((check) => check.name === name)) return false;
    entry.checks.push({ name, outcome: outcome as (typeof OUTCOMES)[number], file: unquote(file), missing: [] });
  } else if (keyword === 'accepted') {
    const [, date = '', rule, check, from, to, reason] = ACCEPTED.exec(value) ?? [];
    const step = { rule: rule as (typeof TRANSITION_RULES)[number], from: unquote(from), to: unquote(to) };
    entry.accepted.push({ date, ...step, ...(check && { check: unquote(check) }), reason: unquote(reason) });
    return unquote(reason).trim() !== '';
  } else return false;
  return true;
}

export function parseLock(text: string): { baseline: Baseline; diagnostics: Diagnostic[] } {
  const baseline: Baseline = new Map();
  const corrupt = (index: number, message: string, hint = MEND) => ({
    baseline: new Map(),
    diagnostics: [problem('corrupt-lock', `${LOCK_FILE} ${message}`, hint, { file: LOCK_FILE, line: index + 1 })],
  });
  let state: 'start' | 'stanzas' | 'ended' = 'start';
  let entry: BaselineEntry | undefined;
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const [, keyword, value = ''] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
    if (keyword === undefined || keyword.startsWith('#')) continue;
    if (state === 'start') {
      if (keyword !== 'upheld-lock')
        return corrupt(index, `is corrupt: it does not open with "upheld-lock ${VERSION}".`);
      if (value !== String(VERSION)) return corrupt(index, `has the unknown format ${value}.`, 'Upgrade Upheld.');
      state = 'stanzas';
    } else if (state === 'ended') return corrupt(index, 'is corrupt: it goes on after "end".');
    else if (keyword === 'requirement' || keyword === 'end') {
      if (entry && !(entry.status && entry.hash)) return corrupt(index, `lacks the status or hash of ${entry.id}.`);
      if (baseline.has(value)) return corrupt(index, `lists ${value} twice.`);
      if (keyword === 'end') state = 'ended';
      else {
        entry = { id: value, was: [], checks: [], accepted: [] } as unknown as BaselineEntry;
        baseline.set(value, entry);
      }
    } else {
      let understood = false;
      try {
        understood = !!entry && readField(entry, keyword, value);
      } catch {
        // A text that is absent or badly quoted.
      }
      if (!understood) return corrupt(index, 'is corrupt: this line cannot be read.');
    }
  }
  return state === 'ended' ? { baseline, diagnostics: [] } : corrupt(lines.length - 1, 'is corrupt: it is cut short.');
}

/** Counts a lock's statuses without parsing it, which keeps a long history quick. */
export function summariseLock(text: string): Summary {
  const count = (status: string) => text.match(new RegExp(`^  status ${status}\\b`, 'gm'))?.length ?? 0;
  return { pass: count('pass'), partial: count('partial'), gap: count('gap') };
}
