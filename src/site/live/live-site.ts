import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf, problem, type Diagnostic } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { EVENTS } from '../addresses.ts';
import { siteFiles } from '../site-files.ts';
import { locate, respond } from './respond.ts';
import { watchProject } from './watch.ts';

interface LiveOptions {
  root: string;
  search: boolean;
  /** Gets the project paths that changed; none the first time. */
  refresh(changed: string[]): Promise<SiteData>;
  onReport(report: Report): void;
}

export interface LiveSite {
  /** `url` is the request's path and query from the site's root on, without a leading slash. */
  handle(url: string, request: IncomingMessage, response: ServerResponse): Promise<void>;
  has(url: string): boolean;
  close(): Promise<void>;
}

/** The statuses of the last run may no longer be true, so none of them is kept. */
const broken = (data: SiteData, diagnostic: Diagnostic): SiteData => ({
  ...data,
  documents: [],
  report: {
    ...data.report,
    summary: { pass: 0, partial: 0, gap: 0 },
    gate: { verdict: 'invalid', exitCode: 2, findings: [] },
    requirements: [],
    decisions: [],
    changes: [],
    diagnostics: [diagnostic],
  },
});

/** A site that follows the project's files, renders each page when it is asked for, and tells open pages of changes. */
export async function startLiveSite({ root, search, refresh, onReport }: LiveOptions): Promise<LiveSite> {
  const listeners = new Set<ServerResponse>();
  const watchProblems: Diagnostic[] = [];
  let current: ReturnType<typeof siteFiles>;
  let unread: string[] = [];

  const eventText = (event: string) => `event: ${event}\ndata: ${current.site.revision}\n\n`;
  const announce = (event: string) => listeners.forEach((listener) => listener.write(eventText(event)));

  function publish(data: SiteData): void {
    const report = { ...data.report, diagnostics: [...watchProblems, ...data.report.diagnostics] };
    current = siteFiles({ ...data, report }, { search, revision: randomUUID() });
    report.diagnostics.push(...current.set.diagnostics);
    announce('revision');
    onReport(report);
  }

  async function changed(paths: string[]): Promise<void> {
    await started;
    announce('busy');
    unread = unread.concat(paths);
    try {
      publish(await refresh(unread));
      unread = [];
    } catch (error) {
      const message = `The site could not be updated: ${messageOf(error)}`;
      publish(broken(current.site, problem('update-failed', message, 'Save a file to try again.')));
    }
  }

  function failed(error: unknown): void {
    if (watchProblems.length > 0) return;
    const hint = "Raise the system's limit on watched files, then start again.";
    watchProblems.push(problem('watch-failed', `Some changes will go unseen: ${messageOf(error)}`, hint));
    if (current) publish({ ...current.site });
  }

  // Watching starts first, so that a file saved during the first run is not missed.
  const watching = watchProject(root, { changed, failed });
  const started = watching.then(async () => publish(await refresh([])));
  const stopWatching = await watching;
  await started.catch(async (error: unknown) => {
    await stopWatching();
    throw error;
  });

  return {
    has: (url) => url === EVENTS || locate(current.set, url) !== undefined,
    async handle(url, request, response) {
      if (url !== EVENTS) return respond(current, url, request, response);
      response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
      response.write(`retry: 500\n${eventText('revision')}`);
      listeners.add(response.on('close', () => listeners.delete(response)));
    },
    async close() {
      await stopWatching();
      for (const listener of listeners) listener.end();
    },
  };
}
