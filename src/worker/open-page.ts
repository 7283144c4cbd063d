import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { lookup } from 'mrmime';
import type { BrowserType, Page } from 'playwright-core';
import { messageOf } from '../model/diagnostic.ts';
import type { Session } from './session.ts';
import { projectPath } from './stack.ts';

const LARGEST_SCREENSHOT = 150_000;

async function serve(folder: string, session: Session): Promise<string> {
  const server = createServer((request, response) => {
    const respond = async () => {
      const { pathname } = new URL(request.url ?? '/', 'http://localhost');
      const file = path.join(folder, decodeURIComponent(pathname), pathname.endsWith('/') ? 'index.html' : '');
      if (projectPath(folder, file) === undefined) throw new Error('outside the folder');
      const content = await readFile(file);
      response.writeHead(200, { 'content-type': lookup(file) ?? 'application/octet-stream' }).end(content);
    };
    respond().catch(() => response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found'));
  });
  session.cleanups.push(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/** Opens a folder's index page. When the check ends, the page leaves a screenshot, and `onText` gets its text. */
export async function openPage(session: Session, folder: string, onText: (text: string) => void): Promise<Page> {
  session.requireNeed('browser', 'page()');
  const { root, scratch, hidden, browser: installed } = session.view;
  const absolute = path.resolve(root, folder);
  const inScratch = projectPath(scratch, absolute);
  const shown = inScratch === undefined ? projectPath(root, absolute) : `(scratch)/${inScratch}`;
  if (shown === undefined) session.stopError(`${folder} is outside the project and the scratch folder.`);
  if (hidden.some((other) => projectPath(other, absolute) !== undefined)) session.stopBlocked(folder);
  if (!installed) session.stopBlocked('browser (Chromium was not found)');
  // Assertions about what a page lacks would all hold on a "not found" page.
  if (!existsSync(path.join(absolute, 'index.html'))) {
    const index = path.posix.join(shown, 'index.html');
    session.receipt({ kind: 'exists', path: index, exists: false });
    session.missing(index);
    session.stop();
  }

  const baseURL = await serve(absolute, session);
  const { chromium } = (await import(pathToFileURL(installed.playwright).href)) as { chromium: BrowserType };
  const browser = await chromium
    .launch({ executablePath: installed.chromium, args: ['--disable-gpu', '--disable-quic'] })
    .catch((error: unknown) => session.stopBlocked(`browser (${messageOf(error).split('\n')[0]})`));
  session.cleanups.push(() => browser.close());
  const page = await browser.newPage({ baseURL, viewport: { width: 1024, height: 640 } });
  session.cleanups.push(async () => {
    let screenshot: string | undefined;
    try {
      onText(await page.locator('html').innerText({ timeout: 2000 }));
      onText(await page.content());
      const image = await page.screenshot({ type: 'jpeg', quality: 50, timeout: 5000 });
      if (image.length <= LARGEST_SCREENSHOT) screenshot = image.toString('base64');
    } catch {
      // The check closed the page; the receipt stands without a picture.
    }
    session.receipt({ kind: 'page', path: shown, screenshot });
  });
  await page.goto(baseURL);
  return page;
}
