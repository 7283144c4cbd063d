import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { libFolder } from '../files/installation.ts';
import { rootFrom } from './addresses.ts';
import type { Markup } from './markup/markup.ts';
import type { Page, Subjects } from './page.ts';
import type { Site } from './site.ts';

interface Routes {
  app: { render(request: Request, options: { locals: object }): Promise<Response> };
}

/** No project can hold it, since it is new in each process. */
const SEAM = randomUUID();

let routes: Promise<Routes> | undefined;

/** Renders one page through the compiled Astro routes. */
export async function render<Route extends keyof Subjects>(
  site: Site,
  route: Route,
  url: string,
  subject: Subjects[Route],
): Promise<string> {
  routes ??= import(pathToFileURL(path.join(libFolder, 'site/routes.mjs')).href);
  // Large markup goes round the response, which would encode and copy it several times.
  const inserted: string[] = [];
  const insert = ({ html }: Markup) => `${SEAM}${inserted.push(html) - 1}${SEAM}`;
  const locals: Page = { site, url, root: rootFrom(url), insert, ...subject };
  const response = await (await routes).app.render(new Request(`http://localhost/${route}`), { locals });
  if (!response.ok) throw new Error(`The page /${url} could not be rendered.`);
  const pieces = (await response.text()).split(SEAM);
  return pieces.map((piece, index) => (index % 2 ? inserted[Number(piece)] : piece)).join('');
}
