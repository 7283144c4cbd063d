import { shellCommands } from './shell-commands.ts';

/** The options of Docker and Podman that take no value. */
const SWITCHES = new Set(
  `detach disable-content-trust env-host help http-proxy init interactive no-healthcheck no-hostname no-hosts
   oom-kill-disable passwd privileged publish-all quiet read-only read-only-tmpfs replace rm rmi rootfs sig-proxy
   tls-verify tty unsetenv-all use-api-socket`.split(/\s+/),
);

const LONG_NAMES: Record<string, string> = {
  a: 'attach',
  c: 'cpu-shares',
  d: 'detach',
  e: 'env',
  h: 'hostname',
  i: 'interactive',
  l: 'label',
  m: 'memory',
  P: 'publish-all',
  p: 'publish',
  q: 'quiet',
  t: 'tty',
  u: 'user',
  v: 'volume',
  w: 'workdir',
};

export const unreadable = (why: string) => new TypeError(`This docker run command cannot be judged: ${why}.`);

/** A variable in the image's place could expand to anything, unless its name or a path after it says otherwise. */
const mayHoldOptions = (word: string) => /^[$`]/.test(word) && !/(image|img)(_?(name|tag|ref|id))?\b|\}\//i.test(word);

/** The words after `run`, if the command is a `docker run` or a `podman run`. */
function runArguments(words: string[]): string[][] {
  const engine = words.findIndex((word) => /(^|\/)(docker|podman)(\.exe)?$/.test(word));
  const run = words.indexOf('run', engine);
  if (engine < 0 || run < 0 || words.slice(0, engine).some((word) => /^(echo|printf)$/.test(word))) return [];
  const between = words.slice(engine + 1, run);
  const isOtherCommand = (word: string, at: number) =>
    word !== 'container' && !word.startsWith('-') && !/^-[^=]*$/.test(between[at - 1] ?? '');
  return between.some(isOtherCommand) ? [] : [words.slice(run + 1)];
}

/** Splits the one `docker run` of a script or an argument list into options by long name, image and command. */
export function dockerArguments(source: string | readonly string[]) {
  if (typeof source !== 'string' && !Array.isArray(source)) throw unreadable('it is neither text nor a list of words');
  const runs = (typeof source === 'string' ? shellCommands(source) : [source.map(String)]).flatMap(runArguments);
  const [words] = runs;
  if (!words || runs.length > 1) throw unreadable(`exactly one was expected, and ${runs.length} were found`);

  const options: Record<string, string[]> = {};
  function take(name: string, attached: string | undefined): void {
    const value = attached ?? (SWITCHES.has(name) ? 'true' : words?.shift());
    // A switch that is not listed above would swallow the option after it.
    if (value === undefined || (attached === undefined && /^-\D/.test(value)))
      throw unreadable(`--${name} has no value`);
    (options[name] ??= []).push(value);
  }

  function takeShort(letters: string): void {
    const [name, rest] = [LONG_NAMES[letters.charAt(0)], letters.slice(1)];
    if (!name) throw unreadable(`-${letters.charAt(0)} is not one of its options`);
    const grouped = SWITCHES.has(name) && rest !== '' && !rest.startsWith('=');
    take(name, grouped || rest === '' ? undefined : rest.replace(/^=/, ''));
    if (grouped) takeShort(rest);
  }

  while (words[0]?.startsWith('-')) {
    const word = words.shift() ?? '';
    if (word === '--') break;
    const [, name, value] = /^--([a-z][a-z\d-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name) take(name === 'net' ? 'network' : name, value);
    else if (word.startsWith('--')) throw unreadable(`${word} is not an option`);
    else takeShort(word.slice(1));
  }

  const [image, ...command] = words;
  // A stray `^` or escaped space in the image's place would turn the options after it into the command.
  if (image === undefined || !/^[\w$`/.<{[%@]/.test(image)) throw unreadable('it names no image');
  if (mayHoldOptions(image)) {
    throw unreadable(`${image} may hold more options. Put its value in before you pass the command`);
  }
  return { options, image, command };
}
