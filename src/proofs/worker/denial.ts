import path from 'node:path';
import type { SandboxView } from '../../model/sandbox.ts';
import { deniedPath, writeError } from './child-denial.ts';
import { pathWithin } from '../../platform/paths.ts';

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
  /** Of a child that `node:child_process` ran. */
  stderr?: unknown;
  cause?: unknown;
  errors?: unknown[];
}

/** Two denials read as ENOENT: Node's recursive mkdir below a read-only folder, and a path that is not mounted. */
function deniedAsAbsent({ syscall, path: file }: SystemError, view: SandboxView): string | undefined {
  if (typeof file !== 'string' || syscall?.startsWith('spawn')) return undefined;
  const target = path.resolve(file);
  const isMounted = [view.root, ...view.readOnly].some((folder) => pathWithin(folder, target) !== undefined);
  if ((isMounted && syscall !== 'mkdir') || writeError(target) !== 'EROFS') return undefined;
  return `${file} (${syscall === 'mkdir' ? 'EROFS' : 'not in the sandbox'})`;
}

/** The resource that the environment denied, if that is what a thrown value says. */
export function deniedResource(thrown: unknown, view: SandboxView, hasNetwork: boolean, depth = 0): string | undefined {
  if (typeof thrown !== 'object' || !thrown || depth > DEEPEST_CAUSE) return undefined;
  const error = thrown as SystemError;
  const { code = '', syscall } = error;
  if (code === 'ENOENT' && syscall?.startsWith('spawn') && !/[\\/]/.test(error.path ?? '')) {
    return `the program ${error.path} (not installed)`;
  }
  if (code === 'ENOENT') return deniedAsAbsent(error, view);
  if (syscall === 'getaddrinfo' && !hasNetwork) return `the network, to look up ${error.hostname} (${code})`;
  // Node has no name for this call's EPERM.
  if (syscall === 'uv_interface_addresses') return 'the list of network interfaces';
  if (error.permission === 'Net') return `sockets, which take the need loopback or network (${code})`;
  // Where an engine's shared files have no modes, a hidden file is covered with a device that cannot be opened.
  if (DENIAL_CODES.has(code) || (code === 'ENXIO' && view.hidden.includes(path.resolve(error.path ?? '')))) {
    return `${error.path || error.resource || error.address || error.permission || syscall || 'access'} (${code})`;
  }
  if (error.stderr) return deniedPath(String(error.stderr), process.cwd(), view.scratch);
  return deniedResource(error.cause ?? error.errors?.[0], view, hasNetwork, depth + 1);
}

/** From Node 25, `listen` throws its denial outside the check's own call, which would then wait in vain. */
export function unlessDenied(work: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const onStray = (thrown: unknown) => (thrown as SystemError | null)?.permission === 'Net' && settle(reject)(thrown);
    const settle = (how: (value: unknown) => void) => (value: unknown) => {
      process.off('uncaughtException', onStray);
      how(value);
    };
    process.on('uncaughtException', onStray);
    Promise.resolve(work).then(settle(resolve), settle(reject));
  });
}
