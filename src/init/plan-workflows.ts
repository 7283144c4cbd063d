import path from 'node:path';
import { warning } from '../model/diagnostic.ts';
import { gitOrRefuse } from '../platform/git/failure.ts';
import { gitLine } from '../platform/git/git.ts';
import type { Plan } from './plan-project.ts';
import { findInstallation } from './scaffold/installation.ts';
import { githubWorkflows } from './scaffold/workflows.ts';
import { isTaken } from './scaffold/write-new.ts';

async function mainBranchOf(root: string): Promise<string> {
  const remote = await gitLine(root, 'symbolic-ref', 'refs/remotes/origin/HEAD');
  const local = await gitLine(root, 'branch', '--list', '--format=%(refname:lstrip=2)', 'main', 'master', 'trunk');
  return (
    remote?.replace(/^refs\/remotes\/origin\//, '') ||
    local?.split('\n')[0] ||
    (await gitLine(root, 'branch', '--show-current')) ||
    'main'
  );
}

/** GitHub reads workflows only at the top of a repository, which may lie above the project. */
export async function planWorkflows(root: string): Promise<Plan> {
  const repositoryPrefix = (await gitOrRefuse(root, 'rev-parse', '--show-prefix'))?.slice(0, -1) ?? '';
  const up = repositoryPrefix.replace(/[^/]+/g, '..');
  const installation = findInstallation(path.resolve(root, up), repositoryPrefix);
  const workflows = githubWorkflows({ repositoryPrefix, mainBranch: await mainBranchOf(root), installation });
  const files = Object.fromEntries(Object.entries(workflows).map(([file, text]) => [up + file, text]));
  if (installation || Object.keys(files).every((file) => isTaken(root, file))) return { files, diagnostics: [] };
  const message = 'No package.json here depends on Upheld, so the workflows fail until they are told where to get it.';
  const hint = 'Set the repository variable UPHELD_SOURCE to a git URL or a tarball of Upheld.';
  return { files, diagnostics: [warning('no-install-source', message, hint)] };
}
