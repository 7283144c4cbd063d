import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { libFolder } from '../../platform/installation.ts';
import { rootFrom, withPageFiles } from './addresses.ts';
import { SHARED_ROUTES, type Insertion, type SitePage, type Subjects } from './page.ts';
import type { Site } from './site.ts';

interface Routes {
  app: { render(request: Request, options: { locals: object }): Promise<Response> };
}

/** No project can hold it, since it is new in each process. */
const SEAM = randomUUID();

let routes: Promise<Routes> | undefined;

type Template = Insertion<SitePage>[];

/** Large markup goes round the response, which would encode and copy it several times. */
async function templateOf(route: string, page: SitePage): Promise<Template> {
  routes ??= import(pathToFileURL(path.join(libFolder, 'site/routes.mjs')).href);
  const inserted: Template = [];
  const insert = (insertion: Insertion<SitePage>) => `${SEAM}${inserted.push(insertion) - 1}${SEAM}`;
  const locals = { ...page, insert };
  const response = await (await routes).app.render(new Request(`http://localhost/${route}`), { locals });
  if (!response.ok) throw new Error(`The page /${page.url} could not be rendered.`);
  const pieces = (await response.text()).split(SEAM);
  return pieces.map((html, index) => (index % 2 ? (inserted[Number(html)] as Insertion<SitePage>) : { html }));
}

const shared = new WeakMap<Site, Map<string, Promise<Template>>>();

function sharedTemplate(route: string, page: SitePage): Promise<Template> {
  const templates = shared.get(page.site) ?? new Map<string, Promise<Template>>();
  const key = `${route} ${page.root}`;
  const template = templates.get(key) ?? templateOf(route, page);
  // A live site's notice of a run comes and goes.
  if (!page.site.revision) shared.set(page.site, templates.set(key, template));
  return template;
}

/** Renders one page through the compiled Astro routes. */
export async function render<Route extends keyof Subjects>(
  site: Site,
  route: Route,
  url: string,
  subject: Subjects[Route],
): Promise<string> {
  const place = { site, url, root: rootFrom(url) };
  const page = { site, url, root: place.root, ...subject };
  const template = await (SHARED_ROUTES.some((one) => one === route)
    ? sharedTemplate(route, place)
    : templateOf(route, page));
  const html = template.map((part) => (typeof part === 'function' ? part(page) : part).html).join('');
  return site.offline ? withPageFiles(html) : html;
}
