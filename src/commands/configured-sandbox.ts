import { loadConfig } from '../inputs/config/load-config.ts';
import { repositoryState, resolveCommit } from '../platform/git/repository.ts';
import { type Scope, withScope } from '../platform/scope.ts';
import { NEEDS } from '../model/check.ts';
import { isProblem, problem, Refusal } from '../model/diagnostic.ts';
import { attest } from '../proofs/attestation/attest.ts';
import { judgeProbe } from '../proofs/attestation/probe-verdict.ts';
import { openSandbox } from '../proofs/sandbox/open-sandbox.ts';
import type { RunOptions } from '../inputs/options.ts';
import { realRoot } from '../pipeline/project.ts';
import { readyForSandbox, treeAt } from '../inputs/snapshot/commit-documents.ts';

/** The sandbox that `check` would open. No spec is read, so a faulty one does not stand in the way. */
async function openConfiguredSandbox({ at, unsandboxed = false, ...options }: RunOptions, scope: Scope) {
  const checkout = realRoot(options.root);
  const { commit, dirty } =
    at === undefined ? await repositoryState(checkout) : { commit: await resolveCommit(checkout, at), dirty: false };
  const tree = at && commit ? await treeAt(checkout, commit, scope) : undefined;
  const root = tree?.root ?? checkout;
  const { config, diagnostics } = await loadConfig(root);
  if (diagnostics.some(isProblem)) throw new Refusal(...diagnostics);
  config.sandbox = { ...config.sandbox, backend: options.sandbox ?? config.sandbox.backend };
  if (tree) await readyForSandbox(tree, config);
  const opened = await openSandbox({
    root,
    config: config.sandbox,
    unsandboxed,
    ...(commit !== null && { repository: { root: checkout, commit, dirty } }),
  });
  scope.defer(opened.sandbox.close);
  return { ...opened, commit };
}

export const preflightProject = (options: RunOptions) =>
  withScope(undefined, async (scope) => {
    const { sandbox, diagnostics } = await openConfiguredSandbox(options, scope);
    const preflight = await sandbox.preflight([...NEEDS]);
    return { info: { ...sandbox.info, preflight }, diagnostics };
  });

/** `probes` are the bundle's, each with the reason for its verdict. */
export const attestProject = (options: RunOptions) =>
  withScope(undefined, async (scope) => {
    const { sandbox, diagnostics, commit } = await openConfiguredSandbox(options, scope);
    if (sandbox.info.backend === 'node') {
      const message = 'The node sandbox guards only against accidents, and cannot be attested.';
      throw new Refusal(...diagnostics, problem('not-attestable', message, 'Use bubblewrap, Docker or Podman.'));
    }
    const bundle = await attest(sandbox, commit);
    const probes = bundle.probes.map((probe) => ({ ...probe, ...judgeProbe(probe.probe_id, probe, bundle.raw) }));
    return { bundle, probes, diagnostics };
  });
