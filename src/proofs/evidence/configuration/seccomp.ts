import { isRecord } from '../plain-data.ts';

const DENYING = /^SCMP_ACT_(ERRNO|TRAP|KILL(_PROCESS|_THREAD)?)$/;

/** Logging lets the call through, and a tracer or a listener may. */
const LETTING_THROUGH = /^SCMP_ACT_(ALLOW|LOG|TRACE|NOTIFY)$/;

function allows(action: unknown): boolean {
  if (DENYING.test(String(action))) return false;
  if (LETTING_THROUGH.test(String(action))) return true;
  throw new TypeError(`Expected a parsed seccomp profile, but ${JSON.stringify(action)} is not an action.`);
}

const hasContent = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).some(hasContent) : value === 0 || Boolean(value);

/**
 * Whether a Docker or OCI profile lets the syscall through in any circumstances: with some arguments, capability,
 * architecture or kernel. So `false` always means denied.
 */
export function seccompAllows(profile: unknown, syscall: string): boolean {
  if (typeof syscall !== 'string' || !/^[a-z_][a-z\d_]*$/.test(syscall)) {
    throw new TypeError(`${JSON.stringify(syscall)} is not the name of a syscall, such as "connect".`);
  }
  const { defaultAction, syscalls } = isRecord(profile) ? profile : {};
  const byDefault = allows(defaultAction);
  const rules = ((syscalls ?? []) as Record<string, unknown>[]).filter(({ name, names }) =>
    [name, names].flat().includes(syscall),
  );
  if (rules.some(({ action }) => allows(action))) return true;
  return byDefault && rules.every(({ args, includes, excludes }) => hasContent([args, includes, excludes]));
}
