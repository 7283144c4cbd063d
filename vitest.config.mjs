import { defineConfig } from 'vitest/config';

const SLOW = 'src/tooling/testing/platforms';

const usual = {
  include: ['src/**/*.test.ts', 'docs/*.test.ts', `!${SLOW}/**`],
  globalSetup: 'src/tooling/testing/install-programs.ts',
};

// Here the tests that every OS sandbox shares are run against Docker.
const platforms = {
  include: [`${SLOW}/*.test.ts`, 'src/proofs/sandbox/confinement.test.ts', 'src/proofs/attestation/attest.test.ts'],
  globalSetup: `${SLOW}/setup.ts`,
};

export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === 'platforms' ? platforms : usual),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
}));
