// Acts as the `sprite` CLI does by its documentation, with a local folder as the Sprite.
/* global process, console */
const { spawnSync } = process.getBuiltinModule('node:child_process');
const fs = process.getBuiltinModule('node:fs');

const { STAND_IN_STATE: state, STAND_IN_FAULT: fault, PATH } = process.env;
const args = process.argv.slice(2);
const option = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const sprite = `${state}/sprites/${option('-s')}`;
const policy = `${state}/policy`;

/** Each command's own flags, with how many values they take. Any other before `--` is refused. */
const FLAGS = {
  auth: { '--token': 1 },
  list: { '--prefix': 1 },
  create: { '--skip-console': 0 },
  api: { '-s': 1 },
  exec: { '-s': 1, '--dir': 1, '--no-port-forward': 0 },
};
for (let index = 1; index < args.length && args[index] !== '--'; index++) {
  if (!args[index].startsWith('-')) continue;
  if (!(args[index] in FLAGS[args[0]])) {
    console.error(`unknown flag: ${args[index]}`);
    process.exit(1);
  }
  index += FLAGS[args[0]][args[index]];
}

const commands = {
  auth() {
    if (fault !== 'auth') return;
    console.error(`the token ${option('--token')} is not valid`);
    process.exitCode = 1;
  },
  list: () => console.log(fs.readdirSync(`${state}/sprites`).join('\n')),
  create: () => fs.mkdirSync(`${state}/sprites/${args.at(-1)}`),
  api() {
    if (option('-X') !== 'POST') console.log(fs.existsSync(policy) ? fs.readFileSync(policy, 'utf8') : '{"rules":[]}');
    else if (fault !== 'policy') fs.writeFileSync(policy, option('-d'));
  },
  // The command's exit code is dropped, as it may be by the service.
  exec() {
    const [command, ...rest] = args.slice(args.indexOf('--') + 1);
    spawnSync(command, rest, { cwd: option('--dir') ?? sprite, env: { PATH, HOME: sprite }, stdio: 'inherit' });
  },
};

fs.mkdirSync(`${state}/sprites`, { recursive: true });
fs.appendFileSync(`${state}/calls`, `${JSON.stringify(args)}\n`);
commands[args[0]]();
