import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Report } from '../model/report.ts';
import { devLatency } from './dev-latency.ts';
import { measure, type Sample } from './measure.ts';
import { generateSpec, REQUIREMENTS_PER_DOCUMENT } from './spec.ts';
import { antoraWorkspace, starlightWorkspace, upheldProgram, upheldWorkspace, type Workspace } from './workspace.ts';

const SCALE = 10;
const SMALL_SIZE = 5 * REQUIREMENTS_PER_DOCUMENT;

function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** An untimed first run fills the caches and shows that every check passes. */
function warmCheck(make: () => Workspace, size: number, ...flags: string[]): () => Promise<Sample> {
  const command = [upheldProgram, 'check', ...flags];
  const prepared = lazy(async () => {
    const { surroundings } = make();
    await measure([upheldProgram, 'accept', ...flags], surroundings);
    await measure([...command, '--reporter', 'json=report.json'], surroundings);
    const { summary } = JSON.parse(readFileSync(path.join(surroundings.cwd, 'report.json'), 'utf8')) as Report;
    if (summary.pass !== size) throw new Error(`Only ${summary.pass} of ${size} requirements pass.`);
    return surroundings;
  });
  return async () => measure(command, await prepared());
}

/** Everything that can be timed. A project is written only when a chosen row needs it. */
export function subjectsFor(size: number, seed: number) {
  const spec = lazy(() => generateSpec(size, seed));
  const markdown = lazy(() => upheldWorkspace(spec(), 'md'));
  const asciidoc = lazy(() => upheldWorkspace(spec(), 'adoc'));
  const large = lazy(() => upheldWorkspace(generateSpec(size * SCALE, seed), 'md'));
  const antora = lazy(() => antoraWorkspace(spec()));
  const starlight = lazy(() => starlightWorkspace(spec()));
  const small = () => upheldWorkspace(generateSpec(SMALL_SIZE, seed), 'md', true);
  return {
    'Upheld, cold, Markdown': () => markdown().buildCold(),
    'Starlight, cold': () => starlight().buildCold(),
    'Upheld, cold, AsciiDoc': () => asciidoc().buildCold(),
    'Antora, cold': () => antora().buildCold(),
    'Upheld, one edit': () => markdown().buildAfterEdit(),
    'Starlight, one edit': () => starlight().buildAfterEdit(),
    'Antora, one edit': () => antora().buildAfterEdit(),
    'Upheld, check': warmCheck(() => upheldWorkspace(spec(), 'md', true), size, '--sandbox', 'bubblewrap'),
    'Upheld, dev': () => devLatency(markdown()),
    'Upheld, cold, no search': () => markdown().buildCold('--no-search'),
    'Upheld, tenfold, no search': () => large().buildCold('--no-search'),
    'Upheld, tenfold, with search': () => large().buildCold(),
    'Upheld, check, 5 documents': warmCheck(small, SMALL_SIZE),
    'node -e 0': () => measure(['-e', '0'], { cwd: '.', env: {} }),
  };
}

export type Subject = keyof ReturnType<typeof subjectsFor>;
