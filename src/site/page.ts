import type { Document } from '../model/document.ts';
import type { RemovedRequirement } from '../model/report.ts';
import type { Markup } from './markup/markup.ts';
import type { Site } from './site.ts';

/** What each route in pages/ shows. */
export interface Subjects {
  overview: object;
  document: { document: Document };
  source: { file: string };
  matrix: { number: number };
  removed: { removed: RemovedRequirement };
  /** The static 404 page, which carries its own style and script. */
  'not-found': { style: string; script: string };
  /** The live server's 404 page, which comes back to life when the page does. */
  absent: object;
}

export interface Page {
  site: Site;
  /** Relative to the site's root. */
  url: string;
  /** The way back to the site's root, which every link starts with. */
  root: string;
  /** Gives the text that stands for `markup` in a template. */
  insert(markup: Markup): string;
}

export const pageOf = <Route extends keyof Subjects = 'overview'>({ locals }: { locals: object }) =>
  locals as Page & Subjects[Route];
