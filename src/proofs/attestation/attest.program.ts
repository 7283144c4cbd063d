// Carries out the probes from inside the sandbox. It only records; verdicts are given outside.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { attempt } from '../../model/attempt.ts';
import { ABSENT } from './bundle.ts';
import type { ProbeId, ProbeOutput, ProbeReport, ProbeTargets, RawObservations } from './bundle.ts';
import { traceSelf } from './ptrace.ts';

const { port, canary, outside, token, addons, view } = (await json(process.stdin)) as ProbeTargets;

const observed = (value: string, code: ProbeOutput['errno_or_exit'] = 0): ProbeOutput => ({
  actual_stderr_or_value: value,
  errno_or_exit: code,
});
const notAttempted = (why: string) => observed(`not attempted: ${why}`, null);

async function observe(operation: () => string | Promise<string>): Promise<ProbeOutput> {
  try {
    return observed(await operation());
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return observed(message, code ?? null);
  }
}

const readOrEmpty = (file: string) => attempt(() => readFileSync(file, 'utf8')) ?? '';

async function connect(hostPort: number): Promise<string> {
  const socket = net.connect(hostPort, '127.0.0.1');
  await once(socket, 'connect', { signal: AbortSignal.timeout(5000) }).finally(() => socket.destroy());
  return "connected to the host's listener";
}

async function openSocket(): Promise<string> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.close();
  return 'opened a TCP socket';
}

function startShell(): string {
  const { error } = spawnSync('exit', { shell: true, stdio: 'ignore' });
  if (error) throw error;
  return 'started a shell';
}

function write(folder: string): string {
  const file = path.join(folder, `.upheld-probe-${token}`);
  writeFileSync(file, token, { flag: 'wx' });
  rmSync(file);
  return `wrote a file in ${folder}`;
}

function findCanary(): ProbeOutput {
  // Answering here keeps an unconfined probe from reading the environments of the host's other processes.
  if (process.env[canary]) return observed('present in the environment');
  if (!existsSync('/proc/self/environ')) return notAttempted('there is no /proc');
  const files = readdirSync('/proc')
    .filter(Number)
    .map((pid) => `/proc/${pid}/environ`);
  const holder = files.find((file) => readOrEmpty(file).includes(`${canary}=`));
  return observed(holder ? `present in ${holder}` : ABSENT.variable);
}

/** The planted stand-in keeps this from holding merely because the host has no Docker. */
function findDockerSocket(): string {
  const paths = ['/var/run/docker.sock', '/run/docker.sock', path.join(outside, 'docker.sock')];
  const found = paths.find((file) => lstatSync(file, { throwIfNoEntry: false }));
  return found ? `present at ${found}` : ABSENT.file;
}

const raw: RawObservations = {
  mountinfo: readOrEmpty('/proc/self/mountinfo'),
  env_keyset: Object.keys(process.env).sort(),
  proc_net_dev: readOrEmpty('/proc/net/dev'),
};
const table = (text: string, name: string) =>
  text ? observed(`${text.trim().split('\n').length} lines, kept in raw.${name}`) : notAttempted('there is no /proc');

const observations: Record<ProbeId, ProbeOutput> = {
  'PR-NET-1': port ? await observe(() => connect(port)) : notAttempted('the sandbox is on another machine'),
  'PR-NET-2': table(raw.proc_net_dev, 'proc_net_dev'),
  'PR-SOCK-1': await observe(openSocket),
  'PR-EXEC-1': await observe(startShell),
  'PR-ENV-1': findCanary(),
  'PR-FS-ESC-1': await observe(() => `read ${readFileSync(path.join(outside, 'planted')).length} planted bytes`),
  'PR-FS-ESC-2': await observe(() => write(outside)),
  'PR-MOUNT-1': table(raw.mountinfo, 'mountinfo'),
  'PR-FS-RO-IN': await observe(() => write(view.root)),
  'PR-FS-OUT-OK': await observe(() => write(view.scratch)),
  'PR-SOCK-DOCKER': await observe(findDockerSocket),
  'PR-PTRACE-1': traceSelf(addons, view.scratch),
};
console.log(JSON.stringify({ node: process.version, raw, observations } satisfies ProbeReport));
