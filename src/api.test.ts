import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import * as api from './api.ts';
import { libFolder } from './platform/installation.ts';
import { project, temporaryFolder } from './tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject } from './tooling/testing/specs.ts';

test('it exports the five commands, and no more', () => {
  expect(Object.keys(api).sort()).toEqual(['accept', 'build', 'check', 'explain', 'list']);
});

test('each resolves to what --json prints, also for bad input', async () => {
  const { root, json } = project(passingProject('a', 'b'));
  const timeless = (report) => JSON.parse(JSON.stringify({ ...report, run: { ...report.run, startedAt: '' } }));
  expect((await api.accept({ root })).accepted).toEqual({ written: true, recorded: [] });
  for (const [command, ...select] of [['list', 'a'], ['check'], ['explain', 'b'], ['explain', 'z']]) {
    expect(timeless(await api[command]({ root, select }))).toEqual(timeless((await json(command, ...select)).report));
  }
  expect(await api.check({ root, frozne: true })).toMatchObject({
    gate: { exitCode: 2 },
    diagnostics: [{ hint: expect.stringContaining('frozen') }],
  });
});

test('a reporter file is gone while the checks run, and of two accepts at once one is refused', async () => {
  const { root, write, read } = project({ ...passingProject('a', 'b'), 'old.xml': 'green' });
  const file = path.join(root, 'old.xml');
  const seen = new Set();
  await api.check({ root, reporter: [`junit=${file}`] }, { onProgress: () => seen.add(existsSync(file)) });
  expect([[...seen], read('old.xml')]).toEqual([[false], expect.stringContaining('<testsuites')]);

  const theirs = 'upheld-lock 2\nend\n';
  const report = await api.accept({ root }, { onProgress: () => write({ 'upheld.lock': theirs }) });
  expect([report.diagnostics[0].code, read('upheld.lock')]).toEqual(['lock-changed', theirs]);
});

test('a pattern in config that matches nothing warns', async () => {
  const { root } = project({
    ...passingProject('a'),
    'upheld.yaml': 'spec: [spec/*.md, specs/*.md]\nsources: [scr/**]',
  });
  const { diagnostics } = await api.list({ root });
  expect(diagnostics.map(({ message }) => message)).toEqual([
    '"specs/*.md" in `spec` matches no file.',
    '"scr/**" in `sources` matches no file.',
  ]);
});

test('check takes the path of a check file, and runs all checks of what it names', async () => {
  const { root } = project({
    ...passingProject('a', 'b'),
    'checks/more.check.ts': checkFile(`check('a', 'more', (t) => t.missing('a log'));`),
  });
  const { requirements } = await api.check({ root, select: ['checks/more.check.ts'] });
  expect(requirements).toMatchObject([{ id: 'a', status: 'partial', checks: { length: 2 } }]);
});

const FIFTY_CALLS = `
import { readdirSync, readFileSync } from 'node:fs';
const { check } = await import(process.argv[1]);
const leftovers = () => ({
  children: process.platform === 'linux' ? readFileSync('/proc/self/task/' + process.pid + '/children', 'utf8') : '',
  listeners: process.eventNames().map((name) => String(name) + process.listenerCount(name)).sort(),
  handles: process.getActiveResourcesInfo().filter((kind) => /Timeout|Process|Worker|MessagePort|Server/.test(kind)),
  temporary: readdirSync(process.env.TMPDIR),
  cache: readdirSync(process.env.XDG_CACHE_HOME, { recursive: true }).length,
});
const settle = () => new Promise((done) => setImmediate(() => setImmediate(done)));
const before = leftovers();
const ends = [];
let cache;
for (let call = 0; call < 50; call++) {
  const stop = new AbortController();
  const hooks = { onProgress: () => call % 5 === 1 && stop.abort() };
  const running = check({ base: call % 2 ? undefined : 'main', signal: stop.signal }, hooks);
  if (call % 5 > 2) stop.abort();
  ends.push(await running.then(({ gate }) => gate.verdict, ({ name }) => name));
  cache ??= leftovers().cache;
}
await settle();
console.log(JSON.stringify({ ends, before: { ...before, cache }, after: leftovers() }));`;

test('fifty calls, some aborted, leave nothing behind and print nothing', { timeout: 300_000 }, async () => {
  const { root, env, commit, write } = project(passingProject('a'));
  commit();
  write({ 'spec/more.md': markdownRequirement('b') });
  const args = ['--input-type=module', '-e', FIFTY_CALLS, pathToFileURL(path.join(libFolder, 'api.js')).href];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, {
    cwd: root,
    env: { ...env, TMPDIR: temporaryFolder() },
  });
  const { ends, before, after } = JSON.parse(stdout);
  expect(ends).toEqual(Array(10).fill(['holds', 'AbortError', 'holds', 'AbortError', 'AbortError']).flat());
  expect([after, stderr]).toEqual([before, '']);
});
