import { check, type CheckContext } from 'upheld';
import { covering, fixture } from './fixture.ts';
import { checkFile, checkOf, passing, requirement, stateCheck } from './samples.ts';

/** The outcome of each body, as the only check of a requirement of that name. */
async function outcomesOf(t: CheckContext, bodies: Record<string, string>, options?: string) {
  const entries = Object.entries(bodies);
  const { report } = await fixture(t, {
    'spec/main.md': entries.map(([id]) => requirement(id)).join(''),
    'checks/all.check.ts': checkFile(...entries.map(([id, body]) => checkOf(id, body, options))),
    'state.json': {},
  }).json('check');
  return Object.fromEntries(report.requirements.map(({ id, checks }) => [id, checks[0]?.outcome]));
}

const HOLDS = 't.expect(1).toBe(1);';

check('checks.assertion', 'silence is an error', covering('asserts nothing'), async (t) => {
  t.expect(await outcomesOf(t, { silent: '', sound: HOLDS }), 'outcomes').toEqual({ silent: 'error', sound: 'pass' });
});

check('checks.assertion', 'a caught failure still fails', covering('catches the exception'), async (t) => {
  const caught = `try { t.expect(1).toBe(2); } catch {} ${HOLDS}`;
  t.expect(await outcomesOf(t, { caught }), 'outcomes').toEqual({ caught: 'fail' });
});

check('checks.assertion', 'a forgotten await is an error', covering('unawaited'), async (t) => {
  const outcomes = await outcomesOf(t, {
    read: `${HOLDS} t.evidence.json('state.json');`,
    assertion: `${HOLDS} t.expect(Promise.resolve(1)).resolves.toBe(1);`,
  });
  t.expect(outcomes, 'outcomes').toEqual({ read: 'error', assertion: 'error' });
});

check('checks.isolation', 'the checks after a bad one still pass', covering(), async (t) => {
  const bodies = { hangs: 'for (;;);', exits: 'process.exit(0);', prints: `console.log('x'.repeat(5e6)); ${HOLDS}` };
  const outcomes = await outcomesOf(t, { ...bodies, last: HOLDS }, '{ timeout: 3000 }');
  t.expect(outcomes, 'outcomes').toEqual({ hangs: 'error', exits: 'error', prints: 'pass', last: 'pass' });
});

check('checks.unknown-id', 'a misspelled ID is exit 2', covering(), async (t) => {
  const project = fixture(t, { ...passing('network'), 'checks/typo.check.ts': checkFile(stateCheck('netwrok')) });
  const { exitCode, report } = await project.json('check');
  t.expect(exitCode, 'exit code').toBe(2);
  t.expect(report.diagnostics.find(({ code }) => code === 'unknown-id')?.hint, 'hint').toContain('"network"');
});

check('checks.fresh-imports', 'each file counts from zero', covering(), async (t) => {
  const imports = "import helper from './helper.mjs'; import data from './data.json';";
  const counts = (id: string) => checkFile(imports, checkOf(id, 't.expect([helper.n++, data.n++]).toEqual([0, 0]);'));
  const { report } = await fixture(t, {
    ...passing('a', 'b'),
    'checks/helper.mjs': 'export default { n: 0 };',
    'checks/data.json': { n: 0 },
    'checks/a.check.ts': counts('a'),
    'checks/b.check.ts': counts('b'),
  }).json('check', '--workers', '1');
  t.expect(report.summary, 'summary').toMatchObject({ pass: 2 });
});

check('checks.ignored-files', 'a check file in JavaScript is named', covering(), async (t) => {
  const { report } = await fixture(t, { ...passing('a'), 'checks/b.check.js': '' }).json('check');
  const warnings = report.diagnostics.filter(({ code }) => code === 'ignored-check-file');
  t.expect(warnings, 'warnings').toMatchObject([{ severity: 'warning', file: 'checks/b.check.js' }]);
});

check('checks.notes', 'a note alone is kept, and is an error', covering(), async (t) => {
  const files = { ...passing('a'), 'checks/a.check.ts': checkFile(checkOf('a', "t.note('version', '1.2');")) };
  const { requirement: judged } = await fixture(t, files).json('check');
  t.expect(judged('a')?.checks, 'the check').toMatchObject([
    { outcome: 'error', notes: [{ label: 'version', value: '1.2' }] },
  ]);
});

const quoting = (quote: string) => ({
  ...passing('a'),
  'spec/main.md': requirement('a', 'It MUST start. It MUST stop.'),
  'checks/a.check.ts': checkFile(stateCheck('a', `{ covers: ['${quote}'] }`)),
});

check('checks.clauses', 'one clause of two is partial', covering('MUST NOT pass'), async (t) => {
  const judged = (await fixture(t, quoting('MUST start')).json('check')).requirement('a');
  t.expect(judged?.status, 'status').toBe('partial');
  t.expect(judged?.clauses, 'clauses').toMatchObject([{ state: 'proven' }, { state: 'unproven' }]);
});

check('checks.clauses', 'a lost quote is an error', covering('nearest sentence'), async (t) => {
  const [result] = (await fixture(t, quoting('MUST stop at once')).json('check')).requirement('a')?.checks ?? [];
  t.expect(result?.outcome, 'outcome').toBe('error');
  t.expect(result?.error?.message, 'message').toContain('"It MUST stop."');
});

check('checks.controls', 'only the check that notices bad evidence passes', covering(), async (t) => {
  const rejects = "{ rejects: [{ 'state.json': 'bad.json' }] }";
  const { report } = await fixture(t, {
    ...passing('a', 'b'),
    'bad.json': { a: false, b: true },
    'checks/a.check.ts': checkFile(stateCheck('a', rejects)),
    'checks/b.check.ts': checkFile(stateCheck('b', rejects)),
  }).json('check');
  const outcomes = report.requirements.map(({ checks }) => checks[0]?.outcome);
  t.expect(outcomes, 'outcomes').toEqual(['pass', 'error']);
});

const READ = "const { a, b } = await t.evidence.json('state.json');";

check('checks.audit', 'a check that asserts true is caught', covering('exit 1'), async (t) => {
  const project = fixture(t, passing('a'));
  t.expect((await project.upheld('audit')).exitCode, 'exit code for a sound check').toBe(0);
  project.write({ 'checks/a.check.ts': checkFile(checkOf('a', `${READ} ${HOLDS}`)) });
  t.expect((await project.upheld('audit')).exitCode, 'exit code for an empty one').toBe(1);
});

check('checks.audit', 'an unguarded value is named', covering('does not guard'), async (t) => {
  const { stdout } = await fixture(t, {
    ...passing('a'),
    'state.json': { a: true, b: true },
    'checks/a.check.ts': checkFile(checkOf('a', `${READ} t.expect(a).toBe(true);`)),
  }).upheld('audit', '--json');
  t.expect(JSON.parse(stdout).checks[0].unguarded, 'unguarded').toEqual([{ path: 'state.json', pointer: '/b' }]);
});
