import { chromium } from 'playwright-core';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';

export async function printDossier(dossier: string, executablePath: string): Promise<Uint8Array> {
  try {
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'], handleSIGINT: false });
    try {
      const page = await browser.newPage({ javaScriptEnabled: false, offline: true });
      await page.setContent(dossier, { timeout: 0 });
      // Chromium makes the outline from the tags.
      return await page.pdf({ tagged: true, outline: true, preferCSSPageSize: true, printBackground: true });
    } finally {
      await browser.close();
    }
  } catch (error) {
    const message = `Chromium could not print the dossier: ${messageOf(error).split('\n')[0]}`;
    throw new Refusal(
      problem('pdf-failed', message, 'Fix Chromium, or drop --pdf and print dossier.html from a browser.'),
    );
  }
}
