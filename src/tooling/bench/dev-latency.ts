import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, type Sample } from './measure.ts';
import { upheldProgram, type Workspace } from './workspace.ts';

const SAVES = 5;
const POLL_MS = 20;
const SETTLE_MS = 1_500;
const PATIENCE_MS = 180_000;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The median time from saving a document until `upheld dev` serves its page with the new word. */
export async function devLatency(workspace: Workspace): Promise<Sample> {
  const port = await freePort();
  const server = spawn(process.execPath, [upheldProgram, 'dev', '--port', String(port)], {
    ...workspace.surroundings,
    stdio: 'ignore',
  });
  const ended = once(server, 'close');
  const page = () => fetch(`http://127.0.0.1:${port}/spec/doc-0001/`).then((response) => response.text(), String);

  async function secondsUntil(word: string): Promise<number> {
    const started = performance.now();
    while (!(await page()).includes(word)) {
      if (server.exitCode !== null) throw new Error(`upheld dev ended with ${server.exitCode}.`);
      if (performance.now() - started > PATIENCE_MS) throw new Error(`upheld dev never showed "${word}".`);
      await sleep(POLL_MS);
    }
    return (performance.now() - started) / 1000;
  }

  try {
    await secondsUntil('MUST');
    const saves: number[] = [];
    while (saves.length < SAVES) saves.push(await sleep(SETTLE_MS).then(() => secondsUntil(workspace.edit())));
    return { seconds: median(saves) };
  } finally {
    server.kill();
    await ended;
  }
}
