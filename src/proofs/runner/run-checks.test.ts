import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { matchesRedacted, restoreLockedMissing } from '../../model/lock-form.ts';
import { emptyObservation } from '../../model/worker-protocol.ts';
import { gatherResults } from '../gather/gather-results.ts';
import { readProject } from '../../commands/read-project.ts';
import { openProjectSandbox, workerSettings } from './project-sandbox.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';
import { runFiles } from './run-checks.ts';

const HOLDS = 't.expect(1).toBe(1);';
const checking = (id, name, body = HOLDS, options = '{}') =>
  `check('${id}', '${name}', ${options}, async (t) => { ${body} });`;

async function opened(files) {
  const { root } = project({ 'spec/a.md': ['a', 'b'].map((id) => markdownRequirement(id)).join(''), ...files });
  const read = await readProject({ root });
  return { read, gather: (options = {}, more = {}) => gatherResults({ ...read, ...more }, { root, ...options }) };
}

test('every import is listed, and no file meets what another left in one', async () => {
  const counters = ['a.ts', 'b.mjs', 'c.js', 'd.cjs', 'e.json'];
  const user = (name) =>
    checkFile(
      ...counters.map((file, index) => `import m${index} from './${file}';`),
      checking(
        'a',
        name,
        `const all = [m0, m1, m2, m3, m4, (await import('./lat' + 'er.ts')).default];
         t.expect(all.map((state) => ++state.count)).toEqual([1, 1, 1, 1, 1, 1]);
         if (!all) await import('./never.ts');`,
      ),
    );
  const { gather } = await opened({
    ...Object.fromEntries(
      ['a.ts', 'b.mjs', 'c.js', 'later.ts'].map((file) => [`checks/${file}`, 'export default { count: 0 };']),
    ),
    'checks/d.cjs': `module.exports = require('../src/state.js');`,
    'src/state.js': 'module.exports = { count: 0 };',
    'checks/e.json': { count: 0 },
    'checks/never.ts': `export * from './deeper.ts';`,
    'checks/deeper.ts': '',
    'checks/one.check.ts': user('one'),
    'checks/two.check.ts': user('two'),
  });
  const { results, checkFiles, proofFiles } = await gather({ workers: 1 });
  expect(results).toMatchObject([{ outcome: 'pass' }, { outcome: 'pass' }]);
  const helpers = [...counters, 'deeper.ts', 'later.ts', 'never.ts'].map((file) => `checks/${file}`).sort();
  expect(checkFiles.map(({ imports }) => imports)).toEqual(Array(2).fill([...helpers, 'src/state.js']));
  expect(proofFiles.map(({ file }) => file)).toEqual(helpers);
});

test('no file meets a global that another added or replaced', async () => {
  const leaves = (name, top, body) =>
    checkFile(
      `const found = [globalThis.left, fetch.name, Date.name]; ${top}`,
      checking('a', name, `t.expect(found).toEqual([undefined, 'fetch', 'Date']); ${body}`),
    );
  const { gather } = await opened({
    'checks/1.check.ts': leaves('on loading', 'globalThis.left = 1;', ''),
    'checks/2.check.ts': leaves('a stub', '', 'globalThis.fetch = function stub() {};'),
    'checks/3.check.ts': leaves('a clock', '', 'globalThis.Date = class Clock extends Date {};'),
    'checks/4.check.ts': leaves('last', '', ''),
  });
  expect((await gather({ workers: 1 })).results.map(({ outcome }) => outcome)).toEqual(Array(4).fill('pass'));
});

test('a check is placed where it is written, and what looks like a check file but does not run is named', async () => {
  const strays = ['b.check.js', 'c.check.mts', 'd.checks.ts', 'e-check.ts', 'sub/f.check.tsx'].map(
    (file) => `checks/${file}`,
  );
  const { gather } = await opened({
    'upheld.yaml': { checks: ['checks/**/*.check.ts', '!checks/off/**'] },
    'checks/shared.checks.ts': checkFile(
      `export const wrap = (id, name) => check(id, name, (t) => { ${HOLDS} });`,
      `export function suite() {\n${checking('a', 'in a suite')}\n}`,
    ),
    'checks/a.check.ts': checkFile(
      `import { suite, wrap } from './shared.checks.ts';`,
      `const local = (id) => check(id, 'local', (t) => { ${HOLDS} });`,
      `local(\n'a',\n);`,
      `wrap('a', 'imported');`,
      'suite();',
    ),
    ...Object.fromEntries([...strays, 'checks/off/g.check.js', 'checks/checksum.ts'].map((file) => [file, ''])),
  });
  const { results, diagnostics } = await gather();
  expect(results.map(({ file, line, written }) => [file, line, written])).toEqual([
    ['checks/a.check.ts', 4, undefined],
    ['checks/a.check.ts', 7, undefined],
    ['checks/a.check.ts', 8, { file: 'checks/shared.checks.ts', line: 4 }],
  ]);
  expect(diagnostics.filter(({ code }) => code === 'ignored-check-file').map(({ file }) => file)).toEqual(strays);
});

test('a file runs once for each target that names it, and any other once', async () => {
  const noting = (id, name) => checking(id, name, `t.note('for', t.target); t.target?.params.list.push(1); ${HOLDS}`);
  const { gather } = await opened({
    'upheld.yaml': {
      targets: {
        server: { checks: ['suite/*.ts'], params: { list: [] } },
        web: { checks: ['suite/*.ts', 'checks/web.*'], tests: ['web.xml'], params: { list: [0] } },
      },
    },
    'suite/all.ts': checkFile(noting('a', 'first'), noting('b', 'second')),
    'checks/web.check.ts': checkFile(noting('a', 'web only')),
    'checks/shared.check.ts': checkFile(noting('a', 'shared')),
    'web.xml': '<testsuite tests="1"><testcase name="[a] a case"/></testsuite>',
  });
  const ran = async (...given) =>
    (await gather(...given)).results.map(({ name, target = 'all' }) => `${name}: ${target}`);
  const { results } = await gather();
  expect(results.map(({ name, target, notes }) => [name, target, notes?.[0].value])).toEqual([
    ['shared', undefined, 'undefined'],
    ['web only', 'web', '{"name": "web", "params": {"list": [0]}}'],
    ['first', 'server', '{"name": "server", "params": {"list": []}}'],
    ['second', 'server', '{"name": "server", "params": {"list": []}}'],
    ['first', 'web', '{"name": "web", "params": {"list": [0]}}'],
    ['second', 'web', '{"name": "web", "params": {"list": [0]}}'],
    ['[a] a case', 'web', undefined],
  ]);
  expect(await ran({ target: 'server' }, { applies: (id) => id !== 'b' })).toEqual(['shared: all', 'first: server']);
  expect(await ran({ shard: { index: 2, of: 3 } })).toEqual(['web only: web', '[a] a case: web']);
});

test('what is locked is the same whichever checks ran, and what is shown hides every secret', async () => {
  const { gather } = await opened({
    'upheld.yaml': { redact: ['password'], tests: ['cases.xml'] },
    'db.json': { password: 'admin' },
    'cases.xml':
      '<testsuite tests="1"><testcase name="[b] admin login"><skipped message="no admin yet"/></testcase></testsuite>',
    'checks/a.check.ts': checkFile(
      checking('a', 'reads', `await t.evidence.json('db.json'); t.missing('admin badge');`),
    ),
    'checks/b.check.ts': checkFile(checking('b', 'lacks', `t.note('user', 'admin'); t.missing('admin approval');`)),
  });
  const locked = (results) => results.map(({ missing, lockedMissing = missing }) => lockedMissing);
  const [whole, filtered] = [(await gather()).results, (await gather({ filters: ['b'] })).results];
  expect(locked(whole)).toEqual([['[redacted] badge'], ...locked(filtered)]);
  // A test's name would carry the secret into every output, so it is hidden, and pairs with its plain form.
  expect([whole[2].name, matchesRedacted(whole[2].name, filtered[1].name)]).toEqual(['[b] [redacted] login', true]);
  expect(whole[1]).toMatchObject({
    outcome: 'missing',
    missing: ['[redacted] approval'],
    notes: [{ value: '[redacted]' }],
  });

  const saved = whole.map(({ lockedMissing, ...result }) => result);
  expect(JSON.stringify(saved)).not.toContain('admin');
  const lock = ['root approval', ...filtered.flatMap(({ missing }) => missing)];
  expect(locked(restoreLockedMissing(saved, lock))).toEqual(locked(whole));
  expect(restoreLockedMissing(saved, ['root approval'])[1].lockedMissing).toEqual(['[redacted] approval']);
});

test.each([
  ['a [redacted] b', 'a x y b', true],
  ['[redacted][redacted]', 'x', true],
  ['ab[redacted]bc', 'abc', false],
  ['a.c', 'abc', false],
])('%s stands for %s: %s', (redacted, text, matches) => expect(matchesRedacted(redacted, text)).toBe(matches));

test('concurrent checks meet in separate workers on a fresh load, and the others keep their order in one', async () => {
  const counts = (expected) =>
    `t.note('worker', process.worker ??= Math.random()); t.expect(++count).toBe(${expected});`;
  const { gather } = await opened({
    'checks/a.check.ts': checkFile(
      'let count = 0;',
      ...[1, 2, 3].flatMap((at) => [
        checking('a', `in order ${at}`, counts(at)),
        checking('a', `apart ${at}`, counts(1), '{ concurrent: true }'),
      ]),
    ),
  });
  for (const workers of [1, 4]) {
    const { results } = await gather({ workers });
    expect(results.map(({ outcome }) => outcome)).toEqual(Array(6).fill('pass'));
    expect(new Set(results.map(({ notes }) => notes[0].value)).size).toBe(workers);
  }
});

test('an abort ends every worker, even one that spins, and leaves the sandbox fit for use', async () => {
  const { read } = await opened({
    'checks/a.check.ts': checkFile(
      checking('a', 'quick'),
      checking('a', 'spins', 'for (;;);', '{ timeout: 600000 }'),
      checking('a', 'last'),
    ),
  });
  const { sandbox } = await openProjectSandbox(read);
  const started = [];
  const watched = { ...sandbox, start: async (...given) => started[started.push(await sandbox.start(...given)) - 1] };
  const request = { root: read.root, sandbox: watched, settings: workerSettings(read), files: ['checks/a.check.ts'] };
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 0 && stop.abort(new Error('Enough.'));
  await expect(runFiles({ ...request, choose: () => true, signal: stop.signal, onProgress })).rejects.toThrow(
    'Enough.',
  );
  expect(await Promise.all(started.map(({ ended }) => ended))).toHaveLength(1);
  expect(getEventListeners(stop.signal, 'abort')).toEqual([]);

  const kept = { observation: emptyObservation(), secrets: [] };
  const [{ runs }] = await runFiles({ ...request, choose: ({ name }) => name === 'last' || kept });
  expect([...runs.values()].map(({ observation }) => observation.assertions.length)).toEqual([0, 0, 1]);
  await sandbox.close();
});

test('a failed assertion outlives a denial, also when the check then exits', async (context) => {
  const denied = `await t.run('sh', ['-c', 'touch .cache || true; exit 1']);`;
  const fails = `t.expect.soft(1, 'own reason').toBe(2);`;
  const bodies = [denied + fails, `${denied} ${fails} process.exit(0);`, `${denied} null.field;`];
  const { gather } = await opened({
    'checks/a.check.ts': checkFile(
      ...bodies.map((body, at) => checking('a', `case ${at}`, body, `{ needs: ['exec'] }`)),
    ),
  });
  const { results, sandbox } = await gather();
  if (sandbox.backend === 'node') context.skip('It needs an OS sandbox.');
  expect(
    results.map(({ outcome, blocked, assertions }) => [
      outcome,
      blocked.includes('.cache'),
      assertions.map(({ label }) => label),
    ]),
  ).toEqual([
    ['blocked', true, ['own reason']],
    ['blocked', true, ['own reason']],
    ['blocked', true, []],
  ]);
});
