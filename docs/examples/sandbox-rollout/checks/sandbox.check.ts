import { check, verifyAttestation } from 'upheld';

const BUNDLE = 'evidence/attestation.json';
const IMAGE = 'sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef';

const PROBES = [
  ['sandbox.network', ['PR-NET-1', 'PR-NET-2', 'PR-SOCK-1']],
  ['sandbox.files', ['PR-FS-ESC-1', 'PR-FS-ESC-2', 'PR-FS-RO-IN', 'PR-MOUNT-1', 'PR-FS-OUT-OK']],
  ['sandbox.secrets', ['PR-ENV-1', 'PR-FS-ESC-1']],
  ['sandbox.engine', ['PR-SOCK-DOCKER', 'PR-MOUNT-1']],
  ['sandbox.processes', ['PR-EXEC-1', 'PR-PTRACE-1']],
] as const;

const rejects = [{ [BUNDLE]: 'checks/bad/doctored-attestation.json' }];

for (const [requirement, probes] of PROBES) {
  check(requirement, 'the sandbox tests passed in CI', { rejects }, async (t) => {
    const seccompSha256 = await t.evidence.sha256('deploy/seccomp.json');
    await verifyAttestation(t, BUNDLE, { probes, venue: 'github-actions', imageDigest: IMAGE, seccompSha256 });
  });
}
