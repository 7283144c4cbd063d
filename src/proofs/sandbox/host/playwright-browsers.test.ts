import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { playwrightBrowsers } from './playwright-browsers.ts';

test('the newest Chromium that Playwright installed comes first', () => {
  const programs = ['chromium_headless_shell-1200/linux/chrome-headless-shell', 'chromium-999/chrome-linux/chrome'];
  const others = ['firefox-1500/firefox/chrome', 'chromium-999/chrome-linux/chrome_sandbox'];
  const { root } = project(Object.fromEntries([...programs, ...others].map((file) => [file, ''])));
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', root);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(playwrightBrowsers()).toEqual(programs.map((file) => path.join(root, file)));
});
