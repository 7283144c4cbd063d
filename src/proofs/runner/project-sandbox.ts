import type { WorkerSettings } from './worker-process.ts';
import { openSandbox } from '../sandbox/open-sandbox.ts';
import type { Project } from '../../pipeline/project.ts';

export async function openProjectSandbox({ root, checkout, tree, config, run }: Project, unsandboxed = false) {
  const { commit, dirty } = run;
  const notices = tree
    ? await (await import('../../inputs/snapshot/commit-documents.ts')).readyForSandbox(tree, config)
    : [];
  const { sandbox, diagnostics } = await openSandbox({
    root,
    config: config.sandbox,
    unsandboxed,
    ...(commit !== null && { repository: { root: checkout, commit, dirty } }),
  });
  return { sandbox, diagnostics: [...notices, ...diagnostics] };
}

export const workerSettings = ({ config, run }: Project, targets = config.targets): WorkerSettings => ({
  commit: run.commit,
  redactKeys: config.redact,
  secretVariables: config.sandbox.env,
  targets: Object.fromEntries(Object.entries(targets).map(([name, { params = {} }]) => [name, params])),
});
