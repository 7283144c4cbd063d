import type { Sample } from './measure.ts';
import type { Subject } from './subjects.ts';

export interface Target {
  /** What `--rows` calls it. */
  row: string;
  work: string;
  unit: keyof Sample;
  subject: Subject;
  /** The best of these subjects, or a fixed amount. */
  against: Subject[] | number;
  /** The highest ratio that meets the target; absent where a figure is only reported. */
  atMost?: number;
}

const timed = (row: string, work: string, subject: Subject, against: Subject[], atMost?: number): Target => ({
  row,
  work,
  unit: 'seconds',
  subject,
  against,
  atMost,
});

export const TARGETS: Target[] = [
  timed('markdown', 'Cold build, Markdown, with search', 'Upheld, cold, Markdown', ['Starlight, cold'], 0.5),
  timed('asciidoc', 'Cold build, AsciiDoc, with search', 'Upheld, cold, AsciiDoc', ['Antora, cold'], 1),
  timed('edit', 'Build after one edit', 'Upheld, one edit', ['Starlight, one edit', 'Antora, one edit'], 0.4),
  timed('check', 'Check under bubblewrap, documents cached', 'Upheld, check', ['Antora, cold'], 0.6),
  timed('dev', 'Dev, from a save to the updated page', 'Upheld, dev', ['Antora, one edit'], 0.07),
  {
    row: 'memory',
    work: 'Peak memory, cold build',
    unit: 'megabytes',
    subject: 'Upheld, cold, Markdown',
    against: ['Starlight, cold'],
    atMost: 0.5,
  },
  timed('scale', 'Ten times the size, no search', 'Upheld, tenfold, no search', ['Upheld, cold, no search'], 12),
  {
    row: 'scale',
    work: 'Peak memory at ten times the size',
    unit: 'megabytes',
    subject: 'Upheld, tenfold, no search',
    against: 3000,
    atMost: 1,
  },
  timed('indexing', 'Ten times the size, with search', 'Upheld, tenfold, with search', ['Upheld, tenfold, no search']),
  timed('small', 'Check on 5 documents', 'Upheld, check, 5 documents', ['node -e 0'], 15),
];

export const subjectsOf = ({ subject, against }: Target): Subject[] => [
  subject,
  ...(Array.isArray(against) ? against : []),
];
