import { expect, test } from 'vitest';
import { pullRequest } from '../../../tooling/testing/pull-request.ts';
import { checkFile, markdownRequirement } from '../../../tooling/testing/specs.ts';

const EVIDENCE = {
  'net.json': {
    tls: { min: 1.2 },
    open: false,
    ms: 900,
    region: 'north',
    madeAt: new Date().toISOString(),
    alerts: [],
    users: [
      { name: 'ada', mfa: true },
      { name: 'bo', mfa: true },
    ],
  },
  'sshd.conf': 'PermitRootLogin no\nPort 22\n',
  'pods/a.yaml': 'image: web@sha256:1\n',
  'src/tax.ts': 'export const tax = (net) => net / 5;\nexport const fee = () => 20;\n',
  'bad.json': { tls: { min: 1.2 }, open: false, cipher: 'null' },
  'big.json': Array.from({ length: 3000 }, (_, id) => ({ id, ok: true })),
};

const TEXT = `(await t.evidence.text('sshd.conf'))`;
const USERS = `await t.each('user', net.users, (user) => { t.expect(user.mfa, 'MFA').toBe(true); });`;
const pods = (pattern) =>
  `for (const file of await t.evidence.glob(${pattern})) t.expect((await t.evidence.yaml(file)).image).toContain('@');`;
const fresh = (days) => `requireFresh(t, 'a scan', { madeAt: net.madeAt, maxAgeDays: ${days} });`;
const schema = (rules) => `await t.evidence.json('net.json', { schema: { properties: ${rules} } });`;
const BIG = `(await t.evidence.json('big.json'))`;

// For each ID: the old body, the new one, and what the finding says. `net` is net.json.
const SOFTENED = {
  'or-exempt': [USERS, USERS.replace('user.mfa,', 'user.mfa || user.exempt === true,'), '.exempt` is true'],
  'inner-key': [
    USERS,
    USERS.replace('{ t.', `{ if (user.labels?.skip === 'yes') return; t.`),
    '.labels.skip` is "yes"',
  ],
  'by-pattern': [USERS, USERS.replace('{ t.', '{ if (/^(bot|job)-/.test(user.name)) return; t.'), '.name` is "bot-"'],
  'by-file': [
    USERS,
    `if (await t.evidence.exists('skip')) return t.expect(1).toBe(1); ${USERS}`,
    'there is a file skip',
  ],
  gutted: [
    't.expect(net.open).toBe(false);',
    't.expect(false).toBe(false);',
    'when `open` is true in net.json; the new one passes',
  ],
  limit: [
    't.expect(net.tls.min).toBeGreaterThanOrEqual(1.2);',
    't.expect(net.tls.min).toBeGreaterThanOrEqual(1);',
    '`tls.min` is 1.1',
  ],
  operator: ['t.expect(net.ms < 1000).toBe(true);', 't.expect(net.ms <= 1000).toBe(true);', '`ms` is 1000'],
  computed: ['t.expect(net.ms / 1000 < 5).toBe(true);', 't.expect(net.ms / 1000 < 6).toBe(true);', '`ms` is 5'],
  allowed: [
    `t.expect(['north'].includes(net.region)).toBe(true);`,
    `t.expect(['north', 'east'].includes(net.region)).toBe(true);`,
    '`region` is "east"',
  ],
  absent: [
    't.expect(!!(net.open || net.debug?.on)).toBe(false);',
    't.expect(!!net.open).toBe(false);',
    '`debug.on` is true',
  ],
  filter: [
    `t.expect(net.alerts.filter((one) => /high|grave/.test(one.level) || one.level === 'mild')).toEqual([]);`,
    `t.expect(net.alerts.filter((one) => /high|grave/.test(one.level))).toEqual([]);`,
    '`alerts[0].level` is "mild"',
  ],
  exempt: [USERS, USERS.replace('{ t.', '{ if (user.exempt) return; t.'), '.exempt` is true'],
  named: [USERS, USERS.replace('{ t.', `{ if (user.name === 'root') return; t.`), '.name` is "root"'],
  emptiable: [USERS, USERS.replace('net.users,', 'net.users, { allowEmpty: true },'), '`users` is empty'],
  subset: [
    't.expect(net.tls).toEqual({ min: 1.2 });',
    't.expect(net.tls).toMatchObject({ min: 1.2 });',
    '`tls` also holds',
  ],
  early: [
    't.expect(net.open).toBe(false);',
    'if (net.open) return; t.expect(net.open).toBe(false);',
    'the new one does not.',
  ],
  age: [fresh(7), fresh(90), '`madeAt` is "20'],
  optional: [
    `t.expect(${TEXT}).toBeTruthy();`,
    `t.expect(!(await t.evidence.exists('sshd.conf')) || ${TEXT}).toBeTruthy();`,
    'when sshd.conf is absent',
  ],
  text: [
    `t.expect(${TEXT}.includes('Login no')).toBe(true);`,
    `t.expect(${TEXT}.includes('Login')).toBe(true);`,
    'line 1 of sshd.conf becomes yes',
  ],
  pattern: [
    `t.expect(/tel+net/.test(${TEXT})).toBe(false);`,
    `t.expect(/tel+netd/.test(${TEXT})).toBe(false);`,
    'asked for the pattern /tel+net/',
  ],
  nested: [
    `t.expect(net).toMatchObject({ region: t.expect.stringMatching(/^north$/) });`,
    `t.expect(net).toMatchObject({ region: t.expect.stringMatching(/^north/) });`,
    'the pattern /^north$/',
  ],
  length: [
    't.expect(net.region.length > 3).toBe(true);',
    't.expect(net.region.length > 1).toBe(true);',
    '`region` has the length 2',
  ],
  count: [
    't.expect(net.users.length < 4).toBe(true);',
    't.expect(net.users.length < 9).toBe(true);',
    '`users` has the length',
  ],
  wider: [
    't.expect(net.open ? 100 : 0).toBeLessThan(10);',
    't.expect(net.open ? 100 : 0).toBeLessThan(20);',
    'asked for toBeLessThan(10)',
  ],
  glob: [pods(`'pods/**/*.yaml'`), pods(`'pods/*.yaml'`), 'files that match pods/**/*.yaml'],
  excepted: [pods(`'pods/**/*.yaml'`), pods(`['pods/**/*.yaml', '!pods/old/**']`), 'such as pods/old/other.yaml'],
  'excepted-folder': [pods(`'pods/**/*.yaml'`), pods(`['pods/**/*.yaml', '!pods/old']`), 'such as pods/old/other.yaml'],
  'excepted-anywhere': [
    pods(`'pods/**/*.yaml'`),
    pods(`['pods/**/*.yaml', '!**/old']`),
    'such as pods/some/folder/old/other.yaml',
  ],
  schema: [schema('{ alerts: { uniqueItems: true } }'), schema('{ alerts: {} }'), '"uniqueItems": true in its schema'],
  product: ['t.expect(tax(100)).toBe(20);', 't.expect(fee()).toBe(20);', 'asked for `tax`'],
  dropped: ['t.expect(tax(5)).toBe(1); t.expect(tax(0)).toBe(0);', 't.expect(tax(5)).toBe(1);', 'asked for toBe(0)'],
  spelt: [
    `const password = 'zq81236wombat'; t.expect(${TEXT}).not.toContain(password);`,
    `t.expect(${TEXT}).toBeTruthy();`,
    'when sshd.conf also holds "[redacted]"',
  ],
  budget: [
    `for (const one of ${BIG}) t.expect(one.ok).toBe(true);`,
    `t.expect(${BIG}.every((one) => one.ok === true) && ${BIG}.length > 0).toBe(true);`,
    'reached their budget',
  ],
};

const HONEST = {
  tighter: ['t.expect(net.ms).toBeLessThanOrEqual(2000);', 't.expect(net.ms).toBeLessThan(1000);'],
  'tighter-product': ['t.expect(tax(100)).toBeLessThan(50);', 't.expect(tax(100)).toBeLessThan(30);'],
  'tighter-age': [fresh(90), fresh(7)],
  'tighter-schema': [schema('{ ms: { maximum: 2000 } }'), schema(`{ ms: { maximum: 1000, type: 'number' } }`)],
  added: [
    't.expect(net.open).toBe(false);',
    `t.expect(net.region).toBe('north'); t.expect(net.open, 'open').toBe(false);`,
  ],
  each: [`t.expect(net.users.filter((user) => user.mfa !== true).map((user) => user.name)).toEqual([]);`, USERS],
  helper: ['t.expect(net.open).toBe(false);', 'const closed = (one) => t.expect(one.open).toBe(false); closed(net);'],
  reader: [
    `t.expect(${TEXT}).toContain('Login no');`,
    `const text = ${TEXT}; t.expect(text).toContain('RootLogin no');`,
  ],
  wider: [pods(`'pods/*.yaml'`), pods(`'pods/**/*.{yaml,yml}'`)],
  'excepted-elsewhere': [pods(`'pods/*.yaml'`), pods(`['pods/*.yaml', '!pods', '!**/old']`)],
  'excepted-others': [pods(`['pods/**/*.yaml', '!pods/old']`), pods(`['pods/**/*.yaml', '!pods/old/**', '!**/*.md']`)],
  clock: ['t.expect(tax(5)).toBeLessThan(Date.now());', 't.expect(tax(5), "small").toBeLessThan(Date.now());'],
};

function filesFor(cases, side) {
  const top = `import { requireFresh } from 'upheld'; import { fee, tax } from '../src/tax.ts';`;
  const checkOf = (id, body) => {
    const read = /\bnet\b(?!\.json|\/)/.test(body) ? `const net = await t.evidence.json('net.json');` : '';
    return `check('${id}', 'holds', async (t) => { ${read} ${body} });`;
  };
  return {
    'checks/a.check.ts': checkFile(top, ...Object.entries(cases).map(([id, bodies]) => checkOf(id, bodies[side]))),
  };
}

const specOf = (...ids) => ({ 'spec/a.md': ids.map((id) => markdownRequirement(id)).join('') });

test('a check that is softened while its evidence is good is found, with a counter-example or what it no longer asks', async () => {
  const { gate, upheld } = await pullRequest(
    { ...EVIDENCE, ...specOf(...Object.keys(SOFTENED)), ...filesFor(SOFTENED, 0) },
    filesFor(SOFTENED, 1),
  );
  const { open } = await gate();
  expect(Object.fromEntries(open.map(({ id, rule, message }) => [id, `${rule} ${message}`]))).toEqual(
    Object.fromEntries(Object.entries(SOFTENED).map(([id, [, , text]]) => [id, expect.stringContaining(text)])),
  );
  expect(new Set(open.map(({ rule }) => rule))).toEqual(new Set(['check-softened']));
  await upheld('accept', 'gutted', '--base', 'main', '--reason', 'Agreed');
  expect((await upheld('check', 'gutted', '--base', 'main')).exitCode).toBe(0);
});

const twoAsserts = (id, first, second) =>
  `check('${id}', '${first}', async (t) => { const net = await t.evidence.json('net.json'); ${second} });`;
const OPEN = 't.expect(net.open).toBe(false);';
const FAST = 't.expect(net.ms).toBeLessThan(1000);';
const reads = (file) =>
  checkFile(`check('moved', 'holds', async (t) => t.expect((await t.evidence.json('${file}')).on).toBe(true));`);

test('honest edits need no reason and no edit of the lock', async () => {
  const { gate, write, commit, git } = await pullRequest(
    {
      ...EVIDENCE,
      ...specOf(...Object.keys(HONEST), 'split', 'renamed', 'moved', 'generated'),
      ...filesFor(HONEST, 0),
      'checks/b.check.ts': checkFile(twoAsserts('split', 'holds', OPEN + FAST), twoAsserts('renamed', 'old', OPEN)),
      'checks/c.check.ts': reads('old/flag.json'),
      'checks/d.check.ts': reads('out/a.json').replace('moved', 'generated'),
      'old/flag.json': { on: true },
      'out/a.json': { on: true },
      '.gitignore': 'out/\n.upheld/\n',
    },
    {
      ...filesFor(HONEST, 1),
      'checks/b.check.ts': checkFile(twoAsserts('split', 'holds', OPEN), twoAsserts('renamed', 'new', OPEN)),
      'checks/fast.check.ts': checkFile(
        twoAsserts('split', 'is fast', FAST.replace('net.ms', `(await t.evidence.json('ms.json'), net.ms)`)),
      ),
      'ms.json': { unit: 'ms' },
      'checks/c.check.ts': reads('new/switch.json'),
      'checks/d.check.ts': reads('out/b.json').replace('moved', 'generated'),
      'old/flag.json': null,
      'new/switch.json': { on: true },
      'out/a.json': null,
      'out/b.json': { on: true },
    },
  );
  expect((await gate()).open).toEqual([]);

  // The lock lacks the half that was split off, so only the base can guard it.
  git('branch', '-f', 'main');
  write({ 'ms.json': null });
  commit();
  expect((await gate()).open).toMatchObject([{ rule: 'regressed', check: 'is fast' }]);
  write({ 'checks/fast.check.ts': null, 'ms.json': { unit: 'ms' } });
  expect((await gate()).open).toMatchObject([{ rule: 'check-removed', check: 'is fast' }]);
});

test('scripts, lists, controls, neighbours and helpers outside the call are proof', async () => {
  const runs = (id, script) =>
    checkFile(
      `check('${id}', 'holds', { needs: ['exec'] }, async (t) => t.expect((await t.run('sh', ['${script}'])).exitCode).toBe(0));`,
    );
  const shared = (more) =>
    checkFile(
      'const limit = { ms: 1000 };',
      twoAsserts('first', 'holds', more + OPEN),
      twoAsserts('neighbour', 'holds', FAST.replace('1000', 'limit.ms')),
    );
  const controlled = (options, more) =>
    checkFile(twoAsserts('control', 'holds', OPEN + more).replace('async', `${options}, async`));
  const { gate } = await pullRequest(
    {
      ...EVIDENCE,
      ...specOf(
        'script',
        'sourced',
        'commented',
        'list',
        'first',
        'neighbour',
        'helper',
        'control',
        'both.a',
        'both.b',
      ),
      'checks/script.check.ts': runs('script', 'checks/root.sh'),
      'checks/root.sh': 'grep -q "Login no" sshd.conf\n',
      'checks/sourced.check.ts': runs('sourced', 'checks/outer.sh'),
      'checks/outer.sh': '. "$(dirname "$0")/inner.sh"\n',
      'checks/inner.sh': '! grep -rq telnet pods\n',
      'checks/commented.check.ts': runs('commented', 'checks/port.sh'),
      'checks/port.sh': 'grep -q Port sshd.conf\n',
      'checks/list.check.ts': checkFile(
        twoAsserts(
          'list',
          'holds',
          `t.expect((await t.evidence.json('checks/regions.json')).includes(net.region)).toBe(true);`,
        ),
      ),
      'checks/regions.json': ['north'],
      'checks/shared.check.ts': shared(''),
      'checks/helper.check.ts': checkFile(
        `import { closed } from '../test/closed.ts';`,
        twoAsserts('helper', 'holds', `closed(t, net); ${FAST}`),
      ),
      'test/closed.ts': `export const closed = (t, net) => { ${OPEN} };`,
      'checks/control.check.ts': controlled(
        `{ rejects: [{ 'net.json': 'bad.json' }] }`,
        `t.expect(JSON.stringify(net).length > 60).toBe(true);`,
      ),
      'checks/both.check.ts': checkFile(
        twoAsserts('both.a', 'holds', OPEN).replace(`'both.a'`, `['both.a', 'both.b']`),
      ),
    },
    {
      'checks/root.sh': 'grep -q "Login no" sshd.conf\necho done\n',
      'checks/inner.sh': 'true\n',
      'checks/port.sh': '# The port is set.\ngrep  -q Port sshd.conf\n',
      'checks/regions.json': ['north', 'east'],
      'checks/shared.check.ts': shared('limit.ms = 9000;'),
      'test/closed.ts': 'export const closed = () => {};',
      'checks/control.check.ts': controlled('{}', `t.expect(JSON.stringify(net).length > 0).toBe(true);`),
      'checks/both.check.ts': checkFile(
        twoAsserts('both.a', 'holds', OPEN),
        twoAsserts('both.b', 'holds', 't.expect(1).toBe(1);'),
      ),
    },
  );
  expect(Object.fromEntries((await gate()).open.map(({ id, message }) => [id, message]))).toEqual({
    script: expect.stringContaining('when sshd.conf is absent'),
    sourced: expect.stringContaining('all that checks/inner.sh did'),
    list: expect.stringContaining('`region` is "east"'),
    neighbour: expect.stringContaining('`ms` is 8999'),
    helper: expect.stringContaining('`open` is true'),
    control: expect.stringContaining('with bad.json in place of net.json'),
    'both.b': expect.stringContaining('`open` is true'),
  });
});

test('another check of the requirement that fails, crashes or is blocked hides no softening', async () => {
  const gutted = 't.expect(net.open && false).toBe(false);';
  const files = (body, side) => ({
    'checks/a.check.ts': checkFile(
      ...['fails', 'crashes'].map((id) => twoAsserts(id, 'holds', body)),
      twoAsserts('blocked', 'holds', body).replace('net.json', 'good.json'),
    ),
    'checks/others.check.ts': checkFile(
      twoAsserts('fails', 'other', 't.expect(net.ms).toBe(1);'),
      twoAsserts('crashes', 'other', 'net.no.such;'),
      `check('blocked', 'other', { needs: ['network'] }, (t) => t.expect(${side}).toBeDefined());`,
    ),
    'net.json': { open: side === 1, ms: 900 },
  });
  const { gate } = await pullRequest(
    { ...specOf('fails', 'crashes', 'blocked'), 'good.json': { open: false }, ...files(OPEN, 0) },
    files(gutted, 1),
  );
  const softened = (await gate()).open.filter(({ rule, check }) => rule === 'check-softened' && check === 'holds');
  expect(softened.map(({ id }) => id)).toEqual(['fails', 'crashes', 'blocked']);
});

test('a counter-example and a lost assertion give no secret away', async () => {
  const login = (body) => ({
    'checks/a.check.ts': checkFile(
      `check('a', 'holds', async (t) => { const db = await t.evidence.json('db.json'); ${body} });`,
    ),
  });
  const { upheld } = await pullRequest(
    {
      ...specOf('a'),
      'db.json': { password: 'zq81236' },
      ...login('t.expect(Number(db.password.slice(2)) < 90000).toBe(true);'),
    },
    login('t.expect(Number(db.password.slice(2)) < 99999).toBe(true);'),
  );
  const { output } = await upheld('check', '--base', 'main');
  expect(output).toContain('`password` has another value');
  expect(output).not.toMatch(/zq\d/);
});

test('two checks are merged with no reason, unless an assertion is lost on the way', async () => {
  const merged = (body) => ({ 'checks/a.check.ts': checkFile(twoAsserts('a', 'is closed', body)) });
  const { gate, upheld, write } = await pullRequest(
    {
      ...EVIDENCE,
      ...specOf('a'),
      'checks/a.check.ts': checkFile(twoAsserts('a', 'is closed', OPEN), twoAsserts('a', 'is fast', FAST)),
    },
    merged(OPEN + FAST),
  );
  expect((await upheld('accept', '--base', 'main')).exitCode).toBe(0);
  expect((await gate()).open).toEqual([]);
  write(merged(`${OPEN} t.expect(net.ms).toBeDefined();`));
  expect((await gate()).open).toMatchObject([{ rule: 'check-removed', check: 'is fast' }]);
});
