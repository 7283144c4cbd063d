import { realpathSync } from 'node:fs';
import type { SandboxConfig } from '../../model/config.ts';
import { problem, Refusal, warning, type Diagnostic } from '../../model/diagnostic.ts';
import { trackedFiles } from '../../platform/git/tracked.ts';
import { refuseDivertedCache } from './host/caches.ts';
import { createSandbox } from './create-sandbox.ts';
import { Unavailable, type Driver, type Repository, type Workspace } from './driver.ts';
import { resolveReadOnly } from './host/read-only.ts';
import type { Sandbox } from './sandbox.ts';
import { survey } from './host/survey.ts';
import { withoutTrackedEnv } from './host/tracked-env.ts';

export interface SandboxRequest {
  root: string;
  config: SandboxConfig;
  unsandboxed: boolean;
  repository?: Repository;
}

type NamedBackend = Exclude<SandboxConfig['backend'], 'auto'>;

type Opening = SandboxRequest & { workspace: Workspace };

const container = () => import('./backends/container.ts');
const OPENERS: Record<NamedBackend, (request: Opening) => Promise<Driver>> = {
  bubblewrap: async ({ workspace, config }) =>
    (await import('./backends/bubblewrap.ts')).openBubblewrap(workspace, config),
  docker: async ({ workspace, config }) => (await container()).openContainer('docker', workspace, config),
  podman: async ({ workspace, config }) => (await container()).openContainer('podman', workspace, config),
  sprite: async ({ config, repository }) => (await import('./backends/sprite.ts')).openSprite(config, repository),
  node: async () => (await import('./backends/node.ts')).nodeDriver,
};

const OS_SANDBOXES: NamedBackend[] = ['bubblewrap', 'docker', 'podman'];
const INSTALL_HINT = 'Install bubblewrap, or set sandbox.image for Docker or Podman.';

async function chooseDriver(request: Opening): Promise<{ driver: Driver; notice?: Diagnostic }> {
  const { root, config } = request;
  if (request.unsandboxed)
    return { driver: (await import('./backends/unsandboxed.ts')).unsandboxedDriver(root, config) };

  const osRequired = (why: string, hint: string) =>
    new Refusal(problem('os-sandbox-required', `Config requires an OS sandbox, but ${why}.`, hint));
  if (config.backend === 'node' && config.require) throw osRequired('node was chosen', 'Choose another sandbox.');
  const reasons: string[] = [];
  for (const backend of config.backend === 'auto' ? OS_SANDBOXES : [config.backend]) {
    try {
      return { driver: await OPENERS[backend](request) };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      const message = `The ${backend} sandbox cannot start: ${error.message}`;
      if (config.backend !== 'auto') throw new Refusal(problem('sandbox-unavailable', message, error.hint));
      reasons.push(`${backend}: ${error.message}`);
    }
  }
  if (config.require) throw osRequired(`none starts (${reasons.join('; ')})`, INSTALL_HINT);
  const message = `No OS sandbox starts (${reasons.join('; ')}), so checks run in the node sandbox, which stops accidents but not hostile code.`;
  return { driver: await OPENERS.node(request), notice: warning('sandbox-fallback', message, INSTALL_HINT) };
}

/** Chooses the backend, once for the whole run. Throws a Refusal rather than settle for less than was asked. */
export async function openSandbox(request: SandboxRequest): Promise<{ sandbox: Sandbox; diagnostics: Diagnostic[] }> {
  const root = realpathSync(request.root);
  const cacheRoot = realpathSync(request.repository?.root ?? root);
  refuseDivertedCache(cacheRoot);
  const { paths: readOnly, diagnostics } = resolveReadOnly(cacheRoot, request.config.readOnly);
  // A root that is not the checkout is a copy of its commit.
  const tracked = () => trackedFiles(cacheRoot, root === cacheRoot ? undefined : request.repository?.commit);
  const { hidden, toolchains } = survey(root, readOnly);
  const workspace: Workspace = {
    root,
    cacheRoot,
    readOnly,
    toolchains,
    hidden: await withoutTrackedEnv(hidden, root, tracked),
  };
  const { driver, notice } = await chooseDriver({ ...request, root, workspace });
  return {
    sandbox: createSandbox(driver, workspace, request.config, tracked),
    diagnostics: notice ? [notice, ...diagnostics] : diagnostics,
  };
}
