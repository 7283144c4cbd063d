import { loadConfig } from '../config/load-config.ts';
import { repositoryState, resolveCommit } from '../git/repository.ts';
import type { Attestation } from '../model/attestation.ts';
import { NEEDS } from '../model/check.ts';
import { type Diagnostic, isProblem, problem, Refusal } from '../model/diagnostic.ts';
import type { SandboxInfo } from '../model/sandbox.ts';
import { attest } from '../sandbox/attest.ts';
import { openSandbox } from '../sandbox/open-sandbox.ts';
import type { RunOptions } from './options.ts';
import { realRoot } from './project.ts';

/** The sandbox that `check` would open. No spec is read, so a faulty one does not stand in the way. */
async function openConfiguredSandbox({ at, unsandboxed = false, ...options }: RunOptions) {
  const checkout = realRoot(options.root);
  const { commit, dirty } =
    at === undefined ? await repositoryState(checkout) : { commit: await resolveCommit(checkout, at), dirty: false };
  const root = at && commit ? await (await import('../git/export-tree.ts')).exportTree(checkout, commit) : checkout;
  const { config, diagnostics } = await loadConfig(root);
  if (diagnostics.some(isProblem)) throw new Refusal(...diagnostics);
  const opened = await openSandbox({
    root,
    config: { ...config.sandbox, backend: options.sandbox ?? config.sandbox.backend },
    unsandboxed,
    ...(commit !== null && { repository: { root: checkout, commit, dirty } }),
  });
  return { ...opened, commit };
}

export async function preflightProject(options: RunOptions): Promise<{ info: SandboxInfo; diagnostics: Diagnostic[] }> {
  const { sandbox, diagnostics } = await openConfiguredSandbox(options);
  const preflight = await sandbox.preflight([...NEEDS]).finally(sandbox.close);
  return { info: { ...sandbox.info, preflight }, diagnostics };
}

export async function attestProject(options: RunOptions): Promise<{ bundle: Attestation; diagnostics: Diagnostic[] }> {
  const { sandbox, diagnostics, commit } = await openConfiguredSandbox(options);
  try {
    if (sandbox.info.backend !== 'node') return { bundle: await attest(sandbox, commit), diagnostics };
    const message = 'The node sandbox guards only against accidents, and cannot be attested.';
    throw new Refusal(...diagnostics, problem('not-attestable', message, 'Use bubblewrap, Docker or Podman.'));
  } finally {
    await sandbox.close();
  }
}
