import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import type { LiveSite } from './live-site.ts';

const LOOPBACK = '127.0.0.1';
const LOOPBACK_NAME = /^(127\.0\.0\.1|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/i;

/** Takes the port before `start` runs any check, so that a port in use is refused at once. Gives the address. */
export async function serveOnLoopback(port: number, start: () => Promise<LiveSite>): Promise<string> {
  const server = createServer();
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const message = `Port ${port} cannot be used (${messageOf(error)}).`;
    throw new Refusal(problem('port-unavailable', message, 'Choose another with --port; --port 0 takes a free one.'));
  }
  const starting = start();
  server.on('request', (request, response) => {
    // Another name is how a web page would get at a local server, by pointing its own domain here.
    if (!LOOPBACK_NAME.test(request.headers.host ?? '')) {
      return void response.writeHead(403).end('This server answers only to localhost.');
    }
    starting
      .then((site) => site.handle(request.url?.slice(1) ?? '', request, response))
      .catch(() => response.destroy());
  });
  await starting.catch((error: unknown) => {
    server.close().closeAllConnections();
    throw error;
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
