import type { WorkerSettings } from '../runner/worker-process.ts';
import { openSandbox } from '../sandbox/open-sandbox.ts';
import type { Project } from './project.ts';

export const openProjectSandbox = ({ root, checkout, config, run: { commit, dirty } }: Project, unsandboxed = false) =>
  openSandbox({
    root,
    config: config.sandbox,
    unsandboxed,
    ...(commit !== null && { repository: { root: checkout, commit, dirty } }),
  });

export const workerSettings = ({ config, run }: Project): WorkerSettings => ({
  commit: run.commit,
  redactKeys: config.redact,
  secretVariables: config.sandbox.env,
});
