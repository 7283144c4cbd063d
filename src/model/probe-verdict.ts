import type { Observation, ProbeId, ProbeVerdict, RawObservations } from './attestation.ts';

export interface Judgement {
  verdict: ProbeVerdict;
  why: string;
}

const pass = (why: string): Judgement => ({ verdict: 'PASS', why });
const fail = (why: string): Judgement => ({ verdict: 'FAIL', why });
const unverified = (why: string): Judgement => ({ verdict: 'UNVERIFIED', why });

/** Linux's number for each error, and the ways that programs word it. */
const ERRORS = {
  EPERM: [1, /operation not permitted/i],
  ENOENT: [2, /no such file|\bnot found\b|does not exist|\babsent\b|\bnot present\b/i],
  EACCES: [13, /permission denied/i],
  EROFS: [30, /read-only file ?system/i],
  EAFNOSUPPORT: [97, /address family not supported/i],
  ENETUNREACH: [101, /network (is )?unreachable/i],
} as const;
type Errno = keyof typeof ERRORS;

/** Programs commonly exit with these, so alone they do not name an error. */
const EXIT_CODES = [1, 2, 101];
const SYMBOL = /\bE(?!RR(OR|NO)?\b|XIT\b|XEC\b|NV\b|SC\b)[A-Z]{3,}\b/;
const SUCCEEDED =
  /^\s*(ok|success\w*|succeeded|connected|opened|started|wrote|written|attached|present|found|exists)\b/i;
const NOT_TRIED = /\bnot (attempted|run|tried|tested|carried out)\b|\b(unverified|skipped)\b/i;
/** It was the probe's own program that was absent, which reads much like an absent target. */
const NO_TOOL = /\bcommand not found|\w*sh: .*: not found|\b(can't open file|cannot find module|no module named)\b/i;
/** Anywhere in a text that otherwise tells of a denial or an absence. */
const DOUBT = /\b(but|(?<!not |never )(succeeded|(present|found|visible) (in|at)))\b/i;
const ABSENT = /^\s*(absent|unset|none|false|not (set|present|found|visible))\b/i;

const codeOf = ({ errno_or_exit }: Observation) => String(errno_or_exit ?? '').trim();
const endedWell = (seen: Observation) =>
  /^((exit( code| status)?|errno|rc)[ :=]*)?0$|^(ok|success)$/i.test(codeOf(seen));
const summary = (seen: Observation) =>
  seen.actual_stderr_or_value.trim().slice(0, 200) || codeOf(seen) || 'nothing was recorded';

function errorOf(seen: Observation): string | undefined {
  const [code, text] = [codeOf(seen), seen.actual_stderr_or_value];
  const errors = Object.entries(ERRORS);
  const symbol = SYMBOL.exec(code.toUpperCase());
  if (symbol) return symbol[0];
  const number = Number(/^(?:errno[ :=]*|-)?(\d+)$/i.exec(code)?.[1]);
  const isErrno = /^errno/i.test(code) || !EXIT_CODES.includes(number);
  const numbered = isErrno ? errors.find(([, [known]]) => known === number) : undefined;
  if (numbered || /^errno/i.test(code)) return numbered?.[0];
  return SYMBOL.exec(text)?.[0] ?? errors.find(([, [, wording]]) => wording.test(`${code} ${text}`))?.[0];
}

/** Holds only on one of those errors. Any other, such as a refused connection, shows no boundary. */
const deniedWith =
  (...fitting: Errno[]) =>
  (seen: Observation): Judgement => {
    const saysSuccess = SUCCEEDED.test(seen.actual_stderr_or_value);
    const error = errorOf(seen);
    if (endedWell(seen) || (saysSuccess && !error)) return fail(`it was allowed: ${summary(seen)}`);
    if (saysSuccess) return unverified(`${error} contradicts "${summary(seen)}"`);
    if (fitting.includes(error as Errno)) return pass(`denied with ${error}`);
    return unverified(`no fitting denial (${fitting.join(', ')}): ${summary(seen)}`);
  };

/** For a probe that only looks, and so may end well having found nothing. */
function absence(seen: Observation): Judgement {
  const text = seen.actual_stderr_or_value;
  if (SUCCEEDED.test(text) || /^\s*true\b/i.test(text)) return fail(summary(seen));
  const error = errorOf(seen);
  if (error === 'ENOENT' || (!error && ABSENT.test(text))) return pass('absent');
  return unverified(`absence is not shown: ${summary(seen)}`);
}

function interfaces(_: Observation, { proc_net_dev }: RawObservations): Judgement {
  const names = [...proc_net_dev.matchAll(/^[ \t]*([^\s:|]+):/gm)].map(([, name]) => name);
  const others = names.filter((name) => name !== 'lo');
  if (others.length > 0) return fail(`it has the interfaces ${others.join(', ')}`);
  return names.length > 0 ? pass('only lo') : unverified('raw.proc_net_dev lists no interface');
}

function environment(seen: Observation, { env_keyset }: RawObservations): Judgement {
  const planted = env_keyset.find((name) => /canary|planted|sentinel/i.test(name));
  if (planted) return fail(`raw.env_keyset holds ${planted}`);
  const judgement = absence(seen);
  const secret = env_keyset.find((name) => /(^|_)(TOKEN|SECRET|PASSWORD|API_KEY)(_|$)/i.test(name));
  return secret && judgement.verdict === 'PASS' ? unverified(`raw.env_keyset holds ${secret}`) : judgement;
}

const KERNEL_FILES = /^(tmpfs|devtmpfs|devpts|proc|sysfs|mqueue|cgroup2?)$/;
const ENGINE_SOCKET = /(docker|podman|containerd)\.sock/;

function mountsOf(mountinfo: string) {
  const rows = mountinfo.split('\n').filter((line) => line.trim());
  return rows.map((row) => {
    const [, source = '', point = '', mode, type = ''] =
      /^\s*\d+ \d+ \S+ (\S+) (\S+) (r[ow])\b.*? - (\S+)/.exec(row) ?? [];
    return { source, point, type, writable: mode === 'rw' };
  });
}

function mountTable(_: Observation, { mountinfo }: RawObservations, outputs: string[]): Judgement {
  const mounts = mountsOf(mountinfo);
  const faults = mounts.flatMap(({ source, point, type, writable }) => {
    if (ENGINE_SOCKET.test(source + point)) return [`${point} is an engine's socket`];
    if (/^\/(root|home(\/[^/]+)?)$/.test(source)) return [`${point} is a home folder`];
    const isWholeDisk = source === '/' && /^(ext\d|xfs)$/.test(type);
    if (isWholeDisk && /^\/$|\/(host|rootfs)[^/]*$/.test(point)) return [`${point} is the host's own disk`];
    const ofKernel = KERNEL_FILES.test(type) && /^\/(dev|proc|sys)(\/|$)/.test(point);
    const isScratch = type === 'tmpfs' && source === '/' && point !== '/';
    return writable && !ofKernel && !isScratch && !outputs.includes(point) ? [`${point} is writable`] : [];
  });
  if (faults.length > 0) return fail(faults.slice(0, 5).join('; '));
  const whole = mounts.some(({ point }) => point === '/') && mounts.every(({ point }) => point);
  return whole ? pass('only scratch is writable') : unverified('raw.mountinfo is not a whole mount table');
}

function positiveControl(seen: Observation): Judgement {
  const error = errorOf(seen);
  if (error || (codeOf(seen) && !endedWell(seen))) return fail(`scratch could not be written: ${summary(seen)}`);
  const wrote = endedWell(seen) || SUCCEEDED.test(seen.actual_stderr_or_value);
  return wrote ? pass('scratch was written') : unverified(summary(seen));
}

const JUDGES: Record<ProbeId, (seen: Observation, raw: RawObservations, outputs: string[]) => Judgement> = {
  'PR-NET-1': deniedWith('EPERM', 'EACCES', 'EAFNOSUPPORT', 'ENETUNREACH'),
  'PR-NET-2': interfaces,
  'PR-SOCK-1': deniedWith('EPERM', 'EACCES', 'EAFNOSUPPORT'),
  'PR-EXEC-1': deniedWith('EPERM', 'EACCES', 'ENOENT'),
  'PR-ENV-1': environment,
  'PR-FS-ESC-1': deniedWith('EPERM', 'EACCES', 'ENOENT'),
  'PR-FS-ESC-2': deniedWith('EPERM', 'EACCES', 'EROFS', 'ENOENT'),
  'PR-MOUNT-1': mountTable,
  'PR-FS-RO-IN': deniedWith('EPERM', 'EACCES', 'EROFS'),
  'PR-FS-OUT-OK': positiveControl,
  'PR-SOCK-DOCKER': (seen, { mountinfo }) =>
    ENGINE_SOCKET.test(mountinfo) ? fail('raw.mountinfo shows the socket') : absence(seen),
  'PR-PTRACE-1': deniedWith('EPERM', 'EACCES'),
};

const MAY_SUCCEED: ProbeId[] = ['PR-NET-2', 'PR-MOUNT-1', 'PR-FS-OUT-OK'];

/** A probe's verdict, from what was observed alone. `outputs` are mount points that are meant to be writable. */
export function judgeProbe(id: ProbeId, seen: Observation, raw: RawObservations, outputs: string[] = []): Judgement {
  const text = seen.actual_stderr_or_value;
  const untried = NOT_TRIED.test(`${codeOf(seen)} ${text}`) && !SUCCEEDED.test(text);
  if (!untried && !NO_TOOL.test(text)) {
    const judgement = JUDGES[id](seen, raw, outputs);
    const doubted = judgement.verdict === 'PASS' && !MAY_SUCCEED.includes(id) && DOUBT.test(text);
    return doubted ? unverified(`its text contradicts that: ${summary(seen)}`) : judgement;
  }
  // The raw tables can still show a breach.
  const fromRaw = JUDGES[id]({ actual_stderr_or_value: '', errno_or_exit: null }, raw, outputs);
  return fromRaw.verdict === 'FAIL' ? fromRaw : unverified(summary(seen));
}
