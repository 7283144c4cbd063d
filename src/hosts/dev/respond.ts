import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { lookup } from 'mrmime';
import { messageOf } from '../../model/diagnostic.ts';
import type { Content, FileSet } from '../../outputs/site/files/file-set.ts';
import { render } from '../../outputs/site/render.ts';
import type { Site } from '../../outputs/site/site.ts';

const pathOf = (url: string) => url.replace(/\?.*/s, '');

/** The site's file for an address. Nothing is looked up on disk, so no other file of the project can be asked for. */
export function locate(files: { has(file: string): boolean }, url: string): string | undefined {
  const file = unescape(pathOf(url));
  return [file, `${file}index.html`, `${file}/index.html`].find((candidate) => files.has(candidate));
}

export async function respond(
  { site, set }: { site: Site; set: FileSet },
  url: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  function send(status: number, name: string, content: Content): void {
    const type = lookup(name) ?? 'application/octet-stream';
    const headers = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
    response.writeHead(status, { ...headers, 'content-type': type.replace(/^text\/.*/, '$&; charset=utf-8') });
    response.end(content);
  }

  if (request.method !== 'GET' && request.method !== 'HEAD') return send(405, '.txt', 'The site is read-only.');
  const [path, file] = [pathOf(url), locate(set.files, url)];
  if (file === `${unescape(path)}/index.html`) {
    return void response.writeHead(302, { location: `./${path.split('/').at(-1)}/${url.slice(path.length)}` }).end();
  }
  try {
    const make = set.files.get(file ?? '');
    if (file && make) send(200, file, await make());
    else send(404, '.html', await render(site, 'absent', path, {}));
  } catch (error) {
    send(500, '.txt', messageOf(error));
  }
}
