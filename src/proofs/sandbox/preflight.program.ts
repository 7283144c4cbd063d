// Tries one need from inside the sandbox.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmdirSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Need } from '../../model/check.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { PreflightResult } from '../../model/sandbox.ts';
import type { PreflightRequest } from './preflight.ts';
import type { DetectedToolchain } from './host/toolchains.ts';

const { need, probe, view, toolchains } = (await json(process.stdin)) as PreflightRequest;

async function output(command: string, args: string[], cwd?: string): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, timeout: 30_000, maxBuffer: 2 ** 26 })).stdout.trim();
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr?: string };
    const reason = code === 'ENOENT' ? `${command} is not installed in the sandbox` : stderr || messageOf(error);
    throw new Error(reason, { cause: error });
  }
}

const TRIALS: Record<Need, () => Promise<string>> = {
  exec: async () => `node ${await output(process.execPath, ['--version'])}`,
  async processes() {
    if (existsSync('/proc/self')) return `${readdirSync('/proc').filter(Number).length} in /proc`;
    return `${(await output('ps', ['-A', '-o', 'pid='])).split('\n').length} from ps`;
  },
  async loopback() {
    const server = net.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    server.close();
    return '127.0.0.1';
  },
  network: async () => 'allowed by config; no host was contacted',
  async browser() {
    if (!view.browser) throw new Error('the sandbox has no browser');
    const { chromium } = (await import(
      pathToFileURL(view.browser.playwright).href
    )) as typeof import('playwright-core');
    const args = ['--disable-gpu', '--disable-quic'];
    const browser = await chromium.launch({ executablePath: view.browser.chromium, args, timeout: 90_000 });
    await browser.close();
    return `Chromium ${browser.version()}`;
  },
};

async function writeCache(): Promise<string> {
  if (!process.env.UPHELD_CACHE) throw new Error('the cache folder could not be made in the project');
  rmdirSync(mkdtempSync(path.join(process.env.UPHELD_CACHE, 'preflight-')));
  return 'writable';
}

async function askForCache({ ask: [command, ...args], variables, folder }: DetectedToolchain): Promise<string> {
  const answer = await output(command, args, path.join(view.root, folder));
  const obeyed = Object.keys(variables).find((name) => process.env[name] && answer.includes(process.env[name]));
  if (!obeyed) throw new Error(`${command} keeps its cache elsewhere`);
  return `follows ${obeyed}`;
}

async function attempt(name: string, trial: () => Promise<string>): Promise<PreflightResult> {
  try {
    return { probe: name, granted: true, detail: await trial() };
  } catch (error) {
    return { probe: name, granted: false, detail: messageOf(error).trim().replace(/\s+/g, ' ').slice(0, 300) };
  }
}

// These name no need: one toolchain that is absent must not block the checks that run another.
const cacheResults = () => [
  attempt('write the cache', writeCache),
  ...toolchains.map((toolchain) => attempt(`ask ${toolchain.name} for its cache`, () => askForCache(toolchain))),
];

const own = { ...(await attempt(probe, TRIALS[need])), need };
const results = [own, ...(need === 'exec' ? await Promise.all(cacheResults()) : [])];
// A trial that failed may leave a pipe or a timer open, and the host waits for this process to end.
process.stdout.write(JSON.stringify(results), () => process.exit(0));
