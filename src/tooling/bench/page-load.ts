import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findChromium } from '../../proofs/sandbox/host/host-programs.ts';
import type { Sample } from './measure.ts';

/** From asking Chromium for a built page until it has loaded and drawn a frame. */
export async function pageLoad(folder: string, page: string): Promise<Sample> {
  const browser = await chromium.launch({ executablePath: findChromium(folder) });
  try {
    const tab = await browser.newPage();
    const started = performance.now();
    await tab.goto(pathToFileURL(path.join(folder, page)).href, { timeout: 120_000 });
    await tab.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return { seconds: (performance.now() - started) / 1000 };
  } finally {
    await browser.close();
  }
}
