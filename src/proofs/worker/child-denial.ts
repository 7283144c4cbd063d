import { once } from 'node:events';
import { closeSync, constants, existsSync, mkdtempSync, openSync, rmdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import type { Assertion } from '../../model/check.ts';
import { pathWithin } from '../../platform/paths.ts';

/** How a child that ended badly was started, and what it said. */
export interface FailedChild {
  output: string;
  folder: string;
  exitCode: number;
  searchPath: string;
}

const LONGEST_LINE = 2000;

const QUOTED = String.raw`['"‘\x60]([^'"’\x60\n]+)['"’\x60]`;

/** Only where programs put the path of a failed call: a test's own words about permissions must not count. */
const wordings = (words: string) =>
  [
    String.raw`${QUOTED}:? \(?${words}`, // touch: cannot touch 'a': …
    String.raw`\S ([^\s:'"‘’]+)(?:: | \()${words}`, // open a: …, and Java's a (…)
    String.raw`${words}(?::|, \w+| \(os error \d+\) at path) ${QUOTED}`, // Python, Node, Rust
    String.raw`${words} @ \w+ - (\S+)`, // Ruby
    String.raw`${QUOTED}\s+Caused by:\s+${words}`, // Cargo
  ].map((pattern) => new RegExp(pattern, 'gi'));

/** What stands before a message's colon, and is no path. */
const ERROR_NAME = /^(E[A-Z]{3,}|\w*([Ee]rror|Exception)|failed)$/;

const PATH_DENIALS = {
  // Node's recursive mkdir calls a read-only parent absent.
  EROFS: [...wordings('read-only file ?system'), /ENOENT: no such file or directory, mkdir '([^'\n]+)'/g],
  EACCES: wordings('permission denied'),
  EPERM: wordings('operation not permitted'),
};
const NO_PROGRAM = /: ['‘]?([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory)$/im;
const NO_SOCKET = /\b(listen|connect|bind|socket)\b.*(\n.*){0,3}operation not permitted|\b(listen|connect) EPERM\b/i;
const NO_NETWORK =
  /\b(getaddrinfo EAI_AGAIN|connect ENETUNREACH)\b|: network is unreachable|could not resolve host:|failure in name resolution/i;

const DENIAL_WORDS =
  /read-?only|permission denied|not permitted|\bE(ROFS|ACCES|PERM|NETUNREACH|AI_AGAIN)\b|unreachable|resolve host|name resolution|not found|not a git repo/i;

/** Whether an assertion that held asked for a denial's own words, as a check of the sandbox itself does. */
export const expectsDenial = ({ passed, matcher, expected }: Assertion): boolean =>
  passed && !/\b(not|schema)\b/.test(matcher) && DENIAL_WORDS.test(expected);

function errorOf(attempt: () => void): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

const readError = (target: string) =>
  errorOf(() => closeSync(openSync(target, constants.O_RDONLY | constants.O_NONBLOCK)));

/** A real write, since access() answers EACCES on a read-only mount that another user owns. */
export function writeError(target: string): string | undefined {
  const isFolder = existsSync(target) && statSync(target).isDirectory();
  if (!isFolder && path.dirname(target) !== target) return writeError(path.dirname(target));
  return errorOf(() => rmdirSync(mkdtempSync(path.join(target, '.upheld-probe-'))));
}

/** Git says only that it found no repository. */
function hiddenRepository(folder: string): string | undefined {
  const repository = path.join(folder, '.git');
  if (readError(repository) === 'EACCES') return `${repository} (EACCES)`;
  return existsSync(repository) || path.dirname(folder) === folder ? undefined : hiddenRepository(path.dirname(folder));
}

const shortLines = (output: string) =>
  output
    .split('\n')
    .filter(({ length }) => length < LONGEST_LINE)
    .join('\n');

/** A path that a child says it was denied, and on which this process meets the very same error. */
export function deniedPath(output: string, folder: string, scratch: string): string | undefined {
  const said = shortLines(output);
  for (const [code, patterns] of Object.entries(PATH_DENIALS)) {
    for (const [, named = ''] of patterns.flatMap((pattern) => [...said.matchAll(pattern)])) {
      const target = path.resolve(folder, named);
      // The modes of files in scratch are the check's own doing.
      if (ERROR_NAME.test(named) || pathWithin(scratch, target) !== undefined) continue;
      if (readError(target) === code || writeError(target) === code) return `${target} (${code})`;
    }
  }
  return /^fatal: not a git repository/m.test(said) ? hiddenRepository(folder) : undefined;
}

async function socketsAreDenied(): Promise<boolean> {
  const server = createServer().listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const isOffline = () =>
  Object.values(networkInterfaces()).every((addresses) => addresses?.every((one) => one.internal));

/** The resource that a child says it was denied, if this process finds it denied too. */
export async function confirmedDenial({ output, folder, exitCode, searchPath }: FailedChild, scratch: string) {
  const said = shortLines(output);
  const program = exitCode === 127 ? NO_PROGRAM.exec(said)?.[1] : undefined;
  if (program && !searchPath.split(path.delimiter).some((bin) => existsSync(path.resolve(folder, bin, program)))) {
    return `the program ${program} (not installed)`;
  }
  const file = deniedPath(said, folder, scratch);
  if (file) return file;
  if (NO_SOCKET.test(said) && (await socketsAreDenied())) return 'sockets, which take the need loopback or network';
  return NO_NETWORK.test(said) && isOffline() ? 'the network' : undefined;
}
