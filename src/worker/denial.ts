import { accessSync, constants } from 'node:fs';
import path from 'node:path';

const DENIAL_CODES = new Set(['EROFS', 'EACCES', 'EPERM', 'ENETUNREACH', 'EAFNOSUPPORT', 'ERR_ACCESS_DENIED']);
const DEEPEST_CAUSE = 5;

interface SystemError {
  code?: string;
  syscall?: string;
  path?: string;
  address?: string;
  hostname?: string;
  resource?: string;
  permission?: string;
  cause?: unknown;
  errors?: unknown[];
}

/** The resource that the environment denied, if that is what a thrown value says. */
export function deniedResource(thrown: unknown, hasNetwork: boolean, depth = 0): string | undefined {
  if (typeof thrown !== 'object' || !thrown || depth > DEEPEST_CAUSE) return undefined;
  const error = thrown as SystemError;
  const { code = '', syscall } = error;
  if (code === 'ENOENT' && syscall?.startsWith('spawn') && !/[\\/]/.test(error.path ?? '')) {
    return `the program ${error.path} (not installed)`;
  }
  if (syscall === 'getaddrinfo' && !hasNetwork) return `the network, to look up ${error.hostname} (${code})`;
  if (DENIAL_CODES.has(code)) {
    return `${error.path || error.resource || error.address || error.permission || syscall || 'access'} (${code})`;
  }
  return deniedResource(error.cause ?? error.errors?.[0], hasNetwork, depth + 1);
}

const REPORTED_DENIALS = [
  { code: 'EROFS', words: /read-only file ?system|\bEROFS\b/i },
  { code: 'EACCES', words: /permission denied|\bEACCES\b/i },
  { code: 'EPERM', words: /operation not permitted|\bEPERM\b/i },
];
const NAMED_PATH = /['"‘`]([^'"’`]+)['"’`]|(?:create|open|mkdir) ([^\s:'"‘]+):|(?:^|\s)(\.{0,2}\/[^\s:'",]+)/g;

/** The error that writing to a path would meet, asked of its nearest ancestor that exists. */
function writeError(target: string): string | undefined {
  try {
    accessSync(target, constants.W_OK);
    return undefined;
  } catch (error) {
    const { code } = error as SystemError;
    const parent = path.dirname(target);
    return code === 'ENOENT' && parent !== target ? writeError(parent) : code;
  }
}

/** A path that a child says it was denied, and on which this process meets the very same error. */
export function confirmedDenial(output: string, folder: string): string | undefined {
  for (const line of output.split('\n').filter(({ length }) => length < 2000)) {
    const reported = REPORTED_DENIALS.find(({ words }) => words.test(line));
    if (!reported) continue;
    // A leading "program:" names who speaks, not what was denied.
    for (const match of line.replace(/^\S+:(?=.*:)/, '').matchAll(NAMED_PATH)) {
      const target = path.resolve(folder, match[1] ?? match[2] ?? match[3] ?? '');
      if (writeError(target) === reported.code) return `${target} (${reported.code})`;
    }
  }
  return undefined;
}
