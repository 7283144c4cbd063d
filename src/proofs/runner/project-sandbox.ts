import path from 'node:path';
import type { ProjectFiles } from '../../inputs/snapshot/files.ts';
import type { ExtensionSandbox } from '../../inputs/snapshot/read-snapshot.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import type { Config, SandboxConfig } from '../../model/config.ts';
import { warning } from '../../model/diagnostic.ts';
import { isInstalled } from '../../model/standard.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { isInside } from '../../platform/paths.ts';
import type { Project } from '../project.ts';
import { openSandbox } from '../sandbox/open-sandbox.ts';
import { secretRulesOf } from '../secrets/rules.ts';
import { parameterSettings } from './parameter-settings.ts';
import { proofPatterns } from './proof-files.ts';
import type { WorkerSettings } from './worker-process.ts';

type Sandboxed = Pick<Snapshot, 'root' | 'checkout' | 'tree' | 'config' | 'repository'>;

/** Gives a commit's copy the installed packages, and has the sandbox show what lies beside the project there. */
async function readyCommit(tree: Tree | undefined, sandbox: SandboxConfig, regardless = false) {
  if (!tree || sandbox.backend === 'sprite') return { config: sandbox, notices: [] };
  const beside = sandbox.readOnly.filter(
    (entry) => entry.startsWith('..') && isInside(tree.top.exported, path.resolve(tree.root, entry)),
  );
  for (const folder of beside) await tree.addFolder(folder);
  const { lendPackages } = await import('../../platform/git/packages.ts');
  const { changedLocks, hoisted } = await lendPackages(tree, regardless);
  const notices = changedLocks.map((file) => {
    const message = `${file} differs from that of the commit, so the working node_modules is not used, and a check that imports a package cannot load.`;
    return warning('other-packages', message, 'Check that commit out, install its packages, and run there.');
  });
  const more = hoisted || beside.length > 0 ? [tree.top.exported] : [];
  return { config: { ...sandbox, readOnly: [...sandbox.readOnly, ...more] }, notices };
}

export async function openProjectSandbox(project: Sandboxed, unsandboxed = false) {
  const { commit, dirty } = project.repository;
  const { config, notices } = await readyCommit(project.tree, project.config.sandbox);
  const installed = Object.values(project.config.standards)
    .filter(({ folder, brought }) => brought && isInstalled(folder))
    .map(({ folder }) => ({ folder, home: path.join(project.root, folder) }));
  const { sandbox, diagnostics } = await openSandbox({
    root: project.root,
    config,
    unsandboxed,
    ...(commit !== null && { repository: { root: project.checkout, commit, dirty, installed } }),
  });
  return { sandbox, diagnostics: [...notices, ...diagnostics] };
}

export async function openExtensionSandbox(
  { root, tree }: ProjectFiles,
  projectConfig: Config,
  unsandboxed: boolean,
): Promise<ExtensionSandbox> {
  // A plugin is code, and may read any file.
  await tree?.addFolder('.');
  const { config } = await readyCommit(tree, projectConfig.sandbox, true);
  const { sandbox, diagnostics } = await openSandbox({ root, config: { ...config, env: [] }, unsandboxed });
  return {
    startProgram: (name) => sandbox.start(name, []),
    diagnostics: diagnostics
      .filter(({ code }) => code === 'sandbox-fallback')
      .map((notice) => ({ ...notice, message: notice.message.replace('checks run', 'extensions run') })),
    close: () => sandbox.close(),
  };
}

export const workerSettings = (
  project: Sandboxed & Pick<Project, 'base'>,
  targets = project.config.targets,
): WorkerSettings => ({
  commit: project.repository.commit,
  secretRules: secretRulesOf(project),
  secretVariables: project.config.sandbox.env,
  proofs: proofPatterns(project.config.proofs),
  ...parameterSettings(project.config),
  targets: Object.fromEntries(Object.entries(targets).map(([name, { params = {} }]) => [name, params])),
});
