import type { EarlierWords } from '../../model/cited-text.ts';
import type { Document } from '../../model/document.ts';
import type { RemovedRequirement } from '../../model/report.ts';
import type { Markup } from './markup/markup.ts';
import type { matrixOf } from './requirement-index.ts';
import type { Site } from './site.ts';

/** What each route in pages/ shows. */
export interface Subjects {
  overview: object;
  document: { document: Document };
  source: { file: string };
  matrix: { number: number; matrix: () => ReturnType<typeof matrixOf> };
  owners: object;
  tree: object;
  removed: { removed: RemovedRequirement; words: EarlierWords | undefined };
  /** The static 404 page, which carries its own style and script. */
  'not-found': { style: string; script: string; logos: (string | undefined)[] };
  /** The permalink of a requirement that an invalid run could not find. */
  unjudged: object;
  /** The live server's 404 page, which comes back to life when the page does. */
  absent: object;
}

export interface SitePage {
  site: Site;
  /** Relative to the site's root. */
  url: string;
  /** The way back to the site's root, which every link starts with. */
  root: string;
}

export type PageOf<Route extends keyof Subjects> = SitePage & Subjects[Route];

/** Markup, or what makes it for each page that shares a template. */
export type Insertion<Page> = Markup | ((page: Page) => Markup);

interface Template<Page> {
  /** Gives the text that stands for it in a template. */
  insert(insertion: Insertion<Page>): string;
}

/** These routes have so many pages that all at one depth share a template, which therefore sees no subject. */
export const SHARED_ROUTES = ['document', 'source'] as const;

export const pageOf = <Route extends keyof Subjects = 'overview'>({ locals }: { locals: object }) =>
  locals as Template<PageOf<Route>> & (Route extends (typeof SHARED_ROUTES)[number] ? SitePage : PageOf<Route>);
