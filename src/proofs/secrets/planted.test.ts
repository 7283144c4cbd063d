import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { unzipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { reporterFlags } from '../../tooling/testing/evidence.ts';
import { languageClient } from '../../tooling/testing/language-client.ts';
import { plantedSources, testReport } from '../../tooling/testing/planted.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { checksProject } from '../../tooling/testing/sandboxes.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

/** What a check does with `data`. `texts` are the texts in it, without their keys. */
const ENDINGS = {
  passes: "t.expect(data).toBeTruthy(); t.expect([data]).toEqual([data]); t.note('seen', data);",
  fails: "t.expect.soft(data).toBe(0); t.expect(texts(data), 'texts').toEqual([]);",
  crashes: 'console.log(data); console.log(texts(data)); throw new Error(JSON.stringify(data));',
};
const TEXTS = `const texts = (value) => typeof value === 'object' && value ? Object.values(value).flatMap(texts) : [value];`;

/** The text of some bytes and of all that is packed in them. */
function unpacked(bytes) {
  const start = Buffer.from(bytes).toString('hex', 0, 2);
  if (start === '1f8b') return unpacked(gunzipSync(bytes));
  if (start !== '504b') return Buffer.from(bytes).toString();
  return Object.values(unzipSync(bytes)).map(unpacked).join('\n');
}
const everythingBelow = (cwd) =>
  globSync('**', { cwd, dot: true }).map((file) => [file, unpacked(readFileSync(path.join(cwd, file)))]);

/** The outputs that hold a planted secret, as it is or in Base64. */
const leaksIn = (outputs) =>
  outputs.flatMap(([name, text]) => text.match(/.{0,60}(hush\d|aHVzaD).{0,20}/i)?.[0].replace(/^/, `${name}: `) ?? []);

async function editorSees({ root, env }, files) {
  const editor = await languageClient(root, env);
  const answer = await editor.connection.sendRequest('workspace/executeCommand', { command: 'upheld.runChecks' });
  await editor.type('spec/a.md', readFileSync(path.join(root, 'spec/a.md'), 'utf8'));
  const seen = JSON.stringify([answer, files.map(editor.diagnostics)]);
  await editor.leave();
  return seen;
}

async function agentSees({ root, env }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp'], cwd: root, env }));
  const pages = [];
  for (const [name, input] of [['run_checks'], ['explain_requirement', { id: 'a.one' }]]) {
    let cursor;
    do {
      pages.push(await client.callTool({ name, arguments: { ...input, ...(cursor && { cursor }) } }));
      cursor = pages.at(-1).structuredContent.nextCursor;
    } while (cursor);
  }
  await client.close();
  return JSON.stringify(pages);
}

test('no planted secret reaches any output', async () => {
  const sources = plantedSources();
  const checks = sources.flatMap(([file, , read]) =>
    Object.entries(ENDINGS).map(([ending, body]) => [
      `${file} ${ending}`,
      [
        read.includes('t.run') ? { needs: ['exec'] } : {},
        `const file = '${file}'; const data = await ${read}; ${body}`,
      ],
    ]),
  );
  const unread = "t.expect((await t.evidence.json('absent.json')).token).toBe('hush0-in-source');";
  const one = checksProject(
    { redact: ['pin'], tests: ['tests.xml'] },
    { ...Object.fromEntries(checks), unread: [{}, unread] },
    { ...Object.fromEntries(sources), 'tests.xml': testReport('a.one'), '.gitignore': '.upheld' },
    TEXTS,
  );
  const out = temporaryFolder();
  const printed = async (...args) => [args[0], (await one.upheld(...args)).output];
  const outputs = [await printed('build', '--out', path.join(out, 'site'), ...reporterFlags(out))];
  outputs.push(await printed('accept', '--reason', 'Known'));
  one.commit();
  outputs.push(
    await printed('pack', '--with-evidence', '--out', path.join(out, 'pack.zip')),
    ['lock', one.read('upheld.lock')],
    ['editor', await editorSees(one, ['checks/a.check.ts', ...sources.map(([file]) => file)])],
    ['agent', await agentSees(one)],
    ...everythingBelow(out),
  );

  expect(leaksIn(outputs)).toEqual([]);
  const text = Object.fromEntries(outputs);
  for (const name of ['build', 'editor', 'agent', 'markdown', 'pack.zip', 'site/report.json']) {
    expect.soft(text[name], name).toMatch(/redacted/);
    expect.soft(text[name], name).toMatch(/the key (named )?\w+/);
  }
  const { checks: results } = JSON.parse(text['site/report.json']).requirements[0];
  const outcomes = (ending) => results.filter(({ name }) => name.endsWith(ending) && !name.startsWith('broken'));
  expect([...new Set(outcomes(' passes').map(({ outcome }) => outcome))]).toEqual(['pass']);
  expect([...new Set(outcomes(' fails').map(({ outcome }) => outcome))]).toEqual(['fail']);
  expect(outcomes(' crashes').filter(({ hidden }) => !hidden)).toEqual([]);
  expect(text['site/report.json']).toContain('shownopenly');
});

test('the lines around a failure show no secret', async () => {
  const around = (before, line, after) => [before, line, after].join('\n');
  const sources = [
    ['a.yaml', around('password: hush1', 'tls: wrong', '# token: hush2'), 'yaml', 'tls'],
    ['b.yaml', around('passphrase: >\n  hush3 and\n  hush4', 'tls: wrong', 'token: "hush5\\x21"'), 'yaml', 'tls'],
    ['c.yaml', around('name: DB_PASSWORD\nvalue: hush6', 'tls: wrong # password=hush7', ''), 'yaml', 'tls'],
    ['d.yaml', around('# - name: DB_PASSWORD\n#   value: hush8', 'tls: wrong', ''), 'yaml', 'tls'],
    ['e.yaml', around('kind: Secret\nstringData:\n  a: hush9', 'tls: wrong', 'data: { b: aHVzaDA= }'), 'yaml', 'tls'],
    ['a.json', around('{"name": "TOKEN",\n"value": "hush1\\u00e9",', '"tls": "wrong"', '}'), 'json', 'tls'],
    ['a.env', around('TOKEN=hush2\nTOKEN=hush3', 'tls=wrong', '#PASSWORD=hush4'), 'dotenv', 'tls'],
    ['a.properties', around('password hush5\npassword hush6\\\n  hush7', 'tls wrong', ''), 'properties', 'tls'],
    ['a.csv', around('tls,password\nright,hush8', 'wrong,hush9', 'right,"hush0""a"'), 'csv', 'at(1).tls'],
    ['a.tf', around('password = "hush1${var.a}"', 'tls = "wrong"', 'token = <<A\nhush2\nA'), 'hcl', 'attributes.tls'],
  ];
  const checks = sources.map(([file, , reader, field]) => [
    file,
    [{}, `t.expect((await t.evidence.${reader}('${file}')).${field}).toBe('right');`],
  ]);
  const one = checksProject({}, Object.fromEntries(checks), Object.fromEntries(sources));
  const { stdout } = await one.upheld('explain', 'a.one');
  expect(stdout.match(/> +\d+ \|.*wrong/g)).toHaveLength(sources.length);
  expect(stdout.match(/.*(hush\d|aHVzaD).*/g)).toBeNull();
});

test("with --base, a change cannot show what the base's config hides", async () => {
  const one = project({
    'upheld.yaml': { redact: ['pin'] },
    'spec/a.md': markdownRequirement('a'),
    'a.json': { pin: 'hush1', token: 'hush2' },
    'checks/a.check.ts': checkFile(
      "check('a', 'reads', async (t) => t.expect(await t.evidence.json('a.json')).toBe(0));",
    ),
  });
  one.commit();
  one.write({ 'upheld.yaml': { reveal: ['token'] } });
  expect((await one.upheld('check')).stdout).toContain('{"pin": "hush1", "token": "hush2"}');
  expect((await one.upheld('check', '--base', 'main')).stdout).toContain(
    '{"pin": "[redacted]", "token": "[redacted]"}',
  );
});

test('no output shows a secret of the params, of what a check imports, or of its controls', async () => {
  const config = (n) => `standards:
  policy:
    folder: policy
    checks: true
    params:
      password: hush1-Qz7-${n}
      pin: hush2
targets:
  eu: { checks: [checks/a.check.ts], params: { db: { host: shownopenly, pwd: hush3${n} } } }
`;
  const one = project({
    'upheld.yaml': config(1),
    'policy/upheld.yaml': `redact: [pin]
params: { password: { default: '' }, pin: { default: '' }, mirror: { default: 'https://a:hush4-Qz7-vK@b' } }`,
    'policy/spec/p.md': markdownRequirement('p'),
    'policy/checks/p.check.ts': checkFile("check('p', 'reads', (t) => t.expect(Object.values(t.params)).toBe(0));"),
    'spec/a.md': markdownRequirement('a'),
    'a.json': { token: 'hush5-Qz7-vK', pwd: 'hush6' },
    'a.yaml': 'tls: true',
    'checks/helper.ts': "export const password = 'hush7-Qz7-vK';",
    'checks/users.csv': 'name,password\nana,hush8\n',
    'checks/bad.yaml': 'tls: false\npassword: hush9\nenv: [{ name: TOKEN, value: hush0 }]\n',
    'checks/a.check.ts': checkFile(`import data from '../a.json';
      import { password } from './helper.ts';
      check('a', 'shows', (t) => t.expect([t.target.params.db.pwd, data.token, data.pwd, password]).toBe(0));
      check('a', 'names', async (t) => t.each('user', await t.evidence.csv('checks/users.csv'), (user) =>
        t.each('password', [user.password], (one) => t.expect(one).toBe(0))));
      check('a', 'rejects', { rejects: [{ 'a.yaml': 'checks/bad.yaml' }] }, async (t) =>
        t.expect((await t.evidence.yaml('a.yaml')).tls).toBe(true));`),
  });
  const out = temporaryFolder();
  const at = (file) => path.join(out, file);
  const printed = async (...args) => [args[0], (await one.upheld(...args)).output];
  const outputs = [await printed('accept', '--reason', 'Known'), await printed('list', '--json')];
  one.commit();
  outputs.push(await printed('pack', '--out', at('pack.zip'), '--reporter', `json=${at('saved.json')}`));
  const fromSaved = () => one.upheld('build', '--no-search', '--report', at('saved.json'), '--out', at('saved'));
  expect((await fromSaved()).exitCode).toBe(0);
  // The marks tell that a hidden value has changed.
  for (const changed of [config(1).replace('hush31', 'hush32'), config(1).replace('Qz7-1', 'Qz7-2')]) {
    one.write({ 'upheld.yaml': changed });
    expect((await fromSaved()).output).toMatch(/other targets: eu differs|`params` of policy differ/);
  }
  one.write({ 'upheld.yaml': config(2), 'checks/bad.yaml': 'tls: false\npassword: hush91\n' });
  outputs.push(await printed('build', '--base', 'main', '--out', at('site'), ...reporterFlags(out)));
  one.write({ 'policy/upheld.yaml': 'params: { password: { type: integer, default: 1 }, pin: { default: 1 } }' });
  outputs.push(await printed('check'), ['lock', one.read('upheld.lock')], ...everythingBelow(out));

  expect(leaksIn(outputs)).toEqual([]);
  const text = Object.fromEntries(outputs);
  expect(text.check).toContain('[bad-param]');
  expect(text.build).toMatch(/password: \[redacted\][^]*"pin": "\[redacted\]"/);
  expect(JSON.parse(text['saved.json']).targets.eu.params.db.host).toBe('shownopenly');
});

test('an address that the site links to may hold no password', async () => {
  const url = 'https://me:hush1@example.org/';
  const one = project({ 'upheld.yaml': { site: { url, repository: url }, targets: { b: { report: 'b.json', url } } } });
  const { output } = await one.upheld('list');
  expect(output.match(/holds a password or token/g)).toHaveLength(3);
  expect(output).not.toContain('hush');
});

test('a pack masks a named secret that markup has rewritten, and the default leaves a spec as it is', async () => {
  const one = project({
    'upheld.yaml': { redact: ['pin'] },
    'spec/a.adoc': '= A\n\n[role="requirement", id="a"]\n--\nIt MUST NOT say hush1--a...b(C)c.\n--\n',
    'spec/b.md': markdownRequirement('b', 'It MUST use web-tls-2031.'),
    'a.json': { pin: 'hush1--a...b(C)c', secret: 'web-tls-2031' },
    'checks/a.check.ts': checkFile(
      "check('a', 'reads', async (t) => t.expect(await t.evidence.json('a.json')).toBeTruthy());",
    ),
  });
  const file = path.join(temporaryFolder(), 'pack.zip');
  await one.upheld('pack', '--out', file);
  const members = unzipSync(readFileSync(file));
  expect(leaksIn([['pack', unpacked(readFileSync(file))]])).toEqual([]);
  for (const name of ['report.json', 'project/spec/b.md']) expect(unpacked(members[name])).toContain('web-tls-2031');
});
