import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { libFolder } from '../files/installation.ts';
import { rootFrom } from './addresses.ts';
import type { Subjects } from './page.ts';
import type { Site } from './site.ts';

interface Routes {
  app: { render(request: Request, options: { locals: object }): Promise<Response> };
}

let routes: Promise<Routes> | undefined;

/** Renders one page through the compiled Astro routes. */
export async function render<Route extends keyof Subjects>(
  site: Site,
  route: Route,
  url: string,
  subject: Subjects[Route],
): Promise<Uint8Array> {
  routes ??= import(pathToFileURL(path.join(libFolder, 'site/routes.mjs')).href);
  const locals = { site, url, root: rootFrom(url), ...subject };
  const response = await (await routes).app.render(new Request(`http://localhost/${route}`), { locals });
  if (!response.ok) throw new Error(`The page /${url} could not be rendered.`);
  return new Uint8Array(await response.arrayBuffer());
}
