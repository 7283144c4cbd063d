import type { Need } from '../../model/check.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { PreflightResult, SandboxView } from '../../model/sandbox.ts';
import { converse } from './launch.ts';
import type { Sandbox } from './sandbox.ts';
import type { DetectedToolchain } from './host/toolchains.ts';

export interface PreflightRequest {
  need: Need;
  /** The name to give the need's own result. */
  probe: string;
  view: SandboxView;
  toolchains: DetectedToolchain[];
}

const PROBES: Record<Need, string> = {
  exec: 'spawn a child',
  browser: 'start a browser',
  loopback: 'bind loopback',
  network: 'use the network',
  processes: 'list processes',
};
const TIMEOUT = 120_000;

/** A need is tried in a process that has that need alone, as a check's would. */
export async function tryNeed(sandbox: Sandbox, need: Need, toolchains: DetectedToolchain[]) {
  const probe = PROBES[need];
  try {
    const started = await sandbox.start('preflight.mjs', [need]);
    const request: PreflightRequest = { need, probe, view: started.view, toolchains };
    return JSON.parse(await converse(started, JSON.stringify(request), TIMEOUT)) as PreflightResult[];
  } catch (error) {
    return [{ probe, need, granted: false, detail: messageOf(error) }];
  }
}
