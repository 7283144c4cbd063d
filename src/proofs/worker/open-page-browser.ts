import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserType, Page } from 'playwright-core';
import { messageOf } from '../../model/diagnostic.ts';
import type { Session } from './session.ts';

type Installed = NonNullable<Session['view']['browser']>;

/** One for the life of the worker, unless a check reaches past its own context. */
let shared: Promise<Browser> | undefined;
let lastUser: Session | undefined;

async function launch({ playwright, chromium: executablePath }: Installed): Promise<Browser> {
  const { chromium } = (await import(pathToFileURL(playwright).href)) as { chromium: BrowserType };
  const children: ChildProcess[] = [];
  const onChild = (message: unknown) => children.push((message as { process: ChildProcess }).process);
  subscribe('child_process', onChild);
  try {
    return await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  } finally {
    unsubscribe('child_process', onChild);
    // It outlives the check by design, so it must not count as something that the check left running.
    for (const child of children.filter(({ spawnfile }) => spawnfile === executablePath)) {
      for (const handle of [child, ...child.stdio]) (handle as Socket | null)?.unref();
    }
  }
}

async function connected(installed: Installed): Promise<Browser> {
  const earlier = shared;
  const browser = await earlier?.catch(() => undefined);
  if (!browser?.isConnected() && shared === earlier) shared = launch(installed);
  return shared as Promise<Browser>;
}

/** The clipboard is all that the contexts of one Chromium share. */
const CLEAR_CLIPBOARD = `document.oncopy = (event) => (event.clipboardData.setData('text/plain', ''), false);
  document.execCommand('copy');`;

/** A page in a context of its own, which is closed when the check ends. */
export async function freshPage(session: Session, installed: Installed, baseURL: string): Promise<Page> {
  const browser = await connected(installed).catch((error: unknown) =>
    session.stopBlocked(`browser (${messageOf(error).split('\n')[0]})`),
  );
  const followsAnother = lastUser !== undefined && lastUser !== session;
  lastUser = session;
  const context = await browser.newContext({ baseURL, viewport: { width: 1024, height: 640 } });
  session.cleanups.push(() => context.close());
  const page = await context.newPage();
  if (followsAnother) await page.evaluate(CLEAR_CLIPBOARD);

  // Through these a check could change the browser itself, so the next check gets another.
  let isSpoiled = false;
  session.cleanups.unshift(() => isSpoiled && browser.close());
  const newCDPSession = context.newCDPSession.bind(context);
  context.browser = () => ((isSpoiled = true), browser);
  context.newCDPSession = (target) => ((isSpoiled = true), newCDPSession(target));
  return page;
}
