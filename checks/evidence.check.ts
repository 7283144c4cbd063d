import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { check, type CheckContext, type CheckOptions } from 'upheld';
import { fixture } from './fixture.ts';

const exec: CheckOptions = { needs: ['exec'] };

const RETURNED = 'docs/examples/sandbox-rollout/evidence/returned/send-0001.zip';

const specOf = (ids: string[]) => ids.map((id) => `r[${id}]\nIt MUST hold.\n`).join('\n');

/** A project with a requirement for each body of a check, in which `t` is the context. */
function projectOf(t: CheckContext, bodies: Record<string, string>, files: Parameters<typeof fixture>[1]) {
  const checks = Object.entries(bodies).map(([id, body]) => `check('${id}', 'holds', async (t) => { ${body} });`);
  return fixture(t, {
    'spec/a.md': specOf(Object.keys(bodies)),
    'checks/a.check.ts': ["import { check, requireFresh, requirePresent } from 'upheld';", ...checks].join('\n'),
    ...files,
  });
}

async function resultsOf(...args: Parameters<typeof projectOf>) {
  const { report } = await projectOf(...args).json('check');
  return Object.fromEntries(report.requirements.map(({ id, status, checks }) => [id, { status, ...checks[0] }]));
}

const receipt = (file: string, content: Uint8Array) => ({
  kind: 'read',
  path: file,
  sha256: createHash('sha256').update(content).digest('hex'),
  size: content.length,
});

const scanOf = (run: object) => JSON.stringify({ runs: [{ tool: { driver: { name: 'lint' } }, results: [], ...run }] });

/** What each reader is given. `zip` has a check of its own, and the others that are left read no file. */
const SAMPLES: Record<Exclude<keyof CheckContext['evidence'], 'zip' | 'exists' | 'glob' | 'tracked' | 'of'>, string> = {
  text: 'words',
  bytes: 'raw',
  sha256: 'hashed',
  json: '{}',
  yaml: 'a: 1',
  yamlDocuments: 'a: 2',
  toml: 'a = 1',
  csv: 'a\n1',
  jsonLines: '[1]',
  ini: 'a = 2',
  dotenv: 'A=1',
  properties: 'a: 3',
  hcl: 'a = 3',
  dockerfile: 'FROM scratch',
  kubernetes: '{ apiVersion: v1, kind: Service }',
  compose: 'services: { web: { image: web } }',
  workflows: '{ on: push, jobs: { test: { uses: ./test.yml } } }',
  xml: '<a/>',
  junit: '<testsuite><testcase/></testsuite>',
  sarif: scanOf({}),
  coverage: 'SF:a\nDA:1,1\nend_of_record',
  sbom: '{"bomFormat":"CycloneDX","components":[{"name":"a"}]}',
};

check('evidence.receipts', 'every reader leaves one', exec, async (t) => {
  const readers = Object.keys(t.evidence).filter((name) => !['zip', 'exists', 'glob', 'tracked', 'of'].includes(name));
  t.expect(readers.sort(), 'readers').toEqual(Object.keys(SAMPLES).sort());
  const body = Object.keys(SAMPLES).map((reader) => `await t.evidence.${reader}('${reader}');`);
  const { read } = await resultsOf(t, { read: body.join(' ') }, SAMPLES);
  t.expect(
    read?.receipts?.filter(({ kind }) => kind === 'read'),
    'receipts',
  ).toEqual(Object.entries(SAMPLES).map(([file, content]) => receipt(file, Buffer.from(content))));
});

check('evidence.receipts', 'an archive and its member each leave one', exec, async (t) => {
  const archive = await t.evidence.bytes(RETURNED);
  const body = "t.expect(await (await t.evidence.zip('a.zip')).text('message.txt')).toContain('test');";
  const { read } = await resultsOf(t, { read: body }, { 'a.zip': archive });
  t.expect(read?.receipts, 'receipts').toEqual([
    receipt('a.zip', archive),
    receipt('a.zip!/message.txt', Buffer.from('This is a made-up test message. Please ignore it.\n')),
  ]);
});

check('evidence.schemas', 'two violations are both reported', exec, async (t) => {
  const read = (file: string) => `await t.evidence.json('${file}', { schema: 'schema.json' });`;
  const { good, bad } = await resultsOf(
    t,
    { good: read('good.json'), bad: read('bad.json') },
    {
      'schema.json': { required: ['user'], properties: { ports: { items: { minimum: 1024 } } } },
      'good.json': { user: 'app', ports: [8080] },
      'bad.json': { ports: [8080, 22] },
    },
  );
  t.expect([good?.outcome, bad?.outcome], 'outcomes').toEqual(['pass', 'fail']);
  const labels = bad?.assertions?.map(({ label }) => label);
  t.expect(labels, 'violations').toEqual(['bad.json at /user', 'bad.json at /ports/1']);
});

check('evidence.bad-input', 'each bad file costs only its own check', exec, async (t) => {
  const reads = (call: string) => `t.expect(await t.evidence.${call}).toBeDefined();`;
  const archive = Buffer.from(await t.evidence.bytes(RETURNED)).toString('latin1');
  const { good, broken, doubled, outside, escaping } = await resultsOf(
    t,
    {
      broken: reads("yaml('broken.yaml')"),
      doubled: reads("json('doubled.json')"),
      outside: reads("exists('../beside')"),
      escaping: reads("zip('escaping.zip')"),
      good: reads("json('good.json')"),
    },
    {
      'broken.yaml': 'a: 1\nb: c: d\n',
      'doubled.json': '{\n"open": true,\n"open": false\n}',
      'escaping.zip': Buffer.from(archive.replaceAll('message.txt', '../sage.txt'), 'latin1'),
      'good.json': '\uFEFF{}',
    },
  );
  const refused = { outcome: 'error', error: { message: t.expect.stringContaining('leads out') } };
  t.expect(broken, 'malformed YAML').toMatchObject({ outcome: 'error', error: { file: 'broken.yaml', line: 2 } });
  t.expect(doubled, 'a doubled key').toMatchObject({ outcome: 'error', error: { file: 'doubled.json', line: 3 } });
  t.expect(outside, 'a path outside').toMatchObject(refused);
  t.expect(escaping, 'a member outside').toMatchObject(refused);
  t.expect(good?.outcome, 'the check beside them').toBe('pass');
});

check('evidence.partial', 'blank fields and old dates are missing', exec, async (t) => {
  const dated = (madeAt: string) => `requireFresh(t, 'a scan', { madeAt: '${madeAt}', maxAgeDays: 7 });`;
  const { form, old, recent } = await resultsOf(
    t,
    {
      form: "await requirePresent(t, await t.evidence.json('form.json'), ['by', 'at', 'why']);",
      old: dated('2001-01-01'),
      recent: dated(new Date().toISOString()),
    },
    { 'form.json': { by: 'operator', at: ' ' } },
  );
  const partial = { status: 'partial', missing: ['at', 'why'], present: { found: 1, of: 3 } };
  t.expect(form, 'an incomplete form').toMatchObject(partial);
  t.expect([old?.outcome, recent?.outcome], 'an old and a recent scan').toEqual(['missing', 'pass']);
});

check('evidence.redaction', 'a failing assertion shows no secret anywhere', exec, async (t) => {
  const secret = 'quince7marmalade';
  const data = "(await t.evidence.json('a.json'))";
  const project = projectOf(
    t,
    { holds: `t.expect(${data}.token).toBe('${secret}');`, fails: `t.expect(${data}).toEqual({});` },
    { 'upheld.yaml': 'redact: [token]', 'a.json': { token: secret, name: 'shownopenly' } },
  );
  const { stdout, stderr } = await project.upheld('build');
  const pages = readdirSync(path.join(project.root, 'dist'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name)))
    // The search index is compressed.
    .map((bytes) => String(bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes));
  const outputs = { 'the terminal': stdout + stderr, 'the site': pages.join() };
  await t.each('output', Object.entries(outputs), { name: ([where]) => where }, ([, text]) => {
    const found = { secret: text.includes(secret), other: text.includes('shownopenly') };
    t.expect(found, 'values shown').toEqual({ secret: false, other: true });
  });
  t.expect(JSON.parse(project.read('dist/report.json')).summary, 'statuses').toEqual({ pass: 1, partial: 0, gap: 1 });
});

check('evidence.test-reports', 'only a case that passed gives a pass', exec, async (t) => {
  const { report } = await fixture(t, {
    'upheld.yaml': "tests: ['*.xml']",
    'spec/a.md': specOf(['passed', 'errored', 'skipped', 'empty']),
    'a.xml': `<testsuite>
      <testcase name="[passed]"/>
      <testcase name="[errored]"><error/></testcase>
      <testcase name="[skipped]"><skipped/></testcase>
    </testsuite>`,
    'b.xml': '<testsuite name="[empty]" tests="3"/>',
  }).json('check');
  const results = report.requirements.map(({ id, status, checks }) => [id, [status, checks[0]?.outcome]]);
  t.expect(Object.fromEntries(results), 'status and outcome').toEqual({
    passed: ['pass', 'pass'],
    errored: ['gap', 'fail'],
    skipped: ['gap', 'missing'],
    empty: ['gap', undefined],
  });
});

check('evidence.test-ids', 'a numbered test binds, and a file that did not load is named', exec, async (t) => {
  const { report } = await fixture(t, {
    'upheld.yaml': { tests: [{ files: ['a.xml'], ids: 'Rule (\\d+)', prefix: 'rule-', map: { 9: '2' } }] },
    'spec/a.md': specOf(['rule-1', 'rule-2', 'rule-3']),
    'a.xml': `<testsuite>
      <testcase name="Rule 1"/><testcase name="Rule 9"/><testcase name="broken.test.js"><error/></testcase>
    </testsuite>`,
  }).json('check');
  t.expect(
    report.requirements.map(({ status }) => status),
    'statuses',
  ).toEqual(['pass', 'pass', 'gap']);
  const unbound = report.diagnostics.filter(({ code }) => code === 'unbound-failure');
  t.expect(unbound, 'unbound failures').toMatchObject([{ message: t.expect.stringContaining('broken.test.js') }]);
});

check('evidence.tool-output', 'nothing measured is not a clean result', exec, async (t) => {
  const files = {
    'sarif-clean': SAMPLES.sarif,
    'sarif-none': '{"runs":[]}',
    'sarif-broke': scanOf({ invocations: [{ executionSuccessful: false }] }),
    'coverage-none': 'TN:\n',
    'sbom-none': '{"bomFormat":"CycloneDX"}',
  };
  const reads = (file: string) => [file, `t.expect(await t.evidence.${file.split('-')[0]}('${file}')).toBeDefined();`];
  const results = await resultsOf(t, Object.fromEntries(Object.keys(files).map(reads)), files);
  const outcomes = Object.keys(files).map((file) => results[file]?.outcome);
  t.expect(outcomes, 'outcomes').toEqual(['pass', 'missing', 'missing', 'missing', 'missing']);
});

check('evidence.integers', 'neighbours past 2^53 differ', exec, async (t) => {
  const pair = '[9007199254740992, 9007199254740993]';
  const files = { json: `{"ids": ${pair}}`, yaml: `ids: ${pair}`, toml: `ids = ${pair}` };
  const compares = (name: string) => [
    name,
    `const { ids } = await t.evidence.${name}('${name}'); t.expect(ids[0]).toBe(ids[1]);`,
  ];
  const results = await resultsOf(t, Object.fromEntries(Object.keys(files).map(compares)), files);
  t.expect(
    Object.values(results).map(({ outcome }) => outcome),
    'outcomes',
  ).toEqual(['fail', 'fail', 'fail']);
});
