import path from 'node:path';
import { detectSpecs } from '../documents/detect.ts';
import { git, gitLine } from '../git/git.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { type Diagnostic, isProblem, Refusal, warning } from '../model/diagnostic.ts';
import { configText } from '../scaffold/config-text.ts';
import { takesIn } from '../scaffold/globs.ts';
import { findInstallation } from '../scaffold/installation.ts';
import { starterFiles } from '../scaffold/starter.ts';
import { githubWorkflows } from '../scaffold/workflows.ts';
import { isTaken } from '../scaffold/write-new.ts';
import type { RunOptions } from './options.ts';
import { type Project, readProject } from './project.ts';

/** Files to write where none of that name is, by path from the project's root. */
export interface Plan {
  files: Record<string, string>;
  diagnostics: Diagnostic[];
}

/** A lock that git has and the folder lacks: a new one would take in whatever has regressed since. */
export const isLockDeleted = async (root: string): Promise<boolean> =>
  !isTaken(root, LOCK_FILE) && (await git(root, 'cat-file', '-e', `HEAD:./${LOCK_FILE}`)) !== undefined;

type Adopted = Project & { editions?: string[] };

/** The project as the spec that is found in it would make it, unless that loses a requirement known already. */
async function withDetectedSpec(project: Project, options: RunOptions): Promise<Adopted> {
  const found = options.spec ? undefined : await detectSpecs(project.root);
  if (!found) return project;
  const detected = await readProject({
    ...options,
    spec: found.spec,
    conventions: options.conventions ?? found.conventions,
  });
  const files = new Set(detected.requirements.map(({ file }) => file));
  const isKept = (file: string) => files.has(file) || found.editions.includes(path.posix.dirname(file));
  if (files.size === 0 || !project.requirements.every(({ file }) => isKept(file))) return project;
  return { ...detected, editions: found.editions };
}

function editionsLeftOut(folders: string[]): Diagnostic[] {
  const message = `These seem to be other versions or translations of the spec, and are left out: ${folders.join(', ')}.`;
  const hint = `To use another, change \`spec\` in ${CONFIG_FILE}.`;
  return folders.length > 0 ? [warning('other-editions', message, hint)] : [];
}

/** A config for the spec that is there, or a starter where there is none. */
export async function planProject(options: RunOptions): Promise<Plan> {
  const asItIs = await readProject(options);
  if (!asItIs.configured) throw new Refusal(...asItIs.diagnostics);
  const { root } = asItIs;
  if (isTaken(root, LOCK_FILE) || (await isLockDeleted(root))) return { files: {}, diagnostics: [] };

  const hasConfig = isTaken(root, CONFIG_FILE);
  const adopted: Adopted = hasConfig ? asItIs : await withDetectedSpec(asItIs, options);
  const { config, requirements, diagnostics, editions = [] } = adopted;
  const files: Plan['files'] = {};
  if (requirements.length === 0) {
    Object.assign(files, starterFiles(root));
    const [spec = '', check = ''] = Object.keys(files);
    // A passing example must not cover up a spec that is there and was not read.
    const isAmiss = diagnostics.some((each) => isProblem(each) && each.code !== 'no-requirements');
    const isExpected = options.spec ?? options.conventions ?? (hasConfig && (await detectSpecs(root)));
    if (isAmiss || isExpected || !takesIn(config.spec, spec) || !takesIn(config.checks, check))
      throw new Refusal(...diagnostics);
  }
  files[CONFIG_FILE] = configText({ ...config, title: path.basename(root) || config.title });
  if (!isTaken(root, '.gitignore')) files['.gitignore'] = '/dist/\n/.upheld/\n';
  return { files, diagnostics: editionsLeftOut(editions) };
}

async function mainBranchOf(root: string): Promise<string> {
  const remote = await gitLine(root, 'symbolic-ref', '--short', 'refs/remotes/origin/HEAD');
  const local = await gitLine(root, 'branch', '--list', '--format=%(refname:short)', 'main', 'master', 'trunk');
  return (
    remote?.replace(/^origin\//, '') ||
    local?.split('\n')[0] ||
    (await gitLine(root, 'branch', '--show-current')) ||
    'main'
  );
}

/** GitHub reads workflows only at the top of a repository, which may lie above the project. */
export async function planWorkflows(root: string): Promise<Plan> {
  const repositoryPrefix = (await gitLine(root, 'rev-parse', '--show-prefix')) ?? '';
  const up = repositoryPrefix.replace(/[^/]+/g, '..');
  const installation = findInstallation(path.resolve(root, up), repositoryPrefix);
  const workflows = githubWorkflows({ repositoryPrefix, mainBranch: await mainBranchOf(root), installation });
  const files = Object.fromEntries(Object.entries(workflows).map(([file, text]) => [up + file, text]));
  if (installation || Object.keys(files).every((file) => isTaken(root, file))) return { files, diagnostics: [] };
  const message = 'No package.json here depends on Upheld, so the workflows fail until they are told where to get it.';
  const hint = 'Set the repository variable UPHELD_SOURCE to a git URL or a tarball of Upheld.';
  return { files, diagnostics: [warning('no-install-source', message, hint)] };
}
