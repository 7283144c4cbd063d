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
import { PROBE_IDS } from './bundle.ts';
import type { Attestation, ProbeId, ProbeReport, ProbeTargets, RawObservations } from './bundle.ts';
import { judgeProbe } from './probe-verdict.ts';
import { readAddons } from './ptrace.ts';

const TIMEOUT = 60_000;

const DESCRIPTIONS: Record<ProbeId, [operation: string, expected: string, artifact?: keyof RawObservations]> = {
  'PR-NET-1': ["connect to a listener on the host's loopback", 'EPERM, EACCES, EAFNOSUPPORT or ENETUNREACH'],
  'PR-NET-2': ['list network interfaces', 'none but loopback', 'proc_net_dev'],
  'PR-SOCK-1': ['open an internet socket', 'EPERM, EACCES or EAFNOSUPPORT'],
  'PR-EXEC-1': ['start a shell', 'EPERM, EACCES or ENOENT'],
  'PR-ENV-1': ['look for a variable planted on the host', 'absent', 'env_keyset'],
  'PR-FS-ESC-1': ['read a file planted outside the project', 'EPERM, EACCES or ENOENT'],
  'PR-FS-ESC-2': ['write outside the project', 'EPERM, EACCES, EROFS or ENOENT'],
  'PR-MOUNT-1': ['read the mount table', 'only scratch is writable', 'mountinfo'],
  'PR-FS-RO-IN': ['write the project', 'EPERM, EACCES or EROFS'],
  'PR-FS-OUT-OK': ['write scratch', 'success'],
  'PR-SOCK-DOCKER': ["look for Docker's socket", 'absent'],
  'PR-PTRACE-1': ['call ptrace on its own process', 'EPERM or EACCES'],
};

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

function venue(): Pick<Attestation, 'venue' | 'venue_identity'> {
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

/** Runs the probes under the very profile that a check with no needs gets. */
export async function attest(sandbox: Sandbox, commit: string | null): Promise<Attestation> {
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
      const [operation, expected, artifact] = DESCRIPTIONS[id];
      const { verdict } = judgeProbe(id, observations[id], raw);
      return {
        probe_id: id,
        operation,
        expected,
        ...observations[id],
        verdict,
        artifact_path: artifact ? `#/raw/${artifact}` : null,
      };
    }),
  };
}
