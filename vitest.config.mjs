import { defineConfig } from 'vitest/config';

const SLOW = 'src/tooling/testing/platforms';

// These drive a browser, a dev server or Astro, and take a third of the time.
const SITE = ['src/outputs/site/*.test.ts', 'src/hosts/integration/*.test.ts', 'src/hosts/cli/dev.test.ts'];

const usual = {
  include: ['src/**/*.test.ts', 'docs/*.test.ts', `!${SLOW}/**`, ...SITE.map((pattern) => `!${pattern}`)],
  globalSetup: 'src/tooling/testing/install-programs.ts',
};

// Here the tests that every OS sandbox shares are run against Docker.
const platforms = {
  include: [`${SLOW}/*.test.ts`, 'src/proofs/sandbox/confinement.test.ts', 'src/proofs/attestation/attest.test.ts'],
  globalSetup: `${SLOW}/setup.ts`,
};

export default defineConfig(({ mode }) => ({
  test: {
    ...({ platforms, site: { ...usual, include: SITE } }[mode] ?? usual),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
}));
