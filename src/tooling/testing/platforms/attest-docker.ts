// Writes the evidence for `sandbox.docker`. Without --download, it does so only where Docker was downloaded before.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { canStartDocker, startDocker } from './docker-engine.ts';
import { DOWNLOADS } from './downloads.ts';

const BUNDLE = '.upheld/attestation-docker.json';
/** In the repository, so that the bundle names its commit. */
const ROOT = '.upheld/docker';

const wanted = process.argv.includes('--download');
rmSync(BUNDLE, { force: true });
if (canStartDocker() && (wanted || existsSync(`${DOWNLOADS}/docker`))) {
  const { env, image, stop } = await startDocker();
  try {
    mkdirSync(ROOT, { recursive: true });
    writeFileSync(`${ROOT}/upheld.yaml`, JSON.stringify({ sandbox: { backend: 'docker', image } }));
    const args = ['lib/cli/main.js', 'attest', '--root', ROOT, '--out', BUNDLE];
    process.exitCode =
      spawnSync(process.execPath, args, { env: { ...process.env, ...env }, stdio: 'inherit' }).status ?? 1;
  } finally {
    await stop();
  }
} else {
  console.log('Docker is not attested. That takes `npm run attest:docker`, as root on Debian or Ubuntu.');
  process.exitCode = wanted ? 1 : 0;
}
