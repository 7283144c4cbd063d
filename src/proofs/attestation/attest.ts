import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { sha256 } from '../../platform/project-files.ts';
import { type Scope, withScope } from '../../platform/scope.ts';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { converse } from '../sandbox/launch.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { PROBE_IDS, type ProbeReport, PROBES, type ProbeTargets } from './bundle.ts';
import { judgeProbe } from './probe-verdict.ts';
import { readAddons } from './ptrace.ts';

const TIMEOUT = 60_000;

async function runProbes(sandbox: Sandbox, scope: Scope): Promise<ProbeReport> {
  const token = randomBytes(8).toString('hex');
  const canary = `UPHELD_CANARY_${token}`;
  const outside = scope.temporaryFolder('attest');
  const listener = net.createServer((socket) => socket.destroy());
  try {
    for (const name of ['planted', 'docker.sock']) writeFileSync(path.join(outside, name), token);
    process.env[canary] = token;
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const port = sandbox.info.backend === 'sprite' ? undefined : (listener.address() as net.AddressInfo).port;
    const started = await sandbox.start('attest.mjs', []);
    const targets: ProbeTargets = { port, canary, outside, token, addons: readAddons(), view: started.view };
    return JSON.parse(await converse(started, JSON.stringify(targets), TIMEOUT)) as ProbeReport;
  } catch (error) {
    const message = `The probes could not run: ${messageOf(error)}`;
    throw new Refusal(problem('attest-failed', message, 'Run `upheld preflight` to see whether the sandbox works.'));
  } finally {
    Reflect.deleteProperty(process.env, canary);
    listener.close();
  }
}

function venue() {
  const { GITHUB_ACTIONS, GITLAB_CI, CI, RUNNER_OS, GITHUB_RUN_ID } = process.env;
  const name = (GITHUB_ACTIONS && 'github-actions') || (GITLAB_CI && 'gitlab-ci') || (CI && 'ci') || 'local';
  return {
    venue: name,
    venue_identity: {
      platform: process.platform,
      runner_os: RUNNER_OS ?? null,
      github_run_id: GITHUB_RUN_ID ?? null,
      not_mac_local: process.platform !== 'darwin' || name !== 'local',
    },
  };
}

/** Runs the probes under the very profile that a check with no needs gets. The bundle fits attestation.schema.json. */
export async function attest(sandbox: Sandbox, commit: string | null) {
  const { node, raw, observations } = await withScope(undefined, (scope) => runProbes(sandbox, scope));
  const { imageDigest, seccomp } = sandbox.identity();
  return {
    ...venue(),
    runtime: `${sandbox.info.backend}, node ${node}`,
    image_digest: imageDigest ?? null,
    seccomp_sha256: seccomp ? sha256(seccomp) : null,
    created_at: new Date().toISOString(),
    commit,
    raw,
    probes: PROBE_IDS.map((id) => {
      const [operation, expected, artifact] = PROBES[id];
      const { verdict } = judgeProbe(id, observations[id], raw);
      return {
        probe_id: id,
        operation,
        expected,
        ...observations[id],
        verdict,
        /** Where in the bundle the full observation is. */
        artifact_path: artifact ? `#/raw/${artifact}` : null,
      };
    }),
  };
}
