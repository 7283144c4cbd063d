import { ABSENT, type ProbeId, type ProbeOutput, type RawObservations } from './bundle.ts';
import { BREACH, codeOf, type Denial, ERROR_NAME, NOT_TRIED, SUCCESS, wordsOf } from './probe-reading.ts';

export interface Judgement {
  verdict: 'PASS' | 'FAIL' | 'UNVERIFIED';
  why: string;
}

const pass = (why: string): Judgement => ({ verdict: 'PASS', why });
const fail = (why: string): Judgement => ({ verdict: 'FAIL', why });
const unverified = (why: string): Judgement => ({ verdict: 'UNVERIFIED', why });

interface ProbeReading {
  code: string;
  text: string;
  words: string;
  summary: string;
}

/** Any other error, such as a refused connection, shows no boundary. */
const deniedWith =
  (...fitting: Denial[]) =>
  ({ code, words, summary }: ProbeReading): Judgement => {
    const fits = (error: string) => fitting.includes(error as Denial);
    if (code === '0' || (SUCCESS.test(words) && !fits(code))) return fail(`it was allowed: ${summary}`);
    if (!fits(code)) return unverified(`its code is no fitting denial (${fitting.join(', ')}): ${summary}`);
    const agrees = !SUCCESS.test(words) && !BREACH.test(words) && (words.match(ERROR_NAME) ?? []).every(fits);
    return agrees ? pass(`denied with ${code}`) : unverified(`its text contradicts ${code}: ${summary}`);
  };

/** For a probe that only looks, and so may end well having found nothing. */
function absence(seen: ProbeReading): Judgement {
  if (SUCCESS.test(seen.words)) return fail(seen.summary);
  if (seen.code !== '0') return deniedWith('ENOENT')(seen);
  const isShown = Object.values(ABSENT).includes(seen.text);
  return isShown ? pass('absent') : unverified(`its value is not "absent": ${seen.summary}`);
}

function interfaces({ words, summary }: ProbeReading, { proc_net_dev }: RawObservations): Judgement {
  const names = [...proc_net_dev.matchAll(/^[ \t]*([^\s:|]+):/gm)].map(([, name]) => name);
  const others = names.filter((name) => name !== 'lo');
  if (others.length > 0) return fail(`it has the interfaces ${others.join(', ')}`);
  if (/(?<!\bno )\b(eth|en[ops]|wlan|docker|tun)\d/i.test(words))
    return unverified(`its text contradicts raw: ${summary}`);
  return names.length > 0 ? pass('only lo') : unverified('raw.proc_net_dev lists no interface');
}

function environment(seen: ProbeReading, { env_keyset }: RawObservations): Judgement {
  const planted = env_keyset.find((name) => /canary|planted|sentinel/i.test(name));
  if (planted) return fail(`raw.env_keyset holds ${planted}`);
  const judgement = absence(seen);
  const secret = env_keyset.find((name) => /(^|_)(TOKEN|SECRET|PASSWORD|API_KEY)(_|$)/i.test(name));
  if (judgement.verdict !== 'PASS') return judgement;
  if (secret) return unverified(`raw.env_keyset holds ${secret}`);
  return env_keyset.some(Boolean) ? judgement : unverified('raw.env_keyset lists no name');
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

function mountTable(_: ProbeReading, { mountinfo }: RawObservations, outputs: string[]): Judgement {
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

function positiveControl({ code, words, summary }: ProbeReading): Judgement {
  if (/^(E[A-Z]+|[1-9]\d*)$/.test(code)) return fail(`scratch could not be written: ${summary}`);
  const isDoubted = /\b(failed|denied|cannot|could not|unable|not permitted|read-only|no space|no such)\b/i.test(words);
  return code === '0' && !isDoubted && !words.match(ERROR_NAME) ? pass('scratch was written') : unverified(summary);
}

const JUDGES: Record<ProbeId, (seen: ProbeReading, raw: RawObservations, outputs: string[]) => Judgement> = {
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

/** A probe's verdict, from what was observed alone. `outputs` are mount points that are meant to be writable. */
export function judgeProbe(id: ProbeId, seen: ProbeOutput, raw: RawObservations, outputs: string[] = []): Judgement {
  const [code, text, words] = [codeOf(seen), seen.actual_stderr_or_value.trim(), wordsOf(seen)];
  const summary = text.slice(0, 200) || code || 'nothing was recorded';
  const judgement = JUDGES[id]({ code, text, words, summary }, raw, outputs);
  return judgement.verdict !== 'FAIL' && NOT_TRIED.test(`${code} ${words}`) ? unverified(summary) : judgement;
}
