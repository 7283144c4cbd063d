// Git merges two changes only if a line that neither touches lies between them. So a blank line parts each failure from
// the next, and stays when a failure is mended. Two branches can then mend neighbours without a conflict.
import type { BaselineCheck, LockedFailure } from '../../model/baseline.ts';

const INDENT = '    ';

const quote = (text: string) => JSON.stringify(text);
const withoutCount = (line: string) => line.replace(/ times \d+$/, '');

const lineOf = ({ subject, label, item, mark, count }: LockedFailure): string =>
  [
    `${INDENT}failure`,
    ...(subject === undefined ? [] : [quote(subject)]),
    quote(label),
    ...(item === undefined ? [] : [`item ${quote(item)}`]),
    ...(mark === undefined ? [] : [`mark ${mark}`]),
    ...(count > 1 ? [`times ${count}`] : []),
  ].join(' ');

/** The failures of each check as a lock has them, with their blank lines, by the requirement's line and the check's. */
export function failureLayouts(text: string): Map<string, string[]> {
  const layouts = new Map<string, string[]>();
  if (!/^\s*failure /m.test(text)) return layouts;
  let stanza = '';
  let layout: string[] | undefined;
  for (const line of text.split('\n').map((one) => one.trim())) {
    if (line === '' || line.startsWith('failure ')) layout?.push(line && INDENT + line);
    else if (line.startsWith('check ')) layouts.set(`${stanza}\n${line}`, (layout = []));
    else if (line !== 'failed') {
      const endsStanza = line.startsWith('requirement ') || line === 'end';
      if (endsStanza && layout?.at(-1) === '') layout.pop();
      if (endsStanza) stanza = line;
      layout = undefined;
    }
  }
  return layouts;
}

/** A check's failures, sorted. They keep their `earlier` places unless one is added, which closes the gaps. */
export function failureLines({ failures = [], unknownFailures }: BaselineCheck, earlier: string[] = []): string[] {
  if (unknownFailures) return [`${INDENT}failures unknown`];
  const lines = failures.map(lineOf).sort();
  const byName = new Map(lines.map((line) => [withoutCount(line), line]));
  const inPlace = earlier.flatMap((line) => (line === '' ? line : (byName.get(withoutCount(line)) ?? [])));
  const fits = lines.length > 0 && inPlace.filter(Boolean).join('\n') === lines.join('\n');
  return fits ? inPlace : lines.flatMap((line, index) => (index === 0 ? line : ['', line]));
}
