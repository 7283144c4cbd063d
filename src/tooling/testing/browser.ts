import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import axe from 'axe-core';
import { lookup } from 'mrmime';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { requireProgram } from './machine.ts';

let launched;
afterAll(async () => (await launched)?.close());

/** Retries what `read` gives until the matcher holds, with patience for a busy machine. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** A page in real Chromium. The test fails if a script throws, or if a request is for anything but loopback. */
export async function openBrowser(test, options = {}) {
  const executablePath = requireProgram(test, 'chromium');
  launched ??= chromium.launch({ executablePath });
  const context = await (await launched).newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().message));
  await context.route(
    ({ hostname, protocol }) => protocol !== 'file:' && hostname !== '127.0.0.1',
    (route) => {
      faults.push(`request for ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

const SUB_PATH = '/team/status/';

/** Serves a folder as a static host would, from a sub-path. Gives its address. */
export async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = decodeURIComponent(pathname.slice(SUB_PATH.length)) + (pathname.endsWith('/') ? 'index.html' : '');
    const content = pathname.startsWith(SUB_PATH) && (await readFile(path.join(folder, file)).catch(() => undefined));
    if (content) response.writeHead(200, { 'content-type': lookup(file) ?? 'text/plain' }).end(content);
    else response.writeHead(404, { 'content-type': 'text/html' }).end(await readFile(path.join(folder, '404.html')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

/** The element of a requirement, whose ID need not be a CSS name. */
export const requirementOn = (page, id) => page.locator(`[id="${id}"]`);

/** What axe finds, with every disclosure open. */
export async function violationsOn(page) {
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await page.evaluate('scrollTo(0, 0)');
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Opens an address in a site that `builtOnce` gives. */
export async function visit(test, site, address, options = {}) {
  const page = await openBrowser(test, options);
  const home = await serveFolder(await site());
  await page.goto(home + address);
  return { page, home };
}

/** The text of a section of the overview, folded parts included. */
export const sectionOn = (page, name) => page.locator(`section:has(> #upheld-${name})`).textContent();

export const matrixIds = (page) => page.locator('#upheld-matrix tbody .upheld-id').allTextContents();
