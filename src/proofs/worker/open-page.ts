import { existsSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { lookup } from 'mrmime';
import type { Page } from 'playwright-core';
import { secretSearch } from '../evidence/secrets.ts';
import { freshPage } from './open-page-browser.ts';
import { baseUrls } from './page-matchers.ts';
import type { Session } from './session.ts';
import { pathWithin } from '../../platform/paths.ts';

const LARGEST_SCREENSHOT = 150_000;
/** Shorter than a check's own timeout, so that a wait in vain still leaves its reason and a screenshot. */
const ACTION_TIMEOUT = 20_000;
const DATA_FILE = /\.(json|ya?ml|toml|txt|xml|csv|env)$/i;

async function serve(folder: string, session: Session): Promise<string> {
  const server = createServer((request, response) => {
    const respond = async () => {
      const { pathname, search } = new URL(request.url ?? '/', 'http://localhost');
      const file = path.join(folder, decodeURIComponent(pathname), pathname.endsWith('/') ? 'index.html' : '');
      if (pathWithin(folder, file) === undefined) throw new Error('outside the folder');
      if ((await stat(file)).isDirectory()) return response.writeHead(301, { location: `${pathname}/${search}` }).end();
      const content = await readFile(file);
      if (DATA_FILE.test(file)) await secretSearch(session).inText(String(content));
      const type = (lookup(file) ?? 'application/octet-stream').replace(/^text\/.*/, '$&; charset=utf-8');
      return response.writeHead(200, { 'content-type': type }).end(content);
    };
    respond().catch(() => response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found'));
  });
  session.cleanups.push(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/** All that a screenshot could show as text. The ARIA snapshot adds fields' values and shadow trees. */
async function textsOf(page: Page): Promise<string[]> {
  const texts = page.frames().flatMap((frame) => {
    const top = frame.locator(':root');
    return [frame.content(), top.innerText({ timeout: 5000 }), top.ariaSnapshot({ timeout: 5000 })];
  });
  return Promise.all(texts);
}

/** Opens a folder's index page. When the check ends, the page leaves a screenshot and its text. */
export async function openPage(session: Session, folder: string): Promise<Page> {
  session.requireNeed('browser', 'page()');
  const { root, scratch, hidden, browser: installed } = session.view;
  const absolute = path.resolve(root, folder);
  const inScratch = pathWithin(scratch, absolute);
  // Each check's folder in scratch has a random name, which must not reach the baseline.
  const shown = inScratch?.replace(/^(check-\w{6}\b\/?)?/, '<scratch>/') ?? pathWithin(root, absolute);
  if (shown === undefined) session.stopError(`${folder} is outside the project and the scratch folder.`);
  if (hidden.some((other) => pathWithin(other, absolute) !== undefined)) session.stopBlocked(folder);
  if (!installed) session.stopBlocked('browser (Chromium was not found)');
  if (existsSync(absolute) && !statSync(absolute).isDirectory()) {
    session.stopError(`${folder} is a file. Give page() its folder, then use goto() for a page other than index.html.`);
  }
  // Assertions about what a page lacks would all hold on a "not found" page.
  if (!existsSync(path.join(absolute, 'index.html'))) {
    const index = path.posix.join(shown, 'index.html');
    session.receipt({ kind: 'exists', path: index, exists: false });
    session.missing(index);
    session.stop();
  }

  const baseURL = await serve(absolute, session);
  const page = await freshPage(session, installed, baseURL);
  baseUrls.set(page.context(), baseURL);
  session.cleanups.push(async () => {
    let screenshot: string | undefined;
    try {
      const texts = await textsOf(page);
      session.pageText = [session.pageText ?? '', ...texts].join('\n');
      const image = await page.screenshot({ type: 'jpeg', quality: 50, timeout: 5000 });
      if (image.length <= LARGEST_SCREENSHOT) screenshot = image.toString('base64');
    } catch {
      // The check closed the page; the receipt stands without a picture.
    }
    session.receipt({ kind: 'page', path: shown, screenshot });
  });
  page.setDefaultTimeout(ACTION_TIMEOUT);
  await page.goto(baseURL);
  return page;
}
