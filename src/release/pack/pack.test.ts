import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { formatSums } from './sums.ts';
import { withScope } from '../../platform/scope.ts';
import { findChromium } from '../../proofs/sandbox/host/host-programs.ts';
import { signMessage } from '../../proofs/sign-offs/ssh-keygen.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { keyring, requirement, signedProject } from '../../tooling/testing/signing.ts';
import { markdownRequirement } from '../../tooling/testing/specs.ts';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { verifyPack } from '../verify/verify.ts';

const membersOf = (file) =>
  new Map(Object.entries(unzipSync(readFileSync(file))).map(([name, bytes]) => [name, Buffer.from(bytes)]));
const checkFile = (id, body, options = '{}') =>
  `import { check } from 'upheld';\ncheck('${id}', 'holds', ${options}, async (t) => { ${body} });\n`;
const verify = (file, flags = {}) =>
  withScope(undefined, (scope) => verifyPack(file, { sandbox: 'node', ...flags }, scope));
const faultsOf = ({ faults }) => faults.map(({ kind, file, id }) => [kind, file ?? id].join(' ').trim());

/** A copy of a pack with changes: a text, a function of the old text, or null to delete. */
function repacked(file, changes, { sums = false } = {}) {
  const members = membersOf(file);
  for (const [name, change] of Object.entries(changes)) {
    if (change === null) members.delete(name);
    else members.set(name, Buffer.from(typeof change === 'function' ? change(String(members.get(name))) : change));
  }
  if (sums) members.set('SHA256SUMS', Buffer.from(formatSums(members)));
  const copy = path.join(temporaryFolder(), 'copy.zip');
  writeFileSync(copy, zipSync(Object.fromEntries(members), { level: 0 }));
  return copy;
}

const edited = (change) => (text) => {
  const data = JSON.parse(text);
  change(data);
  return JSON.stringify(data);
};

/** All that a reader could get out of some bytes. */
function unpacked(bytes) {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return unpacked(gunzipSync(bytes));
  if (bytes[0] === 0x50 && bytes[1] === 0x4b)
    return Object.entries(unzipSync(bytes))
      .map(([name, inner]) => name + unpacked(Buffer.from(inner)))
      .join('\n');
  return String(bytes).replaceAll('\0', '');
}

async function packOf(one, ...flags) {
  one.commit();
  const file = path.join(temporaryFolder(), 'pack.zip');
  return { file, ...(await one.upheld('pack', '--out', file, '--sandbox', 'node', ...flags)) };
}

describe('with real keys', () => {
  beforeEach((context) => void requireProgram(context, 'ssh-keygen'));

  test('verify finds each way in which a pack was altered', async () => {
    const one = signedProject(['checked', 'open', 'review', 'owed', 'other'], {
      signOffs: [{ match: ['review', 'owed'], by: ['ben'] }],
      notApplicable: [{ match: ['other'], by: 'ana', reason: 'No browser' }],
      decisions: [{ id: 'launch', requires: ['*'] }],
    });
    one.write({
      'checks/a.check.ts': checkFile('checked', "t.expect((await t.evidence.json('state.json')).ok).toBe(true);"),
      'state.json': { ok: true },
    });
    const signOff = `project/${await one.sign('review', 'ben', { about: ['spec/**'] })}`;
    await one.sign('', 'ana', { config: true });
    await one.upheld('accept', '--reason', 'No browser');
    const { file, exitCode } = await packOf(one, '--with-evidence', '--key', one.key('ana'), '--as', 'ana');
    const signers = path.join(one.root, 'upheld.signers');
    const states = ({ signatures }) => signatures.map(({ state }) => state);
    const [plain, signed] = [await verify(file), await verify(file, { signers, rerun: true })];
    expect([exitCode, plain.faults, plain.unchecked, states(plain)]).toEqual([
      0,
      [],
      [],
      Array(3).fill('not verified'),
    ]);
    expect([signed.exitCode, states(signed), signed.rerun]).toEqual([
      0,
      Array(3).fill('verified'),
      [{ id: 'checked', check: 'holds', result: 'same' }],
    ]);

    const folder = path.join(temporaryFolder(), 'pack');
    const members = membersOf(file);
    for (const [name, bytes] of members) one.write({ [path.relative(one.root, path.join(folder, name))]: bytes });
    cpSync(signers, path.join(folder, '../allowed_signers'));
    const commands = String(members.get('README.txt')).match(/(?<=^ {2})(sha256sum|ssh-keygen) .*/gm);
    expect(commands).toHaveLength(2);
    expect(String(execFileSync('sh', ['-ec', commands.join('\n')], { cwd: folder }))).toContain(
      'Good "upheld" signature for ana',
    );
    expect([...members.keys()].filter((name) => name.includes('signers'))).toEqual([]);

    const damaged = await verify(
      repacked(file, { 'site/404.html': 'Other', 'site/.nojekyll': null, 'site/new.html': '' }),
    );
    expect([damaged.exitCode, faultsOf(damaged)]).toEqual([
      1,
      ['missing site/.nojekyll', 'changed site/404.html', 'extra site/new.html'],
    ]);

    const named = (report, id) => report.requirements.find((each) => each.id === id);
    const turnGreen = (report, id) => {
      Object.assign(named(report, id), {
        status: 'pass',
        reasons: [],
        checks: named(report, 'review').checks,
        clauses: named(report, 'review').clauses,
      });
      Object.assign(report.summary, { pass: report.summary.pass + 1, gap: report.summary.gap - 1 });
    };
    const forgeries = [
      [{ 'report.json': edited((report) => (named(report, 'open').status = 'pass')) }, 'status open'],
      [{ 'report.json': edited((report) => turnGreen(report, 'owed')) }, 'status owed'],
      [{ 'report.json': edited((report) => report.requirements.splice(1, 1)) }, 'status open'],
      [{ 'report.json': edited((report) => (named(report, 'checked').text = 'It MAY.')) }, 'status checked'],
      [
        {
          'report.json': edited((report) =>
            Object.assign(report.decisions[0], { verdict: 'go', blockers: [], requirements: [] }),
          ),
        },
        'status',
      ],
      [{ 'report.json': '{}' }, 'changed report.json'],
      [{ 'dossier.html': (html) => html.replaceAll('>gap<', '>pass<') }, 'changed dossier.html'],
      [
        { 'site/spec/main/index.html': (html) => html.replace('data-status="gap"', 'data-status="pass"') },
        'changed site/spec/main/index.html',
      ],
      [
        { 'site/spec/main/index.html': (html) => html.replaceAll('data-look="gap"', 'data-look="pass"') },
        'changed site/spec/main/index.html',
      ],
      [{ 'site/spec/main/index.html': null }, 'missing site/spec/main/index.html'],
      [
        { 'site/badges/decisions/launch.svg': (svg) => svg.replaceAll('waiting', 'go') },
        'changed site/badges/decisions/launch.svg',
      ],
      [{ 'requirements.xlsx': 'Other' }, 'changed requirements.xlsx'],
      [{ 'project/state.json': '{}' }, 'changed project/state.json'],
      [{ 'project/checks/a.check.ts': null }, 'missing project/checks/a.check.ts'],
      [{ [signOff]: null }, 'status review'],
      [{ 'SHA256SUMS.sig': null }, 'missing SHA256SUMS.sig'],
    ];
    for (const [changes, fault] of forgeries)
      expect(faultsOf(await verify(repacked(file, changes, { sums: true }))), fault).toContain(fault);

    const redone = repacked(file, { 'site/404.html': 'Other' }, { sums: true });
    const byStranger = await signMessage(String(membersOf(redone).get('SHA256SUMS')), one.key('cy'));
    const withKey = { 'SHA256SUMS.sig': byStranger };
    for (const copy of [
      redone,
      repacked(redone, withKey),
      repacked(file, { 'SHA256SUMS.sig': null, 'pack.json': edited((data) => delete data.signer) }, { sums: true }),
    ]) {
      const found = await verify(copy, { signers, rerun: true });
      expect([faultsOf(found), found.rerun]).toEqual([expect.arrayContaining(['signature SHA256SUMS.sig']), undefined]);
    }
  });

  test("the worked example reaches go by its README's steps, and its pack keeps the target secret", async () => {
    const one = project();
    cpSync(new URL('../../../docs/examples/sandbox-rollout', import.meta.url), one.root, {
      recursive: true,
      filter: (file) => !/[\\/](dist|\.upheld)$/.test(file),
    });
    const hasChromium = !!findChromium(one.root);
    const { file, exitCode } = await packOf(one, '--with-evidence', ...(hasChromium ? ['--pdf'] : []));
    expect(exitCode).toBe(0);
    expect(unpacked(readFileSync(file))).not.toMatch(/inbox-7c41|pilot-inbox/);
    if (hasChromium)
      expect(String(membersOf(file).get('dossier.pdf'))).toMatch(/(?=[^]*\/StructTreeRoot)[^]*\/Outlines/);
    const again = await verify(file, { rerun: true });
    expect([again.exitCode, again.faults]).toEqual([3, []]);
    expect(again.rerun.filter(({ result }) => result !== 'same').map(({ id }) => id)).toEqual([
      'send.content',
      'send.target',
      'send.record',
    ]);

    const relay = createServer((_, reply) => reply.end());
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void relay.close());
    const steps = [
      ...one
        .read('README.md')
        .split('## The steps')[1]
        .matchAll(/```sh\n([^]*?)```/g),
    ]
      .map(([, step]) => step)
      .join('');
    const script = steps
      .replace(/^ *node -e .*\n/m, '')
      .replace('4750', relay.address().port)
      .replaceAll('../reviewer-key', path.join(temporaryFolder(), 'key'))
      .replace(/^ *upheld /gm, `"${process.execPath}" "${cli}" `);
    const shell = spawn('sh', ['-ec', script], { cwd: one.root, env: one.env });
    let output = '';
    for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (output += text));
    expect(await once(shell, 'close'), output).toEqual([0, null]);
    expect(output).toMatch(/^ *go +Enable production/m);
  });

  test('a key that signers does not know writes no pack', async () => {
    const one = signedProject(['a']);
    const { file, exitCode } = await packOf(one, '--key', keyring('eve').key('eve'), '--as', 'ana');
    expect([exitCode, existsSync(file)]).toEqual([2, false]);
  });
});

test('no spelling or wrapping of a redacted value reaches a pack', async () => {
  const secret = 'tell&none-8841';
  const files = {
    'plain.json': JSON.stringify({ token: secret }),
    'wide.txt': Buffer.from(`\ufeffsaid ${secret}`, 'utf16le'),
    'escaped.xml': '<said>tell&amp;none-8841</said>',
    'nested.zip': zipSync({ 'inner.gz': gzipSync(`said ${secret}`) }),
    'unread.yaml': 'token: tell-nobody-8841',
    'case.xml': '<failure message="{&quot;token&quot;: &quot;tell-nobody-8841&quot;}"/>',
    'property.xml': '<property name="token" value="tell-nobody-8841"/>',
    'scan.pdf': '%PDF-1.7',
    'harmless.txt': 'Nothing here',
  };
  const one = project({
    ...files,
    'upheld.yaml': { redact: ['token'], site: { public: 'public' } },
    'public/note.txt': secret,
    'spec/main.md': requirement('a', `It MUST NOT say ${secret} aloud.`),
    'checks/a.check.ts': checkFile(
      'a',
      `t.expect((await t.evidence.json('plain.json')).token).toBe('${secret}'); for (const file of ${JSON.stringify(Object.keys(files))}) await t.evidence.sha256(file);`,
    ),
  });
  const { file, exitCode } = await packOf(one, '--with-evidence');
  expect([exitCode, unpacked(readFileSync(file)).match(/none-8841|nobody-8841/g)]).toEqual([0, null]);
  const { leftOut } = JSON.parse(membersOf(file).get('pack.json'));
  expect(leftOut.map((each) => path.basename(each.file)).sort()).toEqual(
    [...Object.keys(files).slice(0, -1), 'a.check.ts', 'main.md', 'note.txt'].sort(),
  );
  expect(await verify(file)).toMatchObject({
    exitCode: 3,
    faults: [],
    unchecked: [expect.stringContaining('lacks project/spec/main.md')],
  });
  expect((await one.upheld('verify', file)).stdout).toMatch(/lacks project[^]*Cannot tell: see the limits/);
});

test("a redacted value reaches no pack through highlighted code, a heading's anchor or the site's links", async () => {
  const secret = 'Tell.None-8841';
  const address = `https://example.org/${secret}/`;
  const one = project({
    'plain.json': { token: secret },
    'upheld.yaml': {
      redact: ['token'],
      site: { url: address, repository: address, links: [{ label: 'Console', href: address }] },
    },
    'spec/main.md': `# For ${secret}\n\n## To ${secret}\n\n\`\`\`js\nsend(${secret}, 2);\n\`\`\`\n\n${requirement('a')}`,
    'spec/more.adoc': `= More\n\n== From ${secret}\n\nWords.\n`,
    'spec/links.md': '# Links\n\nSee [there](main.md#to-tellnone-8841).\n',
    'checks/a.check.ts': checkFile('a', "t.expect((await t.evidence.json('plain.json')).token).toBeTruthy();"),
  });
  const { file, exitCode } = await packOf(one);
  expect([exitCode, unpacked(readFileSync(file)).match(/tell.?none/gi)]).toEqual([0, null]);
  const page = String(membersOf(file).get('site/spec/main/index.html'));
  expect(page.replace(/<[^>]*>/g, '')).toContain('send([redacted], 2);');
  expect((await verify(file)).faults).toEqual([]);
});

test('a pack whose decision waits for a child can be verified and compared', async () => {
  const one = project({
    'spec/main.md': requirement('parent') + markdownRequirement('child', 'It MUST hold.', 'refines="parent"'),
    'upheld.yaml': { decisions: [{ id: 'launch', requires: ['parent'] }] },
  });
  const { file } = await packOf(one);
  const [{ blockers }] = JSON.parse(membersOf(file).get('report.json')).decisions;
  expect(blockers).toMatchObject([{ id: 'parent', causes: [{ id: 'child' }] }]);
  expect(await verify(file)).toMatchObject({ exitCode: 0, faults: [] });
  expect((await one.upheld('diff', file, file)).stdout).toContain('No changes.');
});

test('verify and diff say that a gate holds only with waivers', async () => {
  const one = project({
    'spec/main.md': requirement('a'),
    'upheld.yaml': {
      approvers: ['ana'],
      waivers: [{ requirement: 'a', by: 'ana', reason: 'Later', expires: '2999-01-01' }],
      decisions: [{ id: 'launch', requires: ['a'], enforce: true }],
    },
  });
  const { file } = await packOf(one);
  expect((await one.upheld('verify', file)).stdout).toMatch(/1 gap\. The gate holds with waivers[^]*intact.*waivers/);
  expect((await one.upheld('diff', file, file)).stdout).toMatch(/^New: .*holds with waivers/m);

  const withPdf = await verify(repacked(file, { 'dossier.pdf': '%PDF-1.7' }, { sums: true }));
  expect(withPdf.unchecked).toEqual([expect.stringContaining('dossier.pdf cannot be compared')]);
});

test('a rerun tells a result that differs from one that it cannot have, and grants the pack nothing', async () => {
  const one = project({
    'spec/main.md': ['steady', 'fickle', 'granted', 'broken'].map((id) => requirement(id)).join(''),
    'upheld.yaml': { sandbox: { env: ['PACK_TEST_WORD'], allow: ['network'] } },
    'checks/steady.check.ts': checkFile('steady', "t.expect(await t.evidence.text('a.txt')).toBe('a');"),
    'checks/fickle.check.ts': checkFile('fickle', "t.expect('PACK_TEST_WORD' in process.env).toBe(true);"),
    'checks/granted.check.ts': checkFile('granted', 't.expect(1).toBe(1);', "{ needs: ['network'] }"),
    'checks/broken.check.ts': checkFile('broken', 't.expect(1).toBe(2);'),
    'a.txt': 'a',
  });
  process.env.PACK_TEST_WORD = one.env.PACK_TEST_WORD = 'open-sesame';
  onTestFinished(() => void delete process.env.PACK_TEST_WORD);
  const { file, exitCode } = await packOf(one);
  expect([exitCode, faultsOf(await verify(file)), (await verify(file, { integrityOnly: true })).exitCode]).toEqual([
    1,
    ['gate'],
    0,
  ]);
  const { rerun, exitCode: code } = await verify(file, { rerun: true, integrityOnly: true });
  expect([code, Object.fromEntries(rerun.map(({ id, result }) => [id, result]))]).toEqual([
    1,
    { steady: 'not-run', fickle: 'differs', granted: 'not-run', broken: 'same' },
  ]);
  expect(rerun.find(({ id }) => id === 'granted').message).toMatch(/^it is denied here \(network [^:]*\)$/);
});

test('uncommitted changes are refused, and an interrupted pack leaves the earlier one', async () => {
  const one = project({
    'spec/main.md': requirement('a'),
    'checks/a.check.ts': checkFile('a', 'await new Promise((end) => setTimeout(end, 25_000));'),
  });
  one.commit();
  one.write({ 'notes.txt': '' });
  const refused = await one.upheld('pack', '--out', 'pack.zip');
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('uncommitted changes: notes.txt')]);

  one.write({ 'notes.txt': null, 'pack.zip': 'An earlier one' });
  const TMPDIR = temporaryFolder();
  const child = spawn(process.execPath, [cli, 'pack', '--out', 'pack.zip', '--sandbox', 'node'], {
    cwd: one.root,
    env: { ...one.env, TMPDIR },
  });
  await expect.poll(() => readdirSync(TMPDIR).join(), { timeout: 20_000 }).toContain('upheld-scratch-');
  child.kill('SIGINT');
  await once(child, 'close');
  expect(readdirSync(one.root).filter((name) => name.includes('zip'))).toEqual(['pack.zip']);
  expect(readFileSync(path.join(one.root, 'pack.zip'), 'utf8')).toBe('An earlier one');

  // It stays, and is no uncommitted work.
  one.write({ 'pack.zip': null, 'checks/a.check.ts': checkFile('a', 'expect(1).toBe(1);') });
  one.commit();
  one.write({ 'pack.zip': 'An earlier one' });
  expect((await one.upheld('pack', '--out', 'pack.zip')).stderr).not.toContain('uncommitted');
  expect(readFileSync(path.join(one.root, 'pack.zip'), 'latin1')).toMatch(/^PK/);
});

test('a hostile archive is refused before anything is unpacked', async () => {
  const folder = temporaryFolder();
  const zipOf = (members) => Buffer.from(zipSync({ SHA256SUMS: Buffer.from(''), ...members }, { level: 0 }));
  const text = Buffer.from('x');
  const huge = zipOf({});
  huge.writeUInt32LE(2 ** 30, huge.indexOf('PK\x01\x02') + 24);
  huge.writeUInt16LE(8, huge.indexOf('PK\x01\x02') + 10);
  const cases = [
    [zipOf({ 'project/../../out': text }), 'leads out'],
    [zipOf({ '/out': text }), 'leads out'],
    [
      Buffer.from(
        zipOf({ 'one.txt': text, 'two.txt': text }).toString('latin1').replaceAll('two.txt', 'one.txt'),
        'latin1',
      ),
      'twice',
    ],
    [zipOf({ 'project/link': [text, { os: 3, attrs: 0o120777 * 2 ** 16 }] }), 'is a link'],
    [zipOf({ 'project/.git/config': text }), 'no pack holds'],
    [huge, 'past the limit'],
    [zipSync({ 'other.txt': text }), 'is not a pack'],
    [zipOf({}).subarray(0, 60), 'is refused'],
  ];
  for (const [bytes, why] of cases) {
    writeFileSync(path.join(folder, 'pack.zip'), bytes);
    await expect(verify(path.join(folder, 'pack.zip')), why).rejects.toThrow(why);
  }
  expect(spawnSync(process.execPath, [cli, 'verify', 'pack.zip'], { cwd: folder }).status).toBe(2);
});

test('diff names what changed between two packs, though no status did', async () => {
  const limited = (most, took) => ({
    'checks/a.check.ts': checkFile('a', `t.expect((await t.evidence.json('run.json')).took).toBeLessThan(${most});`),
    'run.json': { took },
  });
  const one = project({ 'spec/main.md': requirement('a'), ...limited(10, 5) });
  const old = await packOf(one);
  one.write(limited(100, 50));
  const { file } = await packOf(one);
  const notes = path.join(temporaryFolder(), 'notes.md');
  const { stdout, exitCode } = await one.upheld('diff', old.file, file, '--reporter', `markdown=${notes}`);
  expect(exitCode).toBe(0);
  for (const said of [stdout, readFileSync(notes, 'utf8')])
    expect(said).toMatch(/asserts something else[^]*toBeLessThan\(100\)[^]*run\.json changed/);
});
