import type { IncomingMessage, ServerResponse } from 'node:http';
import { encodePath } from '../../model/escape.ts';
import type { LiveSite } from './live-site.ts';

/** Middleware that serves the site under `folder` of another server, and passes on what the site does not have. */
export function mountAt(folder: string, site: LiveSite) {
  const top = folder && `/${encodePath(folder)}`;
  return (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void): void => {
    const url = request.url ?? '';
    if (!url.startsWith(top)) return next();
    const rest = url.slice(top.length);
    // Every link is relative, so the overview needs its closing slash.
    if (/^(\?|$)/.test(rest))
      return void response.writeHead(302, { location: `./${top.split('/').at(-1)}/${rest}` }).end();
    if (rest.startsWith('/') && site.has(rest.slice(1))) site.handle(rest.slice(1), request, response).catch(next);
    else next();
  };
}
