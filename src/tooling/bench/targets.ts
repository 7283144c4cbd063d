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

const timed = (row: string, work: string, subject: Subject, against: Target['against'], atMost?: number): Target => ({
  row,
  work,
  unit: 'seconds',
  subject,
  against,
  atMost,
});

export const TARGETS: Target[] = [
  timed('markdown', 'Cold build, Markdown, with search', 'Upheld, cold, Markdown', ['Starlight, cold'], 0.3),
  timed('asciidoc', 'Cold build, AsciiDoc, with search', 'Upheld, cold, AsciiDoc', ['Antora, cold'], 0.6),
  timed('edit', 'Build after one edit', 'Upheld, one edit', ['Starlight, one edit', 'Antora, one edit'], 0.25),
  timed('check', 'Check under bubblewrap, documents cached', 'Upheld, check', ['Antora, cold'], 0.5),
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
  timed('lsp', 'Diagnostics after an edit, warm server', 'Upheld, lsp', 0.2, 1),
  {
    row: 'mcp',
    work: 'The largest default MCP answer',
    unit: 'kilobytes',
    subject: 'Upheld, mcp',
    against: 8,
    atMost: 1,
  },
  timed(
    'vendor',
    'Against a base, 20,000 vendored files',
    'check --base, 20,000 vendored',
    ['check, 20,000 vendored'],
    2.5,
  ),
  timed(
    'vendor',
    'Against a base, 200,000 vendored files',
    'check --base, 200,000 vendored',
    ['check, 200,000 vendored'],
    2.5,
  ),
  timed(
    'base',
    'Against a base, with no proof or evidence changed',
    'check --base, a note changed',
    ['check, 1,000 checks'],
    1.3,
  ),
  timed('base', 'The same, with one check changed', 'check --base, a check changed', ['check, 1,000 checks']),
  timed('helper', 'Checks whose files import a helper', '3,000 checks, helper', ['3,000 checks, plain'], 1.15),
  timed('json', 'Checks that each read one large JSON file', '200 reads of 5 MB', ['200 times JSON.parse'], 1.5),
  timed('concurrent', 'Concurrent checks that wait 1 s, 8 workers', '50 checks that wait', 8, 1),
  timed('junit', '50,000 test cases with parameters', 'JUnit, brackets', ['JUnit, no brackets'], 1.5),
  timed('page', 'Loading a page of 5,000 requirements', 'Page of 5,000', 2, 1),
  timed('page', 'The same, against one of 500', 'Page of 5,000', ['Page of 500'], 4),
  {
    row: 'overview',
    work: 'The size of the overview',
    unit: 'kilobytes',
    subject: 'Overview of 10,000 documents',
    against: 200,
    atMost: 1,
  },
  timed('subjects', 'Ten times 10,000 subjects, of which a tenth fail', '100,000 subjects', ['10,000 subjects'], 10),
  timed('subjects', 'Loading the page of 10,000 subjects', 'Page of 1,000 failures', 1, 1),
  timed('manifests', 'Ten checks of 2,000 manifests, with yaml()', '2,000 manifests, yaml()', ['conftest'], 1.5),
  timed('manifests', 'The same, with kubernetes()', '2,000 manifests, kubernetes()', ['conftest'], 1.5),
  timed('manifests', 'The same, all failing', '2,000 manifests, failing', ['2,000 manifests, kubernetes()'], 2),
  timed('cluster', 'Ten times the manifests', '20,000 manifests, kubernetes()', ['2,000 manifests, kubernetes()'], 10),
  {
    row: 'cluster',
    work: 'Peak memory at 20,000 manifests',
    unit: 'megabytes',
    subject: '20,000 manifests, kubernetes()',
    against: 1000,
    atMost: 1,
  },
  timed('reports', 'Building from 100 reports of 1,000 requirements', '100 reports', 20, 1),
  timed('reports', 'The same, against 10 reports', '100 reports', ['10 reports'], 10),
  {
    row: 'reports',
    work: 'Peak memory at 100 reports',
    unit: 'megabytes',
    subject: '100 reports',
    against: 1000,
    atMost: 1,
  },
  {
    row: 'reports',
    work: 'The overview of 100 reports',
    unit: 'kilobytes',
    subject: '100 reports',
    against: 200,
    atMost: 1,
  },
  timed('decisions', 'Ten times 20 decisions over 2,000 gaps', '200 decisions', ['20 decisions'], 10),
  {
    row: 'decisions',
    work: 'Peak memory at 200 decisions',
    unit: 'megabytes',
    subject: '200 decisions',
    against: 500,
    atMost: 1,
  },
  {
    row: 'decisions',
    work: 'The site of 200 decisions',
    unit: 'kilobytes',
    subject: '200 decisions',
    against: ['20 decisions'],
    atMost: 10,
  },
  timed('init', 'Adopting a book of 3,000 anchors', 'init, book', ['list, book'], 2),
  timed('browser', 'Checks that open a page, one worker', '20 checks with page()', ['1 check with page()']),
  timed('corpus', 'A real spec, from UPHELD_CORPORA', "Cold build, tracey's spec", []),
];

export const subjectsOf = ({ subject, against }: Target): Subject[] => [
  subject,
  ...(Array.isArray(against) ? against : []),
];
