import { median, type Sample } from './measure.ts';
import type { Subject } from './subjects.ts';
import type { Target } from './targets.ts';

type Samples = Map<Subject, Sample[]>;

function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

function amount(value: number, unit: keyof Sample): string {
  if (Number.isNaN(value)) return 'not measured';
  return unit === 'seconds'
    ? `${value.toFixed(value < 1 ? 3 : 2)} s`
    : `${Math.round(value)} ${unit === 'megabytes' ? 'MB' : 'kB'}`;
}

const valuesOf = (samples: Sample[] = [], unit: keyof Sample) => samples.flatMap((sample) => sample[unit] ?? []);

export const subjectTable = (samples: Samples): string =>
  table(
    ['Subject', 'Median', 'Fastest', 'Slowest', 'Peak memory'],
    [...samples].map(([subject, runs]) => {
      const seconds = valuesOf(runs, 'seconds');
      const times = [median(seconds), Math.min(...seconds), Math.max(...seconds)];
      return [
        subject,
        ...times.map((time) => amount(time, 'seconds')),
        amount(median(valuesOf(runs, 'megabytes')), 'megabytes'),
      ];
    }),
  );

function targetRow({ work, unit, subject, against, atMost }: Target, samples: Samples): string[] {
  const figure = (name: Subject) => median(valuesOf(samples.get(name), unit));
  const [rival] = Array.isArray(against) ? against.toSorted((a, b) => figure(a) - figure(b)) : [];
  const reference = rival ? figure(rival) : Array.isArray(against) ? NaN : against;
  const ratio = figure(subject) / reference;
  const other = rival ?? (Array.isArray(against) ? '' : 'the limit');
  const figures = [work, amount(figure(subject), unit), other && `${amount(reference, unit)} (${other})`];
  if (Number.isNaN(ratio) && (atMost !== undefined || Number.isNaN(figure(subject))))
    return [...figures, '', String(atMost ?? ''), 'not measured'];
  if (atMost === undefined) return [...figures, Number.isNaN(ratio) ? '' : ratio.toFixed(2), '', 'no target'];
  return [...figures, ratio.toFixed(2), String(atMost), ratio <= atMost ? 'met' : 'missed'];
}

export const targetTable = (targets: Target[], samples: Samples): string =>
  table(
    ['Work', 'Upheld', 'Against', 'Ratio', 'At most', 'Result'],
    targets.map((target) => targetRow(target, samples)),
  );
