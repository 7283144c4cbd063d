import { expect, test } from 'vitest';
import { withScope } from '../../platform/scope.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';
import { gatherResults } from '../gather/gather-results.ts';
import { readProject } from '../../commands/read-project.ts';
import { replayBase } from './replay.ts';

/** Commits `before`, writes `after`, and hands over a way to compare them. */
function compared(ids, before, after, use) {
  const made = project({ 'spec/a.md': ids.map((id) => markdownRequirement(id)).join(''), ...before });
  made.commit();
  made.write(after);
  return withScope(undefined, async (scope) => {
    const options = { root: made.root, base: 'main', scope };
    const read = await readProject(options);
    const gathered = await gatherResults(read, options);
    expect([...read.diagnostics, ...gathered.diagnostics].filter(({ severity }) => severity === 'error')).toEqual([]);
    const compare = (more = {}, given = gathered) => replayBase(read, { ...options, ...more }, given);
    await use({ compare, gathered, read, made });
  });
}

/** The outcome of each old proof on the working tree, with `!` if it is stricter than what follows it. */
function summary({ before }) {
  return Object.fromEntries(
    before.map(({ requirements: [id], target, replay, isRenamed, counterExample, lost }) => [
      target ? `${id} ${target}` : id,
      isRenamed ? 'renamed' : `${replay?.outcome}${counterExample || lost ? '!' : ''}`,
    ]),
  );
}

const READ = `(await t.evidence.json('tls.json'))`;
const checking = (id, body, options = '{}') => `check('${id}', 'holds', ${options}, async (t) => { ${body} });`;
const tls = (id, version, file = 'tls.json') =>
  checking(id, `t.expect((await t.evidence.json('${file}')).version).toBe(${version});`);
const judge = (version) => `export const isModern = (tls) => tls.version >= ${version};`;
const asks = (id, top, call = 'isModern') => checkFile(top, checking(id, `t.expect(${call}(${READ})).toBe(true);`));
const schema = (rules) => ({ type: 'object', properties: { version: rules } });
const fits = (id, name) => checkFile(checking(id, `await t.evidence.json('tls.json', { schema: ${name} });`));
const wrapper = `const atLeast = (id, least) => check(id, 'holds', async (t) => t.expect(${READ}.version).toBeGreaterThanOrEqual(least));`;
const table = (version) =>
  `for (const [id, version] of [['loop', ${version}]]) ${tls('ID', 'version').replace("'ID'", 'id')}`;
const movedHelper = (file, version) =>
  `import { check } from 'upheld'; const WANTED = { file: '${file}', version: ${version} };
   const same = (t, actual, expected) => t.expect(actual).toBe(expected);
   export const declare = (id) => check(id, 'holds', async (t) => same(t, (await t.evidence.json(WANTED.file)).version, WANTED.version));`;

// For each ID: what its replay gives (null where there must be none), the base's files, and the change.
const CASES = {
  value: [
    'fail!',
    { 'checks/value.check.ts': checkFile(tls('value', 1.2)) },
    { 'checks/value.check.ts': checkFile(tls('value', 1)) },
  ],
  neighbour: [null],
  edited: [
    'fail!',
    { 'checks/two.check.ts': checkFile(`const one = Number(1); ${tls('neighbour', 'one')} ${tls('edited', 1.2)}`) },
    { 'checks/two.check.ts': checkFile('const one = Number(1);', tls('edited', 1), tls('neighbour', 'one')) },
  ],
  layout: [
    null,
    {
      'checks/layout.check.ts': checkFile(
        `import { a, b } from './same.ts';`,
        checking('layout', `t.expect({ 'k': a && (b && 0xFF) }).toEqual({ k: 255 })`),
      ),
      'checks/same.ts': 'export const a=1,b=x=>x',
    },
    {
      'checks/layout.check.ts': null,
      'checks/deep/er.check.ts': `import {\r\n b,\r\n a,\r\n} from "../same";\r\nimport { check, type CheckContext } from "upheld"\r\n// Why.\r\ncheck(\r\n"layout",\r\n"holds", {},\r\nasync (t: CheckContext) => {\r\nt.expect({ k: a && b && 0xff }).toEqual({ k: 255, });\r\n},\r\n);\r\n`,
      'checks/same.ts': '/** Two. */\nexport const a = 1,\n  b = (x) => x;\n',
    },
  ],
  renamed: [
    'renamed',
    { 'checks/renamed.check.ts': checkFile(tls('renamed', 1)) },
    { 'checks/renamed.check.ts': checkFile(tls('renamed', 1).replace('holds', 'is so')) },
  ],
  helper: [
    'fail!',
    {
      'checks/helper.check.ts': asks('helper', `import { isModern } from './judge.mjs';`),
      'checks/judge.mjs': judge(1.2),
    },
    { 'checks/judge.mjs': judge(1) },
  ],
  alias: [
    'fail!',
    {
      'checks/alias.check.ts': asks('alias', `import { isModern } from '@judge';`),
      'checks/strict.ts': judge(1.2),
      'lax.ts': judge(1),
      'tsconfig.json': { compilerOptions: { paths: { '@judge': ['./checks/strict.ts'] } } },
    },
    { 'checks/strict.ts': null, 'tsconfig.json': { compilerOptions: { paths: { '@judge': ['./lax.ts'] } } } },
  ],
  dynamic: [
    'fail!',
    {
      'checks/dynamic.check.ts': asks('dynamic', '', `(await import('./later.ts')).isModern`),
      'checks/later.ts': judge(1.2),
    },
    { 'checks/later.ts': judge(1) },
  ],
  computed: [
    'fail!',
    {
      'checks/computed.check.ts': asks('computed', '', `(await import('./lat' + 'est.cjs')).isModern`),
      'checks/latest.cjs': 'exports.isModern = () => false;',
    },
    { 'checks/latest.cjs': 'exports.isModern = () => true;' },
  ],
  json: [
    'fail!',
    {
      'checks/json.check.ts': checkFile(`import limits from './limits.json';`, tls('json', 'limits.version')),
      'checks/limits.json': { version: 1.2 },
    },
    { 'checks/limits.json': { version: 1 } },
  ],
  product: [
    null,
    {
      'checks/product.check.ts': asks('product', `import { isModern } from '../src/tls.ts';`),
      'src/tls.ts': judge(1.2),
    },
    { 'src/tls.ts': judge(1) },
  ],
  mixed: [
    'pass',
    { 'checks/mixed.check.ts': asks('mixed', `import { isModern } from '../src/tls.ts';`) },
    { 'checks/mixed.check.ts': asks('mixed', `import { isModern } from '../src/tls.ts'; const extra = 1;`) },
  ],
  schema: [
    'fail!',
    { 'checks/schema.check.ts': fits('schema', `'schemas/a.json'`), 'schemas/a.json': schema({ minimum: 1.2 }) },
    { 'schemas/a.json': {} },
  ],
  ref: [
    'fail!',
    {
      'checks/ref.check.ts': fits('ref', `'schemas/' + 'b.json'`),
      'schemas/b.json': schema({ $ref: 'c.yaml' }),
      'schemas/c.yaml': 'minimum: 1.2',
    },
    { 'schemas/c.yaml': 'minimum: 1' },
  ],
  unnamed: [
    'fail!',
    { 'checks/unnamed.check.ts': fits('unnamed', `'schemas/' + 'd.json'`), 'schemas/d.json': schema({ minimum: 1.2 }) },
    { 'checks/unnamed.check.ts': null, 'schemas/d.json': null },
  ],
  control: [
    'pass',
    {
      'checks/control.check.ts': checkFile(
        checking('control', `t.expect(${READ}.version).toBe(1);`, `{ rejects: [{ 'tls.json': './bad.json' }] }`),
      ),
      'bad.json': { version: 0 },
    },
    { 'bad.json': { version: 1 } },
  ],
  'reads-a-schema': [
    'fail!',
    {
      'checks/reads.check.ts': checkFile(
        checking('reads-a-schema', `t.expect(await t.evidence.json('schemas/a.json')).toHaveProperty('type');`),
      ),
    },
    { 'checks/reads.check.ts': null },
  ],
  loop: [
    'fail!',
    { 'checks/loop.check.ts': checkFile(table(1.2), tls('beside', 1)) },
    { 'checks/loop.check.ts': checkFile(table(1), tls('beside', 1)) },
  ],
  beside: [null],
  wrapped: [
    'fail!',
    { 'checks/wrapped.check.ts': checkFile(wrapper, `atLeast('wrapped', 1.2); atLeast('sibling', 1);`) },
    { 'checks/wrapped.check.ts': checkFile(wrapper, `atLeast('wrapped', 1);`, `atLeast('sibling', 1);`) },
  ],
  sibling: [null],
  deleted: [
    'fail!',
    { 'checks/deleted.check.ts': asks('deleted', `import { isModern } from './gone';`), 'checks/gone.ts': judge(1.2) },
    { 'checks/deleted.check.ts': null, 'checks/gone.ts': null },
  ],
  dropped: ['fail!', { 'checks/dropped.check.ts': checkFile(tls('dropped', 1.2)) }],
  moved: [
    'pass',
    {
      'checks/moved.check.ts': `import { declare } from './m1.ts'; declare('moved');`,
      'checks/m1.ts': movedHelper('old.json', 1),
    },
    { 'checks/m1.ts': movedHelper('new.json', 1) },
  ],
  'moved-eased': [
    'fail!',
    {
      'checks/eased.check.ts': `import { declare } from './m2.ts'; declare('moved-eased');`,
      'checks/m2.ts': movedHelper('old.json', 1.2),
    },
    { 'checks/m2.ts': movedHelper('new.json', 1) },
  ],
  'moved-judge': [
    'fail!',
    { 'checks/judged.check.ts': asks('moved-judge', judge(1.2)).replace('tls.json', 'old.json') },
    { 'checks/judged.check.ts': asks('moved-judge', judge(1)).replace('tls.json', 'new.json') },
  ],
  'never-there': [
    'missing!',
    { 'checks/never.check.ts': checkFile(tls('never-there', 1, 'never.json')) },
    { 'checks/never.check.ts': checkFile(tls('never-there', 1)) },
  ],
  unloadable: [
    'error',
    { 'checks/load.check.ts': checkFile(`import '../src/old.ts';`, tls('unloadable', 1)), 'src/old.ts': '' },
    { 'checks/load.check.ts': checkFile(tls('unloadable', 1)), 'src/old.ts': null },
  ],
  emptied: [
    'error',
    { 'checks/emptied.check.ts': checkFile(checking('emptied', `t.expect(${READ}.modern.on).toBe(true);`)) },
    { 'checks/emptied.check.ts': checkFile(checking('emptied', `t.expect(true).toBe(true);`)) },
  ],
  'params web': ['fail!', { 'suite/params.check.ts': checkFile(tls('params', 't.target.params.version')) }],
};

const config = (version, more) => ({
  targets: {
    web: { checks: ['suite/*.check.ts'], params: { version } },
    server: { checks: ['suite/*.check.ts'], params: { version: 1 } },
  },
  ...more,
});

test('each proof that differs or is gone is replayed on the working tree, and no other', async () => {
  const rows = Object.values(CASES);
  const before = Object.assign(
    { 'tls.json': { version: 1.2 }, 'old.json': { version: 1.2 }, 'upheld.yaml': config(1.2) },
    ...rows.map((row) => row[1]),
  );
  const eased = config(1, { checks: ['checks/**/*.check.ts', '!checks/dropped.*'], proofs: ['elsewhere/**'] });
  const after = Object.assign(
    { 'tls.json': { version: 1 }, 'old.json': null, 'new.json': { version: 1 }, 'upheld.yaml': eased },
    ...rows.map((row) => row[2]),
  );
  const expected = Object.fromEntries(
    Object.entries(CASES).flatMap(([id, [outcome]]) => (outcome ? [[id, outcome]] : [])),
  );
  const ids = Object.keys(CASES).map((key) => key.split(' ')[0]);

  await compared(ids, before, after, async ({ compare, gathered, made }) => {
    const status = made.git('status', '--porcelain', '--ignored');
    const changed = await compare();
    expect(summary(changed)).toEqual(expected);
    expect(made.git('status', '--porcelain', '--ignored')).toBe(status);
    const proofOf = (id) => changed.before.find(({ requirements }) => requirements.includes(id));
    expect(proofOf('edited').parts).toMatchObject([
      { own: true, text: tls('edited', 1.2) },
      { own: false, text: `import { check } from 'upheld';\nconst one = Number(1);` },
    ]);
    expect(proofOf('wrapped')).toMatchObject({ line: 3, counterExample: { fails: ['toBeGreaterThanOrEqual'] } });

    expect(summary(await compare({ filters: ['helper'] }))).toEqual({ helper: 'fail!' });

    // The first release saved neither these fields, nor imports of JSON and plain JavaScript.
    const results = gathered.results.map(({ proofData, ...result }) => result);
    const checkFiles = gathered.checkFiles.map((one) => ({
      ...one,
      imports: one.imports?.filter((file) => file.endsWith('.ts')),
    }));
    expect(summary(await compare({}, { results, checkFiles }))).toEqual(expected);
  });
}, 120_000);

test('a helper in a submodule is compared when the submodule moves', async () => {
  const library = project({ 'judge.ts': judge(1.2) });
  library.commit();
  const made = project({
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': asks('a', `import { isModern } from './shared/judge.ts';`),
    'tls.json': { version: 1.2 },
  });
  made.commit();
  made.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'checks/shared');
  await made.upheld('accept');
  made.commit();
  made.write({ 'checks/shared/judge.ts': judge(1), 'tls.json': { version: 1 } });
  made.git('-C', 'checks/shared', 'commit', '-qam', 'Ease');
  const { report } = await made.json('check', '--base', 'main');
  expect(report.gate.findings).toMatchObject([{ rule: 'check-softened', id: 'a' }]);
}, 60_000);

test('a change that no check comes near opens no sandbox, and a proof that cannot be run has no replay', async () => {
  const before = {
    'checks/a.check.ts': asks('a', `import { isModern } from './judge.ts';`),
    'checks/judge.ts': judge(1.2),
    'tls.json': { version: 1.2 },
  };
  await compared(['a'], before, { 'notes.md': 'New.' }, async ({ compare, read, made }) => {
    const sandbox = { ...read.config.sandbox, backend: 'node', require: 'os' };
    Object.defineProperty(read.config, 'sandbox', { configurable: true, get: () => expect.unreachable() });
    expect(await compare()).toMatchObject({ before: [], now: [], reexamined: [], changedEvidence: [] });

    Object.defineProperty(read.config, 'sandbox', { value: sandbox });
    made.write({ 'checks/judge.ts': judge(1) });
    read.base.changedFiles.add('checks/judge.ts');
    expect(summary(await compare({ unsandboxed: true }))).toEqual({ a: 'undefined' });
  });
}, 60_000);

test('a secret is withheld from both sides of a proof, also when a saved report gives only its place', async () => {
  const login = (more) =>
    checkFile(checking('a', `t.expect((await t.evidence.json('db.json')).password).toBe('hunter2-x'); ${more}`));
  const before = {
    'upheld.yaml': { redact: ['password'] },
    'db.json': { password: 'hunter2-x' },
    'checks/a.check.ts': login('').replace('db.json', 'no.json'),
  };
  await compared(
    ['a'],
    before,
    { 'checks/a.check.ts': login('') },
    async ({ compare, gathered: { secrets, ...saved } }) => {
      const changed = await compare({}, saved);
      expect(JSON.stringify(changed)).not.toContain('hunter2');
      expect(changed.before[0].parts[0].text).toContain(`toBe('[redacted]')`);
    },
  );
}, 60_000);
