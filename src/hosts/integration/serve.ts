import type { IncomingMessage, ServerResponse } from 'node:http';
import type { IntegrationResolvedRoute } from 'astro';
import { encodePath } from '../../model/escape.ts';
import type { LiveSite } from '../dev/live-site.ts';

/** Marks a request that is meant for Astro alone. */
const PASS_BY = 'x-upheld-pass-by';

type Request = IncomingMessage & { originalUrl?: string };

/** Only Astro knows whether a route such as `[...slug]` has a page at an address, so this very server is asked. */
async function isServedByAstro({ socket: { localAddress = '', localPort }, originalUrl }: Request): Promise<boolean> {
  const host = localAddress.includes(':') ? `[${localAddress}]` : localAddress;
  const asked = fetch(`http://${host}:${localPort}${originalUrl}`, { headers: { [PASS_BY]: '1' }, redirect: 'manual' });
  return asked.then(
    async ({ status, body }) => (await body?.cancel(), status !== 404),
    () => true,
  );
}

interface Host {
  routes(): IntegrationResolvedRoute[];
  onClash(): void;
}

/** Middleware for `astro dev`, which serves the site under `folder`. A page of the project in the overview's place stays. */
export function serveBeside(folder: string, live: LiveSite, { routes, onClash }: Host) {
  const top = folder && `/${encodePath(folder)}`;
  const mayClash = ({ patternRegex, params }: IntegrationResolvedRoute) =>
    (params.length === 0 || !folder) && [`/${folder}`, `/${folder}/`].some((form) => patternRegex.test(form));

  return (request: Request, response: ServerResponse, next: (error?: unknown) => void): void => {
    const url = request.url ?? '';
    if (request.headers[PASS_BY] || !url.startsWith(top)) return next();
    const rest = url.slice(top.length);
    function serve(): void {
      // Every link is relative, so the overview needs its closing slash.
      if (/^(\?|$)/.test(rest)) response.writeHead(302, { location: `./${top.split('/').at(-1)}/${rest}` }).end();
      else if (rest.startsWith('/') && live.has(rest.slice(1)))
        live.handle(rest.slice(1), request, response).catch(next);
      else next();
    }
    const isOverview = /^\/?(\?|$)/.test(rest);
    if (!isOverview || !routes().some(mayClash)) return serve();
    void isServedByAstro(request).then((isTaken) => (isTaken ? (onClash(), next()) : serve()));
  };
}
