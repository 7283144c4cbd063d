// Writes the evidence for `sandbox.docker`, and fails unless every probe holds.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { canStartDocker, startDocker } from './docker-engine.ts';

const BUNDLE = '.upheld/attestation-docker.json';
/** In the repository, so that the bundle names its commit. */
const ROOT = '.upheld/docker';

rmSync(BUNDLE, { force: true });
if (canStartDocker()) {
  const { env, image, stop } = await startDocker();
  try {
    mkdirSync(ROOT, { recursive: true });
    writeFileSync(`${ROOT}/upheld.yaml`, JSON.stringify({ sandbox: { backend: 'docker', image } }));
    const args = ['lib/cli/main.js', 'attest', '--root', ROOT, '--out', BUNDLE];
    const { status } = spawnSync(process.execPath, args, { env: { ...process.env, ...env }, stdio: 'inherit' });
    // `attest` also exits 0 for a probe that it could not verify.
    const allHeld = () => JSON.parse(readFileSync(BUNDLE, 'utf8')).probes.every(({ verdict }) => verdict === 'PASS');
    process.exitCode = status === 0 && allHeld() ? 0 : 1;
  } finally {
    await stop();
  }
} else {
  console.error('Docker is not attested. Run this as root on Debian or Ubuntu.');
  process.exitCode = 1;
}
