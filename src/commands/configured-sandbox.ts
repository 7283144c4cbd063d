import { loadConfig } from '../inputs/config/load-config.ts';
import { type RunOptions, withFlags } from '../inputs/options.ts';
import { filesOf } from '../inputs/snapshot/files.ts';
import { isProblem, Refusal } from '../model/diagnostic.ts';
import { openProjectSandbox } from '../proofs/runner/project-sandbox.ts';

/** The sandbox that `check` would open. No spec is read, so a faulty one does not stand in the way. */
export async function openConfiguredSandbox(options: RunOptions) {
  const files = await filesOf(options);
  const { config, diagnostics } = await loadConfig(files.root);
  if (diagnostics.some(isProblem)) throw new Refusal(...diagnostics);
  const repository = await files.repository();
  const project = { ...files, repository, config: withFlags(config, options) };
  const opened = await openProjectSandbox(project, options.unsandboxed);
  options.scope?.defer(opened.sandbox.close);
  return { ...opened, commit: repository.commit };
}
