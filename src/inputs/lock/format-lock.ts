import {
  type Acceptance,
  type Baseline,
  type BaselineEntry,
  type ConfigStanza,
  LOCK_VERSION,
} from '../../model/baseline.ts';
import { failureLayouts, failureLines } from './failure-lines.ts';

const COMMENT = '# The baseline that `upheld check` gates against. Change it with `upheld accept`.';

const quote = (text: string) => JSON.stringify(text);
const inOrder = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const forTarget = (target?: string) => (target === undefined ? '' : ` for ${target}`);
const optional = (value: unknown, line: string) => (value ? [line] : []);

function recordLine({ date, rule, check, target, from, to, reason }: Acceptance): string {
  const because = `because ${quote(reason)}`;
  if (rule === 'noted') return `  noted ${date} ${because}`;
  const step = `${rule}${check === undefined ? '' : ` ${quote(check)}`}${forTarget(target)}`;
  return `  accepted ${date} ${step} from ${quote(from)} to ${quote(to)} ${because}`;
}

function stanza(entry: BaselineEntry, layouts: Map<string, string[]>): string[] {
  const { id, status, hash, formerHash, permalinkFolder, was, refines = [], targets = {}, proven = [] } = entry;
  return [
    `requirement ${id}`,
    `  status ${status}`,
    `  hash ${hash}`,
    ...optional(formerHash, `  former-hash ${formerHash}`),
    ...optional(permalinkFolder, `  permalink ${permalinkFolder}`),
    ...was.toSorted().map((former) => `  was ${former}`),
    ...refines.toSorted().map((parent) => `  refines ${parent}`),
    ...optional(entry.restsOnChildren, '  rests-on-children'),
    ...Object.entries(targets)
      .map(([name, state]) => `  target ${name} ${state}`)
      .sort(),
    ...proven.map(({ clause, target }) => `  proven ${quote(clause)}${forTarget(target)}`),
    ...entry.checks
      .toSorted((a, b) => inOrder(a.name, b.name) || inOrder(a.target ?? '', b.target ?? ''))
      .flatMap((check) => {
        const { name, outcome, file, missing, target, signOff, failed } = check;
        const line = `${signOff ? 'sign-off' : 'check'} ${outcome} ${quote(name)} in ${quote(file)}${forTarget(target)}`;
        return [
          `  ${line}`,
          ...missing.toSorted().map((item) => `    missing ${quote(item)}`),
          ...optional(failed, '    failed'),
          ...failureLines(check, layouts.get(`requirement ${id}\n${line}`)),
        ];
      }),
    ...entry.accepted.flatMap((record) => [
      recordLine(record),
      ...optional(record.excuses, `    excuses ${record.excuses?.join(' ')}`),
    ]),
    // This line and the next stanza's first never change, so git merges changes to neighbours.
    '',
  ];
}

/** `earlier` is the text that it replaces, whose layout of failures it keeps. */
export function formatLock(
  baseline: Baseline,
  earlier = '',
  { configRecords = [], packages = {} }: ConfigStanza = {},
): string {
  const layouts = failureLayouts(earlier);
  const entries = [...baseline.values()].sort((a, b) => inOrder(a.id, b.id));
  const stanzas = entries.flatMap((entry) => stanza(entry, layouts));
  const digests = Object.entries(packages).map(([name, digest]) => `  package ${name} ${digest}`);
  const lines = [...digests.sort(), ...configRecords.map(recordLine)];
  const config = lines.length > 0 ? ['config', ...lines, ''] : [];
  // The last line shows that nothing was cut off.
  return [COMMENT, `upheld-lock ${LOCK_VERSION}`, '', ...config, ...stanzas, 'end', ''].join('\n');
}
