import type { IncomingMessage, ServerResponse } from 'node:http';
import type { IntegrationResolvedRoute } from 'astro';
import { encodePath } from '../../model/escape.ts';
import type { LiveSite } from '../dev/live-site.ts';
import { mountAt } from '../dev/mount.ts';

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

/** Middleware for `astro dev`. Where the project has a page of its own in the overview's place, that page stays. */
export function serveBeside(folder: string, live: LiveSite, { routes, onClash }: Host) {
  const serve = mountAt(folder, live);
  const top = folder && `/${encodePath(folder)}`;
  const mayClash = ({ patternRegex, params }: IntegrationResolvedRoute) =>
    (params.length === 0 || !folder) && [`/${folder}`, `/${folder}/`].some((form) => patternRegex.test(form));

  return (request: Request, response: ServerResponse, next: (error?: unknown) => void): void => {
    if (request.headers[PASS_BY]) return next();
    const isOverview = request.url?.replace(/\/?(\?.*)?$/s, '') === top;
    if (!isOverview || !routes().some(mayClash)) return serve(request, response, next);
    void isServedByAstro(request).then((isTaken) => (isTaken ? (onClash(), next()) : serve(request, response, next)));
  };
}
