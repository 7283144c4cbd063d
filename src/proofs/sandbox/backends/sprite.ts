import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { quote } from 'shell-quote';
import { create as createTar } from 'tar';
import { filesOf } from '../../../inputs/snapshot/files.ts';
import { gitLine } from '../../../platform/git/git.ts';
import { runtimeFolder } from '../../../platform/installation.ts';
import { projectPath, sha256 } from '../../../platform/project-files.ts';
import { withScope } from '../../../platform/scope.ts';
import type { SandboxConfig } from '../../../model/config.ts';
import { messageOf, problem, Refusal } from '../../../model/diagnostic.ts';
import { cacheVariables, HEAP_LIMIT, Unavailable, viewOf, type Driver, type Repository } from '../driver.ts';
import { findProgram } from '../host/host-programs.ts';
import { lastWords } from '../launch.ts';
import { TOOLCHAINS } from '../host/toolchains.ts';

type Input = NodeJS.ReadableStream | AsyncIterable<Buffer>;

const TIMEOUT = 600_000;
const DENY_ALL = { rules: [{ domain: '*', action: 'deny' }] };
const LACKS: Record<string, string> = {
  network: "a Sprite's network stays closed",
  browser: 'the sprite sandbox does not grant browser',
};

/** The same for every clone of a repository, so that its caches are found again. */
async function spriteName({ root }: Repository): Promise<string> {
  const origin =
    (await gitLine(root, 'config', 'remote.origin.url')) ??
    (await gitLine(root, 'rev-parse', '--show-toplevel')) ??
    root;
  const place = origin.replace(/^(\w+:\/\/)?([^/]*@)?|(\.git)?\/?$/g, '').replace(':', '/');
  return `upheld-${sha256(place).slice(0, 16)}`;
}

/** Without the last flag, ports that open in the Sprite would open on the host too. */
const execArgs = (name: string, command: string[], folder?: string) => [
  ...['exec', '-s', name, ...(folder ? ['--dir', folder] : []), '--no-port-forward'],
  ...['--', ...command],
];

async function call(cli: string, args: string[], input: Input = Readable.from([])): Promise<string> {
  const child = spawn(cli, args, { timeout: TIMEOUT });
  // If it stops reading, its answer says why.
  const sent = pipeline(input, child.stdin).catch(() => {});
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
    sent,
  ]);
  const token = process.env.SPRITES_TOKEN;
  const said = (output: string) => (token ? output.replaceAll(token, '[token]') : output);
  if (code !== 0) throw new Error(`sprite ${args[0]} failed: ${lastWords(said(stderr || stdout))}`);
  return said(stdout);
}

async function provide(cli: string, name: string): Promise<void> {
  if (process.env.SPRITES_TOKEN) await call(cli, ['auth', 'setup', '--token', process.env.SPRITES_TOKEN]);
  const listed = await call(cli, ['list', '--prefix', name]);
  if (!listed.includes(name)) await call(cli, ['create', '--skip-console', name]);

  const policy = ['api', '-s', name, '/policy/network'];
  await call(cli, [
    ...policy,
    '--',
    '-X',
    'POST',
    '-H',
    'Content-Type: application/json',
    '-d',
    JSON.stringify(DENY_ALL),
  ]);
  // The call succeeds whatever the service answers, and no rules at all means an open network.
  const answer = /\{.*\}/s.exec(await call(cli, policy))?.[0] ?? '{}';
  const { rules } = JSON.parse(answer) as Partial<typeof DENY_ALL>;
  const closed = rules?.some(({ domain }) => domain === '*') && rules.every(({ action }) => action === 'deny');
  if (!closed) throw new Error('its network policy does not deny all egress');
}

/** Sends the commit and the runtime to a folder of this run's own, and learns where things are. */
async function upload(
  cli: string,
  name: string,
  { root, commit, installed = [] }: Repository,
  run: string,
  variables: string[],
) {
  async function shell(script: string, input?: Input): Promise<string> {
    // Exit codes may not come through, so success is read from the output.
    const output = await call(cli, execArgs(name, ['sh', '-ec', `cd; ${script}; echo finished`]), input);
    if (!/finished\s*$/.test(output)) throw new Error(`a step in the Sprite did not finish: ${script}`);
    return output;
  }

  const caches = TOOLCHAINS.flatMap((toolchain) => Object.values(toolchain.variables)).map(
    (sub) => `upheld/cache/${sub}`,
  );
  const facts = await shell(
    `mkdir -p ${run}/tree ${run}/runtime ${caches.join(' ')}; pwd -P; node -p process.execPath; echo "$PATH"`,
  );
  const [home = '', node = '', searchPath = ''] = facts.split(/\r?\n/);

  const packed = (cwd: string) => createTar({ cwd, portable: true }, ['.']);
  const unpack = `tar -x -f - -C ${run}/tree; chmod -R a-w ${run}/tree`;
  for (const { folder, home: from } of installed) {
    const to = quote([`${run}/tree/${folder}`]);
    await shell(`mkdir -p ${to}; tar -x -f - -C ${to}`, packed(from));
  }
  await withScope(undefined, async (scope) => shell(unpack, packed((await filesOf({ root, at: commit, scope })).root)));
  await shell(`tar -x -f - -C ${run}/runtime`, packed(runtimeFolder));

  // Values travel on stdin, so that no command line holds them.
  const exports = variables.flatMap((variable) => {
    const value = process.env[variable];
    return value === undefined ? [] : [`export ${quote([variable])}=${quote([value])}\n`];
  });
  await shell(`umask 077; cat > ${run}/variables`, Readable.from(exports));
  return { home, node, searchPath };
}

export async function openSprite(config: SandboxConfig, repository?: Repository): Promise<Driver> {
  if (!repository || repository.dirty) {
    const message = `A Sprite is sent a commit, and this project ${repository ? 'has uncommitted changes' : 'has none'}.`;
    throw new Refusal(problem('sprite-needs-commit', message, 'Commit first, or name a commit with --at.'));
  }
  const cli = findProgram('sprite');
  if (!cli) throw new Unavailable('the sprite CLI is not installed', 'Install it, and set SPRITES_TOKEN.');
  if (config.readOnly.length > 0) {
    throw new Unavailable("it cannot see this machine's paths", 'Remove sandbox.readOnly, or choose another sandbox.');
  }

  const name = await spriteName(repository);
  const run = `upheld/runs/${randomUUID()}`;
  const { home, node, searchPath } = await provide(cli, name)
    .then(() => upload(cli, name, repository, run, config.env))
    .catch((error) => {
      throw new Unavailable(messageOf(error), 'Check SPRITES_TOKEN, and that `sprite list` works.');
    });
  const folder = `${home}/${run}`;

  return {
    backend: 'sprite',
    remoteCache: `${home}/upheld/cache`,
    lacks: (need) => LACKS[need],
    launch(program, profile) {
      const scratch = `${folder}/scratch-${randomUUID()}`;
      const own = {
        ...cacheVariables(profile),
        PATH: `${path.posix.dirname(node)}:${searchPath}`,
        HOME: scratch,
        TMPDIR: scratch,
      };
      const start = `mkdir "$TMPDIR"; echo $$ > "$TMPDIR.pid"; . "$0"; exec "$@"`;
      const command = [
        ...['env', '-i', ...Object.entries(own).map(([variable, value]) => `${variable}=${value}`)],
        ...[
          'setsid',
          '--wait',
          'sh',
          '-ec',
          start,
          `${folder}/variables`,
          node,
          HEAP_LIMIT,
          `${folder}/runtime/${program}`,
        ],
      ];
      const inside = (hostPath: string) => path.posix.join(folder, 'tree', projectPath(profile.root, hostPath));
      return {
        command: cli,
        args: execArgs(name, command, `${folder}/tree`),
        env: process.env,
        view: viewOf(profile, scratch, inside),
        kill: [cli, ...execArgs(name, ['sh', '-c', 'kill -9 "-$(cat "$0.pid")"; rm -rf "$0" "$0.pid"', scratch])],
      };
    },
    close() {
      const remove = execArgs(name, ['sh', '-c', 'chmod -R u+w "$0"; rm -rf "$0"', folder]);
      spawnSync(cli, remove, { stdio: 'ignore', timeout: TIMEOUT });
    },
  };
}
