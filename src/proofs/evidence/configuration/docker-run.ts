import { dockerArguments, unreadable } from './docker-arguments.ts';

export interface Mount {
  type: string;
  source?: string;
  target: string;
  readOnly: boolean;
}

export interface DockerRun {
  image: string;
  command: string[];
  /** `default` when none is named; several are joined by commas. */
  network: string;
  readOnly: boolean;
  privileged: boolean;
  noNewPrivileges: boolean;
  /** In upper case, without `CAP_`. */
  capAdd: string[];
  capDrop: string[];
  /** A profile's path, `unconfined` or `default`. */
  seccomp: string;
  user: string | undefined;
  /** In bytes. Undefined when there is no limit, as is `pidsLimit`. */
  memory: number | undefined;
  pidsLimit: number | undefined;
  /** Those of `cgroupns`, `ipc`, `network`, `pid`, `userns` and `uts` that are shared with the host. */
  hostNamespaces: string[];
  /** From `--volume`, `--mount`, `--tmpfs`, `--volumes-from` and `--use-api-socket`. */
  mounts: Mount[];
  /** Every option by its long name, with its values in order. */
  options: Record<string, string[]>;
}

const SOCKET = '/var/run/docker.sock';

function isOn(value = 'false'): boolean {
  if (!/^(1|t|true|0|f|false)$/i.test(value)) throw unreadable(`${value} is neither true nor false`);
  return /^[1t]/i.test(value);
}

function limit(value = '0'): number | undefined {
  const [, amount, unit = ''] = /^(-?\d+(?:\.\d+)?) ?([kmgtp])?i?b?$/i.exec(value) ?? [];
  if (amount === undefined) throw unreadable(`${value} is not an amount`);
  return Number(amount) > 0 ? Number(amount) * 1024 ** ' kmgtp'.indexOf(unit.toLowerCase() || ' ') : undefined;
}

const saysReadOnly = (modes = '') => modes.split(',').findLast((mode) => /^r[ow]$/.test(mode)) === 'ro';

/** Colons part the fields, but not the one of a drive letter or those inside `${…}`. */
function colonFields(text: string): string[] {
  const fields = text.match(/(?:(?<=^|:)[a-z]:\\|\$\{[^}]*\}|[^:])+/gi) ?? [];
  // `c:/data:ro` is the volume c. Only a second path after it makes `C:/work` a path on a drive.
  const [drive = '', folder = '', target = ''] = fields;
  const isOnDrive = /^[a-z]$/i.test(drive) && folder.startsWith('/') && /^([/$]|[a-z]:\\)/i.test(target);
  return isOnDrive ? [`${drive}:${folder}`, ...fields.slice(2)] : fields;
}

function volume(text: string): Mount {
  const [source = '', target, modes] = colonFields(text);
  if (target === undefined) return { type: 'volume', target: source, readOnly: false };
  return { type: /^\w[\w.-]*$/.test(source) ? 'volume' : 'bind', source, target, readOnly: saysReadOnly(modes) };
}

function mount(text: string): Mount {
  const result: Mount = { type: 'volume', target: '', readOnly: false };
  for (const field of text.match(/"[^"]*"|[^,]+/g) ?? []) {
    const [key = '', value] = field.replace(/^"|"$/g, '').split(/=(.*)/s);
    if (/^type$/i.test(key)) result.type = value?.toLowerCase() ?? '';
    if (/^(source|src)$/i.test(key)) result.source = value;
    if (/^(target|dst|dest|destination)$/i.test(key)) result.target = value ?? '';
    if (/^(readonly|ro)$/i.test(key)) result.readOnly = isOn(value ?? 'true');
    if (/^(readwrite|rw)$/i.test(key)) result.readOnly = !isOn(value ?? 'true');
  }
  return result;
}

function mountsOf(options: DockerRun['options']): Mount[] {
  const fieldsOf = (name: string) => (options[name] ?? []).map(colonFields);
  return [
    ...(options.volume ?? []).map(volume),
    ...(options.mount ?? []).map(mount),
    ...fieldsOf('tmpfs').map(([target = '', modes]) => ({ type: 'tmpfs', target, readOnly: saysReadOnly(modes) })),
    ...fieldsOf('volumes-from').map(([source, modes]) => ({
      type: 'container',
      source,
      target: '',
      readOnly: saysReadOnly(modes),
    })),
    ...(isOn(options['use-api-socket']?.at(-1))
      ? [{ type: 'bind', source: SOCKET, target: SOCKET, readOnly: false }]
      : []),
  ];
}

/** The isolation that a `docker run` or `podman run` asks for. Takes a script that holds one, or a list of words. */
export function dockerRun(source: string | readonly string[]): DockerRun {
  const { options, image, command } = dockerArguments(source);
  const last = (name: string) => options[name]?.at(-1);
  const security = new Map(
    (options['security-opt'] ?? [])
      .map((text) => text.split(/[=:](.*)/s))
      .map(([key, value]) => [key, value ?? 'true']),
  );
  const capabilities = (name: string) =>
    (options[name] ?? []).flatMap((list) => list.toUpperCase().split(',')).map((one) => one.replace(/^CAP_/, ''));
  const networks = (options.network ?? ['default']).map((text) => /(?:^|,)name=([^,]*)/.exec(text)?.[1] ?? text);
  const privileged = isOn(last('privileged'));

  return {
    image,
    command,
    network: [...new Set(networks)].join(','),
    readOnly: isOn(last('read-only')),
    privileged,
    noNewPrivileges: isOn(security.get('no-new-privileges')),
    // --privileged overrides these three, whatever the other options say.
    capAdd: privileged ? ['ALL'] : capabilities('cap-add'),
    capDrop: privileged ? [] : capabilities('cap-drop'),
    seccomp: privileged ? 'unconfined' : (security.get('seccomp') ?? 'default'),
    user: last('user'),
    memory: limit(last('memory')),
    pidsLimit: limit(last('pids-limit')),
    hostNamespaces: ['cgroupns', 'ipc', 'network', 'pid', 'userns', 'uts'].filter((name) =>
      name === 'network' ? networks.includes('host') : last(name) === 'host',
    ),
    mounts: mountsOf(options),
    options,
  };
}
