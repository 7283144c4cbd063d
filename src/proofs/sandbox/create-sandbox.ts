import path from 'node:path';
import { onExit } from 'signal-exit';
import type { SandboxConfig } from '../../model/config.ts';
import type { SandboxInfo } from '../../model/sandbox.ts';
import { CACHE_FOLDER, makeCache } from './host/caches.ts';
import type { Driver, Profile, Workspace } from './driver.ts';
import { launch } from './launch.ts';
import type { Sandbox, SandboxProcess } from './sandbox.ts';

const NETWORK_OFF = 'network access is switched off (the setting is sandbox.allow, in the config file upheld.yaml)';

export function createSandbox(
  driver: Driver,
  workspace: Workspace,
  config: SandboxConfig,
  tracked: Sandbox['tracked'],
): Sandbox {
  const { root, cacheRoot, readOnly, hidden, toolchains } = workspace;
  const running = new Set<SandboxProcess>();
  const forget = onExit(() => driver.close?.(), { alwaysLast: true });

  const passedNames = config.env.filter((name) => process.env[name] !== undefined);
  const passed = Object.fromEntries(passedNames.map((name) => [name, process.env[name] as string]));
  const info: SandboxInfo = {
    backend: driver.backend,
    ...(driver.image && { image: driver.image.name }),
    ...(passedNames.length > 0 && { env: passedNames }),
  };

  function openCache(): Profile['cache'] {
    const variables = Object.fromEntries(toolchains.flatMap((toolchain) => Object.entries(toolchain.variables)));
    const folder = driver.remoteCache ?? makeCache(cacheRoot, Object.values(variables));
    if (!folder) return undefined;
    const shown = (subfolder: string) => path.posix.join(driver.remoteCache ?? CACHE_FOLDER, subfolder);
    const subfolders = Object.entries({ UPHELD_CACHE: '.', ...variables });
    info.caches = Object.fromEntries(subfolders.map(([name, subfolder]) => [name, shown(subfolder)]));
    return { folder, variables };
  }

  let cache: Profile['cache'];
  let closing: Promise<void> | undefined;
  const sandbox: Sandbox = {
    info,
    tracked,
    identity: () => ({ imageDigest: driver.image?.digest, seccomp: driver.seccomp?.([]) }),
    lacks(need) {
      const forbidden = need === 'network' && !config.allow.includes(need);
      return driver.lacks(need) ?? (forbidden ? NETWORK_OFF : undefined);
    },
    async start(program, needs) {
      const lack = closing ? 'the sandbox is closed' : needs.map(sandbox.lacks).find(Boolean);
      if (lack) throw new Error(lack);
      const profile: Profile = { needs, root, readOnly, hidden, passed };
      if (needs.includes('exec')) profile.cache = cache ??= openCache();
      const started = launch(driver.launch(program, profile));
      running.add(started);
      void started.ended.then(started.stop).then(() => running.delete(started));
      return started;
    },
    async preflight(needs) {
      const { tryNeed } = await import('./preflight.ts');
      return (await Promise.all(needs.map((need) => tryNeed(sandbox, need, toolchains)))).flat();
    },
    close: () =>
      (closing ??= Promise.all([...running].map((started) => started.stop())).then(() => {
        driver.close?.();
        forget();
      })),
  };
  return sandbox;
}
