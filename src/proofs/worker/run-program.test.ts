import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { backendConfig, checksProject, resultsOf } from '../../tooling/testing/sandboxes.ts';

const succeeds = (command, ...args) => [
  { needs: ['exec'] },
  `t.expect((await t.run(${JSON.stringify(command)}, ${JSON.stringify(args)})).exitCode).toBe(0);`,
];
const saying = (text) => succeeds('sh', '-c', 'printf "%s\\n" "$0" >&2; exit 1', text);

async function outcomesOf(context, cases, files = {}) {
  const checks = Object.fromEntries(Object.entries(cases).map(([name, [check]]) => [name, check]));
  const site = checksProject({ sandbox: backendConfig(context, 'bubblewrap') }, checks, files);
  for (const file of Object.keys(files)) if (file.startsWith('bin/')) chmodSync(path.join(site.root, file), 0o755);
  site.commit();
  const results = await resultsOf(site);
  for (const [name, [, outcome, detail = '']] of Object.entries(cases)) {
    const { blocked, error, missing } = results[name];
    const seen = [results[name].outcome, blocked ?? error?.message ?? missing.join()];
    expect.soft(seen, name).toEqual([outcome, expect.stringContaining(detail)]);
  }
  return results;
}

test("a child's denial is blocked where Upheld meets it too", (context) =>
  outcomesOf(
    context,
    {
      sh: [succeeds('sh', '-c', 'echo > a.txt'), 'blocked', '/a.txt (EROFS)'],
      bash: [succeeds('bash', '-c', 'echo > a.txt'), 'blocked', '/a.txt (EROFS)'],
      mkdir: [succeeds('mkdir', 'a b'), 'blocked', '/a b (EROFS)'],
      python: [saying("OSError: [Errno 30] Read-only file system: 'a'"), 'blocked', '/a (EROFS)'],
      java: [saying('java.io.FileNotFoundException: a (Read-only file system)'), 'blocked', '/a (EROFS)'],
      ruby: [saying('Read-only file system @ rb_sysopen - a (Errno::EROFS)'), 'blocked', '/a (EROFS)'],
      cargo: [saying('error: failed to create `a`\n\nCaused by:\n  Read-only file system'), 'blocked', '/a (EROFS)'],
      hidden: [succeeds('cat', '.env'), 'blocked', '/.env (EACCES)'],
      git: [succeeds('git', 'status'), 'blocked', '/.git (EACCES)'],
      program: [succeeds('sh', '-c', 'no-such-program'), 'blocked', 'no-such-program (not installed)'],
      socket: [succeeds('node', '-e', 'net.createServer().listen(0, "127.0.0.1")'), 'blocked', 'sockets'],
      network: [saying('Error: getaddrinfo EAI_AGAIN a.invalid'), 'blocked', 'the network'],
      recursive: [succeeds('node', '-e', 'fs.mkdirSync("a/b", { recursive: true })'), 'blocked', './a/b (EROFS)'],
      ownMkdir: [[{}, `fs.mkdirSync('a/b', { recursive: true });`], 'blocked', 'a/b (EROFS)'],
      unmounted: [[{}, `fs.readFileSync('../beside/a');`], 'blocked', '../beside/a (not in the sandbox)'],
      absent: [[{}, `fs.readFileSync('a');`], 'error', 'ENOENT'],
      absentInScratch: [[{}, `fs.mkdirSync(t.scratch + '/a/b');`], 'error', "'<scratch>/a/b'"],
      execSync: [[{ needs: ['exec'] }, `execSync('touch a');`], 'blocked', '/a (EROFS)'],
    },
    { '.env': 'A=1', '.gitignore': '.env' },
  ));

test('a check holds after a denied child only if it expects that denial by name', (context) => {
  const after = (body) => [{ needs: ['exec'] }, `const { exitCode, stderr } = await t.run('touch', ['a']); ${body}`];
  const named = 't.expect(stderr).toMatch(/Read-only file system/);';
  const ownFile = `fs.writeFileSync(t.scratch + '/a', '', { mode: 0 });
    t.expect((await t.run('cat', [t.scratch + '/a'])).exitCode).toBe(1);`;
  return outcomesOf(context, {
    refused: [after('t.expect(exitCode).not.toBe(0);'), 'blocked', './a (EROFS)'],
    exact: [after('t.expect(exitCode).toBe(1);'), 'blocked', './a (EROFS)'],
    negated: [after("t.expect(stderr).not.toContain('EPERM');"), 'blocked', './a (EROFS)'],
    earlier: [after("await t.run('true'); t.expect(exitCode).toBe(0);"), 'blocked', './a (EROFS)'],
    unbuilt: [after("await t.evidence.text('a');"), 'blocked', './a (EROFS)'],
    named: [after(`t.expect(exitCode).not.toBe(0); ${named}`), 'pass'],
    namedThenWrong: [after(`${named} t.expect(1).toBe(2);`), 'fail'],
    namedThenAnother: [after(`${named} await t.run('touch', ['b']);`), 'blocked', './b (EROFS)'],
    ownFile: [[{ needs: ['exec'] }, ownFile], 'pass'],
  });
});

test("a receipt names neither the project's folder nor scratch", async (context) => {
  const body = `await t.run('sh', ['-c', 'echo $PWD $PWD/a $PWD-b', t.scratch + '/c']); t.expect(1).toBe(1);`;
  const { paths } = await outcomesOf(context, { paths: [[{ needs: ['exec'] }, body], 'pass'] });
  expect(paths.receipts[0].command.at(-1)).toBe('<scratch>/c');
  expect(paths.receipts[0].stdout).toMatch(/^\. \.\/a \/.+-b\n$/);
});

test('words about a denial leave a failure a failure', (context) =>
  outcomesOf(context, {
    assertion: [saying("AssertionError: expected 'EROFS' to equal 'ok'"), 'fail'],
    title: [saying("FAIL handles a read-only file system in 'save'"), 'fail'],
    pathless: [saying('Uncaught Error: EROFS: read-only file system'), 'fail'],
    login: [saying('GET /admin: permission denied'), 'fail'],
    scratch: [saying("cannot touch '/upheld/scratch/a': Read-only file system"), 'fail'],
    installed: [succeeds('sh', '-c', 'echo "sh: 1: cat: not found"; exit 127'), 'fail'],
    granted: [[{ needs: ['exec', 'loopback'] }, saying('Error: listen EPERM')[1]], 'fail'],
  }));

test('a program that does not start says why', (context) =>
  outcomesOf(
    context,
    {
      shell: [succeeds('npm test'), 'error', 'uses no shell'],
      mode: [succeeds('./plain.sh'), 'error', 'chmod +x'],
      crlf: [succeeds('bin/crlf'), 'error', 'Windows line ends'],
      interpreter: [succeeds('bin/other'), 'blocked', '/bin/no-such-shell (not installed)'],
      absent: [succeeds('./absent.sh'), 'missing', 'absent.sh'],
      crash: [succeeds('sh', '-c', 'kill -KILL $$'), 'error', 'SIGKILL'],
    },
    { 'plain.sh': '#!/bin/sh\n', 'bin/crlf': '#!/bin/sh\r\n', 'bin/other': '#!/bin/no-such-shell\n' },
  ));

test('a program that failed earns no pass by saying nothing, or by not succeeding', (context) => {
  const exiting = (code, body) => [
    { needs: ['exec'] },
    `const result = await t.run('sh', ['-c', 'exit ${code}']); ${body}`,
  ];
  const silent = "t.expect(result.stdout).toBe('');";
  const refuses = 't.expect(result.exitCode).not.toBe(0);';
  const forEach = `await t.each('code', [1, 127], async (code) => {
    t.expect((await t.run('sh', ['-c', 'exit ' + code])).exitCode).toBeGreaterThan(1);
  });`;
  return outcomesOf(context, {
    silent: [exiting(0, silent), 'pass'],
    unread: [exiting(2, silent), 'error', 'exited with 2, and the check never looked at exitCode'],
    onlyPrinted: [exiting(2, "t.expect(result).toMatchObject({ stdout: '' });"), 'error', 'never looked'],
    compared: [exiting(1, "t.expect(result).toEqual({ exitCode: 1, stdout: '', stderr: '' });"), 'pass'],
    refuses: [exiting(1, refuses), 'pass'],
    timedOut: [exiting(124, refuses), 'error', 'timed out'],
    notFound: [exiting(127, refuses), 'error', 'could not be run'],
    killed: [exiting(137, 't.expect(result.exitCode).toBeTruthy();'), 'error', 'killed'],
    expected: [exiting(124, 't.expect(result.exitCode).toBe(124);'), 'pass'],
    afterFailure: [[{ needs: ['exec'] }, forEach], 'fail', '127: sh exited with 127'],
  });
});

test('large output leaves its end in the receipt, and endless output is an error', async (context) => {
  const { large } = await outcomesOf(context, {
    large: [succeeds('seq', '3000000'), 'pass'],
    endless: [succeeds('yes'), 'error', 'limit of 32 MiB'],
  });
  expect(large.receipts).toMatchObject([
    { kind: 'run', command: ['seq', '3000000'], exitCode: 0, stdout: expect.stringMatching(/^….{0,1000}3000000\n$/s) },
  ]);
});
