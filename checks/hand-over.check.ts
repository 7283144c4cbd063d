import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { check, type CheckContext } from 'upheld';
import { covering, fixture } from './fixture.ts';
import { checkFile, checkOf, passing, requirement } from './samples.ts';

const RULE = { match: ['a'], by: ['ana', 'ben'] };

function reviewed(t: CheckContext, config: object = {}) {
  const configure = (more: object) => ({
    'upheld.yaml': { approvers: ['ana', 'ben'], signOffs: [RULE], ...config, ...more },
  });
  const project = fixture(t, { 'spec/main.md': requirement('a'), ...configure({}) });
  return {
    ...project,
    configure: (more: object) => project.write(configure(more)),
    sign: async (name: string, ...flags: string[]): Promise<string> =>
      JSON.parse(
        (await project.upheld('sign', 'a', '--as', name, '--note', 'Read it', '--yes', '--json', ...flags)).stdout,
      ).file,
    outcome: async (...flags: string[]) => (await project.json('check', ...flags)).requirement('a')?.checks[0]?.outcome,
  };
}

check('sign-offs.rule', 'a quorum approves one text', covering('its quorum'), async (t) => {
  const project = reviewed(t, { signOffs: [{ ...RULE, quorum: 2 }] });
  await project.sign('ana');
  t.expect(await project.outcome(), 'one of two').toBe('missing');
  await project.sign('ben');
  t.expect(await project.outcome(), 'two of two').toBe('pass');
  project.write({ 'spec/main.md': requirement('a', 'It MUST rest.') });
  t.expect(await project.outcome(), 'reworded').toBe('missing');
});

check('sign-offs.rule', 'only its author lifts a rejection', covering('A rejection'), async (t) => {
  const project = reviewed(t);
  await project.sign('ana', '--reject');
  await project.sign('ben');
  t.expect(await project.outcome(), 'another approves').toBe('fail');
  await project.sign('ana');
  t.expect(await project.outcome(), 'its author approves').toBe('pass');
});

// ssh-keygen makes no key for a user who has no account, as in a container.
async function newKey(t: CheckContext): Promise<string> {
  const key = path.join(t.scratch, 'key');
  const made = await t.run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', key]);
  if (made.exitCode !== 0) t.blocked('a working ssh-keygen');
  return key;
}

check('sign-offs.signed', 'an edit or another key voids it', covering(), async (t) => {
  const key = await newKey(t);
  const project = reviewed(t, { signers: 'signers', project: 'fixture' });
  const listed = (name: string) => ({ signers: `${name} ${readFileSync(`${key}.pub`)}` });
  project.write(listed('ana'));
  const file = await project.sign('ana', '--key', key);
  t.expect(await project.outcome(), 'as signed').toBe('pass');
  project.write(listed('ben'));
  t.expect(await project.outcome(), "another's key").toBe('error');
  project.write({ ...listed('ana'), [file]: project.read(file).replace('Read it', 'Loved it') });
  t.expect(await project.outcome(), 'edited').toBe('error');
});

check('sign-offs.base', 'a new approver and an eased rule are of no use', covering(), async (t) => {
  const project = reviewed(t);
  await project.upheld('accept');
  await project.commit();
  project.configure({ approvers: ['ana', 'ben', 'cy'], signOffs: [{ ...RULE, by: ['ana', 'ben', 'cy'] }] });
  await project.sign('cy');
  const { report, requirement: judged, exitCode } = await project.json('check', '--base', 'main');
  t.expect([judged('a')?.status, exitCode], 'status and exit code').toEqual(['gap', 1]);
  t.expect(report.gate.findings, 'findings').toContainEqual(t.expect.objectContaining({ rule: 'check-removed' }));
});

async function packed(project: ReturnType<typeof fixture>, ...flags: string[]) {
  await project.commit();
  await project.upheld('pack', '--out', 'pack.zip', '--with-evidence', ...flags);
  return unzipSync(readFileSync(path.join(project.root, 'pack.zip')));
}

const sumOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

check('pack.verify', 'an edited status is found', covering(), async (t) => {
  const project = fixture(t, { ...passing('a'), 'spec/more.md': requirement('b') });
  const members = await packed(project);
  const verify = async (changes: Record<string, Buffer>) => {
    project.write({ 'pack.zip': zipSync({ ...members, ...changes }) });
    return (await project.upheld('verify', 'pack.zip')).exitCode;
  };
  const [report, sums] = [Buffer.from(members['report.json'] ?? []), Buffer.from(members.SHA256SUMS ?? [])];
  const edited = Buffer.from(String(report).replace('"status": "gap"', '"status": "pass"'));
  const [from, to] = [sumOf(report), sumOf(edited)];
  t.expect(await verify({}), 'intact').toBe(0);
  t.expect(await verify({ 'report.json': edited }), 'edited').toBe(1);
  t.expect(
    await verify({ 'report.json': edited, SHA256SUMS: Buffer.from(String(sums).replace(from, to)) }),
    'sums redone',
  ).toBe(1);
});

check('pack.signed', 'an edited overview is found', covering(), async (t) => {
  const key = await newKey(t);
  const project = fixture(t, { ...passing('a'), signers: `ana ${readFileSync(`${key}.pub`)}` });
  const members = await packed(project, '--key', key, '--as', 'ana');
  const verify = async () => (await project.upheld('verify', 'pack.zip', '--signers', 'signers')).exitCode;
  t.expect(await verify(), 'as signed').toBe(0);
  const [page, sums] = [Buffer.from(members['site/index.html'] ?? []), Buffer.from(members.SHA256SUMS ?? [])];
  const edited = Buffer.from(`${page}<p>All is well.</p>`);
  const SHA256SUMS = Buffer.from(String(sums).replace(sumOf(page), sumOf(edited)));
  project.write({ 'pack.zip': zipSync({ ...members, 'site/index.html': edited, SHA256SUMS }) });
  t.expect(await verify(), 'edited, with the sums redone').toBe(1);
});

check('pack.secrets', 'evidence with a secret stays behind', covering(), async (t) => {
  const secret = 'swordfish-4417';
  const members = await packed(
    fixture(t, { ...passing('a'), 'state.json': { a: true, token: secret }, 'upheld.yaml': { redact: ['token'] } }),
  );
  const holding = (text: string) =>
    Object.keys(members).filter((name) => Buffer.from(members[name] ?? []).includes(text));
  t.expect(holding(secret), 'files with the secret').toEqual([]);
  t.expect(holding('project/state.json: it holds a redacted value'), 'files that list it').toEqual(['README.txt']);
});

check('pack.diff', 'a weaker check and new evidence are named', covering(), async (t) => {
  const limited = (most: number, took: number) => ({
    'checks/a.check.ts': checkFile(
      checkOf('a', `t.expect((await t.evidence.json('run.json')).took).toBeLessThan(${most});`),
    ),
    'run.json': { took },
  });
  const project = fixture(t, { 'spec/main.md': requirement('a'), ...limited(10, 5) });
  await project.upheld('check', '--reporter', 'json=old.json');
  project.write(limited(100, 50));
  await project.upheld('check', '--reporter', 'json=new.json');
  const { changes } = JSON.parse((await project.upheld('diff', 'old.json', 'new.json', '--json')).stdout);
  t.expect(changes, 'changes').toMatchObject([
    { kind: 'check-changed', check: 'holds' },
    { kind: 'check-changed' },
    { kind: 'evidence-changed' },
  ]);
});
