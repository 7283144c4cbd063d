import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Flags } from '../../commands/flags.ts';
import { type Diagnostic, messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { createLiveSession } from '../../commands/dev/live-session.ts';
import { invalidReport } from '../../model/invalid-report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { EVENTS } from '../../outputs/site/addresses.ts';
import { siteFiles } from '../../outputs/site/files/site-files.ts';
import { beingChecked, isBeingChecked } from '../../outputs/site/live/being-checked.ts';
import { briefPrinter } from './brief-printer.ts';
import { createRefresher } from './refresher.ts';
import { locate, respond } from './respond.ts';
import { watchProject } from './watch.ts';

const LOOK_EVERY_MS = 1000;
/** In multiples of the time that it took, so that an open page of a large project keeps no core busy. */
const REST_AFTER_COMPARING = 20;
const SHOWS_RESULTS = /\.html$|^report\.json$|^_upheld\/requirements\./;

interface LiveOptions {
  search: boolean;
  /** Lets a host add to what each site is made from. */
  adapt?: (data: SiteData) => SiteData;
  /** Hears when `site` gives another, or is being checked again. */
  onShown?: () => void;
}

export type LiveSite = Awaited<ReturnType<typeof startLiveSite>>;

/**
 * A site that follows the project's files, renders each page when it is asked for, and tells open pages of changes.
 * Each whole run's verdict goes to the terminal.
 */
export async function startLiveSite(flags: Flags, options: LiveOptions) {
  const { search, adapt = (data) => data, onShown } = options;
  const source = createLiveSession(flags);
  const printBrief = briefPrinter();
  const listeners = new Set<ServerResponse>();
  const served = new Set<string>();
  let watchProblem: Diagnostic | undefined;
  let current: ReturnType<typeof siteFiles> | undefined;
  /** Set from a change until every check has run after it. */
  let doubt: Diagnostic | undefined;
  let nextComparisonAt = 0;

  const shown = () => current as NonNullable<typeof current>;
  const eventText = (event: string) => `event: ${event}\ndata: ${shown().site.revision}\n\n`;

  function announce(event: 'revision' | 'busy'): void {
    if (!doubt) printBrief(shown().site.report);
    onShown?.();
    for (const listener of listeners) listener.write(eventText(event));
  }

  function publish(data: SiteData): void {
    const diagnostics = [watchProblem ?? [], doubt ?? [], data.report.diagnostics].flat();
    const report = { ...data.report, diagnostics };
    current = siteFiles({ ...adapt(data), report }, { search, revision: randomUUID() });
    diagnostics.push(...current.set.diagnostics);
    announce('revision');
  }

  /** The statuses of the last run may no longer be true, so none of them is kept. */
  function publishFailure(data: SiteData, error: unknown): void {
    const failed = problem(
      'update-failed',
      `The site could not be updated: ${messageOf(error)}`,
      'Save a file to try again.',
    );
    const diagnostics = error instanceof Refusal ? error.diagnostics : [failed];
    doubt = undefined;
    publish({ ...data, documents: [], checkSources: {}, report: invalidReport(data.report.run, diagnostics) });
  }

  const refresher = createRefresher(async (changed, signal) => {
    await started.catch(() => undefined);
    try {
      const data = await source.refresh(changed, signal, (first) => signal.aborted || publish(first));
      signal.throwIfAborted();
      doubt = undefined;
      publish(data);
    } catch (error) {
      if (!signal.aborted && current) publishFailure(current.site, error);
    }
  });

  function checkAgain(cause: string, changed: string[] = []): void {
    doubt = beingChecked(cause);
    if (current && !isBeingChecked(current.site.report)) {
      current.site.report.diagnostics.unshift(doubt);
      announce('busy');
    }
    refresher.request(changed);
  }

  function compareWithDisk(): void {
    const startedAt = Date.now();
    const changed = source.changedOnDisk();
    if (changed.length > 0) checkAgain(`${changed[0]} changed`, changed);
    nextComparisonAt = Date.now() + (Date.now() - startedAt) * REST_AFTER_COMPARING;
  }

  function lookOnTimer(): void {
    const isRead = listeners.size > 0;
    if (isRead && Date.now() >= nextComparisonAt) compareWithDisk();
    void look(isRead);
  }

  async function look(isRead: boolean): Promise<void> {
    const cause = await source.outdatedBy(isRead);
    if (cause) checkAgain(cause);
  }

  function failed(error: unknown): void {
    if (watchProblem) return;
    const hint = "Raise the system's limit on watched files, then start again.";
    watchProblem = problem('watch-failed', `Some changes will not be noticed: ${messageOf(error)}`, hint);
    if (current) checkAgain('Watching failed');
  }

  // Watching starts first, so that a file saved during the first run is not missed. No change aborts that run.
  const watching = watchProject(source.root, { changed: (file) => checkAgain(`${file} changed`, [file]), failed });
  const started = watching.then(async () => publish(await source.refresh([], new AbortController().signal, publish)));
  const stopWatching = await watching;
  const stop = () => stopWatching().finally(refresher.close);
  await started.catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  const timer = setInterval(lookOnTimer, LOOK_EVERY_MS).unref();

  return {
    site: () => shown().site,
    /** Also true of a page that it once had, which then waits to come back. */
    has: (url: string) =>
      url === EVENTS || locate(shown().set.files, url) !== undefined || locate(served, url) !== undefined,
    /** `url` is the request's path and query from the site's root on, without a leading slash. */
    async handle(url: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
      if (url === EVENTS) {
        response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
        response.write(`retry: 500\n${eventText('revision')}${doubt ? eventText('busy') : ''}`);
        return void listeners.add(response.on('close', () => listeners.delete(response)));
      }
      const file = locate(shown().set.files, url) ?? '';
      if (file.endsWith('.html')) served.add(file);
      // A page says when it is being checked again, but a badge has no room for a doubt.
      const isBadge = file.startsWith('badges/');
      if (isBadge || (SHOWS_RESULTS.test(file) && !doubt)) {
        await look(true);
        compareWithDisk();
      }
      if (isBadge) await refresher.settled();
      return respond(shown(), url, request, response);
    },
    async close() {
      clearInterval(timer);
      await stop().finally(source.close);
      for (const listener of listeners) listener.end();
    },
  };
}
