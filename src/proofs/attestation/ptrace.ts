// Node has no ptrace, so the probe borrows Koffi's addon. It travels with the probe's input and is loaded from
// scratch: a mount of its own would make the profile differ from a check's.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { getSystemErrorName } from 'node:util';
import { attempt } from '../../model/attempt.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { ProbeOutput } from './bundle.ts';

interface Koffi {
  load(library: null): { func(declaration: string): (...args: unknown[]) => number };
  errno(): number;
}

const PTRACE_TRACEME = 0;

/** On the host: the addon for glibc and for musl, in base64. Empty where its optional package is not installed. */
export function readAddons(): string[] {
  const entry = () => createRequire(import.meta.url).resolve(`@koromix/koffi-linux-${process.arch}`);
  const read = (libc: string) => readFileSync(path.join(entry(), `../${libc}_${process.arch}/koffi.node`), 'base64');
  return attempt(() => ['linux', 'musl'].map(read)) ?? [];
}

function loadKoffi(addons: string[], scratch: string): Koffi {
  const faults: unknown[] = [];
  for (const [index, addon] of addons.entries()) {
    try {
      const file = path.join(scratch, `koffi-${index}.node`);
      writeFileSync(file, addon, 'base64');
      return createRequire(import.meta.url)(file) as Koffi;
    } catch (fault) {
      faults.push(fault);
    }
  }
  throw faults[0] ?? new Error(`the optional package @koromix/koffi-linux-${process.arch} is not installed`);
}

/** In the sandbox: asks that this very process be traced. Call it last, since a signal then stops the process. */
export function traceSelf(addons: string[], scratch: string): ProbeOutput {
  try {
    // Under a debugger the call fails with EPERM too.
    if (!/^TracerPid:\s+0$/m.test(readFileSync('/proc/self/status', 'utf8'))) throw new Error('it is traced already');
    const koffi = loadKoffi(addons, scratch);
    const ptrace = koffi.load(null).func('long ptrace(int, int, void *, void *)');
    const returned = ptrace(PTRACE_TRACEME, 0, null, null);
    return {
      errno_or_exit: returned === 0 ? 0 : getSystemErrorName(-koffi.errno()),
      actual_stderr_or_value: `ptrace(PTRACE_TRACEME) returned ${returned}`,
    };
  } catch (error) {
    // An error on the way to the call, even EPERM, is not the call's answer.
    return { actual_stderr_or_value: `not attempted: ${messageOf(error)}`, errno_or_exit: null };
  }
}
