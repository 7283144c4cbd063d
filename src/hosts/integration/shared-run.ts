import path from 'node:path';
import type { Report } from '../../model/report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { printRun } from '../../outputs/reporters/console.ts';
import { isBeingChecked } from '../../outputs/site/live/being-checked.ts';
import { type LiveSite, startLiveSite } from '../dev/live-site.ts';
import { buildBeside, type PreparedSite, prepareSite } from '../../commands/build-beside.ts';
import { type Board, boardOf } from './entries.ts';
import { rethrow } from './failure.ts';
import type { Feed } from './feed.ts';
import type { readOptions } from './options.ts';

/** What Astro tells of itself, after the integration is made. */
export interface Host {
  command: string;
  root: string;
  /** The address of Upheld's site, ending in a slash. */
  home: string;
}

/** One run for the site, the components and the loader, so that they cannot disagree. The first to need it starts it. */
export function createSharedRun({ folder, root, search, flags }: ReturnType<typeof readOptions>, host: Host) {
  const options = () => ({ ...flags, root: path.resolve(host.root, root) });
  let evaluated: Promise<PreparedSite> | undefined;
  let started: Promise<LiveSite> | undefined;

  function adapt(data: SiteData): SiteData {
    const links = [{ label: 'Home', href: '../'.repeat(folder.split('/').length) }];
    return folder && !data.config.links ? { ...data, config: { ...data.config, links } } : data;
  }

  const once = () => (evaluated ??= prepareSite(options()).then((site) => ({ ...site, data: adapt(site.data) })));

  const onShown = (): void => feed.listeners.forEach((listener) => listener());

  const live = () => (started ??= startLiveSite(options(), { search, adapt, onShown }).catch(rethrow));

  async function latest(): Promise<Board> {
    const { command, home } = host;
    if (command === 'build') return boardOf((await once()).evaluation.report, home);
    // `astro sync` and `astro check` want only the types.
    if (command !== 'dev') return { entries: [], isInvalid: true, home };
    const { report, revision } = (await live()).site();
    return { ...boardOf(report, home, isBeingChecked(report)), revision };
  }

  const feed: Feed = { latest, listeners: new Map() };

  /** Writes the site beside Astro's pages, and prints the run. */
  function write(out: string, clashHint: string): Promise<Report> {
    return printRun({}, (reporter, onOutput) =>
      buildBeside({ ...options(), out, search, clashHint, reporter, prepared: once() }, { onOutput }),
    );
  }

  return { feed, live, write };
}
