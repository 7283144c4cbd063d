import { statSync } from 'node:fs';
import path from 'node:path';
import { manifestSubjects } from './manifests.ts';
import { manyProjects } from './many-projects.ts';
import { manySubjects } from './many-subjects.ts';
import { measure, type Sample } from './measure.ts';
import { pageLoad } from './page-load.ts';
import { type Files, upheldProject, writeFiles } from './projects.ts';
import * as real from './real-projects.ts';
import { generateSpec } from './spec.ts';
import { lazy, warmCheck } from './warm-check.ts';
import { commitAll, upheldProgram, workspaceOf } from './workspace.ts';

const BUBBLEWRAP = ['--sandbox', 'bubblewrap'];
const PARSE_AGAIN_AND_AGAIN = `for (let read = 0; read < ${real.LARGE_JSON_READS}; read++) JSON.parse(fs.readFileSync('large.json', 'utf8'))`;

function built(files: () => Files) {
  return lazy(async () => {
    const { surroundings } = workspaceOf(files());
    const sample = await measure([upheldProgram, 'build'], surroundings);
    return { sample, site: path.join(surroundings.cwd, 'dist') };
  });
}

/** `check` with and without a base, in one repository with that many vendored files. */
function besideVendored(length: number, seed: number): [() => Promise<Sample>, () => Promise<Sample>] {
  const prepared = lazy(async () => {
    const workspace = workspaceOf([...upheldProject(generateSpec(100, seed), 'md', true), ...real.vendored(length)]);
    await measure([upheldProgram, 'accept'], workspace.surroundings);
    commitAll(workspace);
    await measure([upheldProgram, 'check', '--base', 'main'], workspace.surroundings);
    return workspace.surroundings;
  });
  const check =
    (...flags: string[]) =>
    async () =>
      measure([upheldProgram, 'check', ...flags], await prepared());
  return [check('--base', 'main'), check()];
}

/** `check` in a repository of 1,000 checks: plain, against a base after an edit of a note, and after one of a check. */
function againstBase(seed: number) {
  const changed = (edit: (files: Files) => Files) =>
    lazy(async () => {
      const files = [...upheldProject(generateSpec(1000, seed), 'md', true)];
      const workspace = workspaceOf(files);
      await measure([upheldProgram, 'accept'], workspace.surroundings);
      commitAll(workspace);
      writeFiles(workspace.surroundings.cwd, edit(files));
      await measure([upheldProgram, 'check', '--base', 'main'], workspace.surroundings);
      return workspace.surroundings;
    });
  const withNote = changed(() => [['notes.txt', 'No check reads this.']]);
  const withEdit = changed((files) =>
    files
      .filter(([file]) => file.endsWith('.check.ts'))
      .slice(0, 1)
      .map(([file, text]) => [file, String(text).replace('=> {', '=> { void 0;')]),
  );
  const check =
    (project: typeof withNote, ...flags: string[]) =>
    async () =>
      measure([upheldProgram, 'check', ...flags], await project());
  return {
    'check, 1,000 checks': check(withNote),
    'check --base, a note changed': check(withNote, '--base', 'main'),
    'check --base, a check changed': check(withEdit, '--base', 'main'),
  };
}

/** With no config, lock or cache left from the run before. */
function onFreshBook(...args: string[]): () => Promise<Sample> {
  return () => measure([upheldProgram, ...args], workspaceOf(real.book()).surroundings);
}

async function corpusBuild(): Promise<Sample> {
  if (!process.env.UPHELD_CORPORA) return { seconds: NaN };
  const { surroundings } = workspaceOf([]);
  return measure(
    [upheldProgram, 'build', '--root', path.resolve(process.env.UPHELD_CORPORA, 'tracey'), '--out', 'dist'],
    surroundings,
  );
}

/** What real projects do that the generated spec does not. */
export function realSubjects(seed: number) {
  const [[base20, plain20], [base200, plain200]] = [besideVendored(20_000, seed), besideVendored(200_000, seed)];
  const checks = (helper: boolean) => () => workspaceOf(upheldProject(generateSpec(3000, seed), 'md', true, helper));
  const json = lazy(() => workspaceOf(real.largeJson()));
  const [longPage, shortPage] = [built(() => real.onePage(5000)), built(() => real.onePage(500))];
  const documents = built(() => real.manyDocuments(10_000));
  return {
    'check --base, 20,000 vendored': base20,
    'check, 20,000 vendored': plain20,
    'check --base, 200,000 vendored': base200,
    'check, 200,000 vendored': plain200,
    '3,000 checks, helper': warmCheck(checks(true), 3000, ...BUBBLEWRAP),
    '3,000 checks, plain': warmCheck(checks(false), 3000, ...BUBBLEWRAP),
    '200 reads of 5 MB': warmCheck(json, real.LARGE_JSON_READS, '--workers', '1'),
    '200 times JSON.parse': () => measure(['-e', PARSE_AGAIN_AND_AGAIN], json().surroundings),
    '50 checks that wait': warmCheck(() => workspaceOf(real.waiting()), 50, '--workers', '8'),
    'JUnit, brackets': warmCheck(() => workspaceOf(real.testReport(true)), 2000),
    'JUnit, no brackets': warmCheck(() => workspaceOf(real.testReport(false)), 2000),
    'Page of 5,000': async () => pageLoad((await longPage()).site, 'spec/a/index.html'),
    'Page of 500': async () => pageLoad((await shortPage()).site, 'spec/a/index.html'),
    'Overview of 10,000 documents': async (): Promise<Sample> => {
      const { sample, site } = await documents();
      return { ...sample, kilobytes: statSync(path.join(site, 'index.html')).size / 1000 };
    },
    ...againstBase(seed),
    ...manySubjects(),
    ...manyProjects(),
    ...manifestSubjects(),
    'init, book': onFreshBook('init'),
    'list, book': onFreshBook('list', '--spec', 'book.adoc', '--convention', 'anchor:VUID-'),
    '20 checks with page()': warmCheck(() => workspaceOf(real.browsing(20)), 20, '--workers', '1'),
    '1 check with page()': warmCheck(() => workspaceOf(real.browsing(1)), 1, '--workers', '1'),
    "Cold build, tracey's spec": corpusBuild,
  };
}
