import { devLatency } from './dev-latency.ts';
import { measure } from './measure.ts';
import { realSubjects } from './real-subjects.ts';
import { answerSizes, diagnosticsLatency } from './servers.ts';
import { generateSpec, REQUIREMENTS_PER_DOCUMENT } from './spec.ts';
import { lazy, warmCheck } from './warm-check.ts';
import { antoraWorkspace, commitAll, starlightWorkspace, upheldWorkspace } from './workspace.ts';

const SCALE = 10;
const SMALL_SIZE = 5 * REQUIREMENTS_PER_DOCUMENT;

/** Everything that can be timed. A project is written only when a chosen row needs it. */
export function subjectsFor(size: number, seed: number) {
  const spec = lazy(() => generateSpec(size, seed));
  const markdown = lazy(() => upheldWorkspace(spec(), 'md'));
  const asciidoc = lazy(() => upheldWorkspace(spec(), 'adoc'));
  const large = lazy(() => upheldWorkspace(generateSpec(size * SCALE, seed), 'md'));
  const antora = lazy(() => antoraWorkspace(spec()));
  const starlight = lazy(() => starlightWorkspace(spec()));
  const small = () => upheldWorkspace(generateSpec(SMALL_SIZE, seed), 'md', true);
  const committed = lazy(() => {
    const workspace = upheldWorkspace(spec(), 'md');
    commitAll(workspace);
    return workspace;
  });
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
    'Upheld, lsp': () => diagnosticsLatency(committed().surroundings),
    'Upheld, mcp': async () => ({
      seconds: NaN,
      kilobytes: Math.max(...Object.values(await answerSizes(committed().surroundings))) / 1000,
    }),
    ...realSubjects(seed),
  };
}

export type Subject = keyof ReturnType<typeof subjectsFor>;
