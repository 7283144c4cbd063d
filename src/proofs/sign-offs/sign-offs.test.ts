import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { signedMessage } from '../../model/sign-off-record.ts';
import { formatRecord, parseRecord } from '../../inputs/sign-offs/record-file.ts';
import { cli } from '../../tooling/testing/project.ts';
import { requirement, signedProject } from '../../tooling/testing/signing.ts';
import { requireProgram } from '../../tooling/testing/machine.ts';

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

const at = (day) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(day) });

describe('with real keys', () => {
  beforeEach((context) => void requireProgram(context, 'ssh-keygen'));

  test('nothing that was forged, copied or overtaken counts', async () => {
    const expected = {
      honest: 'pass current',
      note: 'error bad-signature',
      date: 'error bad-signature',
      verdict: 'error bad-signature',
      expiry: 'error bad-signature',
      copy: 'error bad-signature',
      project: 'missing other-project',
      key: 'error bad-signature',
      namespace: 'error bad-signature',
      stripped: 'missing unsigned',
      'stripped-rejection': 'error unsigned current',
      'unknown-key': 'error',
      attachment: 'missing files-changed',
      reviewed: 'missing files-changed',
      'new-file': 'missing files-changed',
      reworded: 'missing other-text',
    };
    const one = signedProject(Object.keys(expected));
    const { sign, edit, write, read, configure, root, key, line } = one;
    write({ 'review.txt': 'Fine\n', 'src/a.ts': 'a', 'deploy/a.toml': 'a' });
    write({ 'signoffs/copy.yaml': read(await sign('honest', 'ana')).replace('"honest"', '"copy"') });
    edit(await sign('note', 'ana'), 'Read it', 'Loved it');
    edit(await sign('date', 'ana'), /date: "\d{4}/g, 'date: "2020');
    edit(await sign('verdict', 'ana', { reject: true }), 'reject', 'approve');
    edit(await sign('expiry', 'ana', { expires: '2998-01-01' }), '2998', '2999');
    edit(await sign('stripped', 'ana'), /signature:[^]*/g, '');
    edit(await sign('stripped-rejection', 'ana', { reject: true }), /signature:[^]*/g, '');
    await sign('stripped-rejection', 'ben');
    edit(await sign('unknown-key', 'ana'), 'note:', 'approved: yes\nnote:');
    await sign('attachment', 'ana', { attach: [path.join(root, 'review.txt')] });
    await sign('reviewed', 'ana', { about: ['src/**'] });
    await sign('new-file', 'ana', { about: ['deploy'] });
    await sign('reworded', 'ana');

    const file = await sign('namespace', 'ana');
    const { record } = parseRecord(read(file));
    const forGit = ['-Y', 'sign', '-q', '-n', 'git', '-f', key('ana')];
    const signature = String(execFileSync('ssh-keygen', forGit, { input: signedMessage(record) }));
    write({ [file]: formatRecord({ ...record, signature }) });
    configure({ project: 'acme/other' });
    await sign('project', 'ana');
    configure({});
    await expect(sign('key', 'ana', { key: key('ben') })).rejects.toThrow('does not let');
    write({ 'upheld.signers': line('ana', 'ben') });
    await sign('key', 'ana', { key: key('ben') });

    write({ 'upheld.signers': line('ana') + line('ben'), 'review.txt': 'Bad\n', 'src/a.ts': 'b', 'deploy/.new': '' });
    edit('spec/main.md', requirement('reworded'), requirement('reworded', 'It MUST be skimmed.'));
    const { states, check, report } = await one.judge();
    expect(states).toEqual(expected);
    expect(report.summary).toMatchObject({ pass: 1, signed: 1 });
    expect(check('reworded').signOff.given[0].diff).toContainEqual({ kind: 'added', text: 'skimmed' });
    expect(check('new-file')).toMatchObject({
      missing: ['approval by ana or ben'],
      signOff: { given: [{ changed: ['deploy/.new'] }], next: { who: ['ana', 'ben'] } },
    });
    expect(check('reviewed').signOff.next.command).toBe(
      `upheld sign reviewed --as NAME --about 'src/**' --note "…" --key FILE`,
    );

    write({ 'signoffs/torn.yaml': '<<<<<<< ours\n: {' });
    expect((await one.judge()).states.honest).toBe('error current');
  });

  test('a CRLF checkout, a byte-order mark and a formatter change nothing', async () => {
    const one = signedProject(['a', 'b']);
    one.write({ 'review.txt': 'One\nTwo\n', 'src/ä.ts': 'a\r\nb\n' });
    const note = 'no: 1 # "é" \u2028 \u001b  \n\ttwo';
    const files = [
      await one.sign('a', 'ana', { note, attach: [path.join(one.root, 'review.txt')], about: ['**/*.ts'] }),
    ];
    files.push(await one.sign('b', 'ben', { note: '1.10', expires: '2999-01-01' }));
    one.write({ [files[1]]: stringify(parse(one.read(files[1])), { sortMapEntries: true }) });
    for (const file of [...files, 'review.txt', 'src/ä.ts', 'upheld.signers', 'upheld.yaml', 'spec/main.md'])
      one.edit(file, /\r?\n/g, '\r\n');
    for (const file of [...files, 'upheld.signers']) one.write({ [file]: `\ufeff${one.read(file)}` });
    const { states, check } = await one.judge();
    expect(states).toEqual({ a: 'pass current', b: 'pass current' });
    expect(check('a').signOff.given).toMatchObject([{ note, signed: true, key: expect.stringMatching(/^SHA256:/) }]);
  });

  test('a quorum takes different people with different keys', async () => {
    const one = signedProject(['twice', 'both', 'alias'], {
      approvers: ['ana', 'ben', 'cy'],
      signOffs: [{ match: ['*'], by: ['ana', 'ben', 'cy'], quorum: 2 }],
    });
    one.write({ 'upheld.signers': one.line('ana') + one.line('ben') + one.line('cy', 'ana') });
    for (const [id, name] of [
      ['*', 'ana'],
      ['twice', 'ana'],
      ['both', 'ben'],
    ])
      await one.sign(id, name);
    await one.sign('alias', 'cy', { key: one.key('ana') });
    const { states, check } = await one.judge();
    expect(states).toEqual({
      twice: 'missing current',
      both: 'pass current current',
      alias: 'missing current same-key',
    });
    expect(check('twice')).toMatchObject({
      missing: ['approval 2 of 2 by ana or ben or cy'],
      signOff: { next: { who: ['ben', 'cy'] } },
    });
  });

  test('an approval warns, then lapses; a rejection outlives time, rewording and renaming', async () => {
    const one = signedProject(['approved', 'rejected', 'early'], {
      signOffs: [{ match: ['*'], by: ['ana', 'ben'], validDays: 60 }],
    });
    at('2030-01-01');
    await one.sign('approved', 'ana');
    await one.sign('rejected', 'ana', { reject: true });
    at('2040-01-01');
    await one.sign('early', 'ana');
    await one.sign('rejected', 'ana');
    const on = (day) => (at(day), one.judge());
    expect((await on('2030-01-30')).codes).not.toContain('sign-off-lapsing');
    const lastDay = await on('2030-03-02T23:59Z');
    expect([lastDay.check('approved').signOff.until, lastDay.codes]).toEqual([
      '2030-03-02',
      expect.arrayContaining(['sign-off-lapsing']),
    ]);
    expect((await on('2030-03-03')).states).toEqual({
      approved: 'missing expired',
      rejected: 'fail future rejected',
      early: 'missing future',
    });

    await one.sign('rejected', 'ben');
    one.write({ 'spec/main.md': requirement('renamed', 'It MUST be seen.', 'was="rejected"') });
    expect((await one.judge()).check('renamed').outcome).toBe('fail');
    one.write({ 'spec/main.md': requirement('renamed') });
    expect((await one.judge()).check('renamed').outcome).toBe('fail');
    await one.sign('renamed', 'ana');
    expect((await one.judge()).check('renamed').outcome).toBe('pass');
  });

  test('a narrowed sign-off counts for its target alone', async () => {
    const one = signedProject(['a', 'b'], { targets: { web: {}, server: {} } });
    await one.sign('a', 'ana', { target: 'web' });
    await one.sign('b', 'ana');
    const [a, b] = (await one.judge()).report.requirements;
    expect([a.targets.web.status, a.targets.server.status, a.status, b.status]).toEqual(['pass', 'gap', 'gap', 'pass']);
  });

  test('without ssh-keygen, what is signed is blocked', async () => {
    const one = signedProject(['a']);
    await one.sign('a', 'ana');
    vi.stubEnv('PATH', one.root);
    const { states, codes } = await one.judge();
    expect([states, codes]).toEqual([{ a: 'blocked unverified' }, ['sign-off-unverified']]);
    await expect(one.sign('a', 'ana')).rejects.toThrow('ssh-keygen cannot be run');
  });

  test('a waiver or an exclusion counts only as it was signed', async () => {
    const waivers = ['a', 'b', 'c'].map((id) => ({
      requirement: id,
      by: 'ana',
      reason: 'Pilot',
      expires: '2998-01-01',
    }));
    const notApplicable = [{ match: ['x.*'], by: 'ana', reason: 'No browser' }];
    const one = signedProject(['a', 'b', 'c', 'x.1', 'x.2'], { signOffs: [], waivers, notApplicable });
    async function standing() {
      const { requirements, excluded = [] } = (await one.judge()).report;
      return [
        ...requirements.flatMap((each) => each.waivers.map(({ state }) => state)),
        ...excluded.map(({ id }) => id),
      ].join(' ');
    }
    expect(await standing()).toBe('unsigned unsigned unsigned');
    await one.sign('', 'ana', { config: true });
    expect(await standing()).toBe('unneeded unneeded unneeded x.1 x.2');
    one.configure({ waivers: waivers.with(0, { ...waivers[0], expires: '2999-01-01' }) });
    one.write({ 'spec/more.md': requirement('x.3') });
    for (const id of ['b', 'x.2']) one.edit('spec/main.md', requirement(id), requirement(id, 'It MUST be safe.'));
    expect(await standing()).toBe('unsigned unsigned unneeded x.1');
    one.configure({
      notApplicable: [{ ...notApplicable[0], reason: 'Other' }],
      waivers: waivers.map((each) => ({ ...each, by: 'ben' })),
    });
    expect(await standing()).toBe('unsigned unsigned unsigned');
  });

  test('a change cannot choose its own judges, nor ease or shed a rule unseen', async () => {
    const ids = ['by', 'quorum', 'days', 'swapped', 'deleted', 'answered', 'stricter', 'key', 'approver'];
    const rules = (changes = {}) =>
      ids.map((id) => ({
        match: [id],
        by: ['ana', 'ben', ...(id === 'approver' ? ['cy'] : [])],
        quorum: id === 'quorum' ? 2 : 1,
        validDays: 90,
        ...changes[id],
      }));
    const one = signedProject(ids, { signOffs: rules() });
    for (const id of ['by', 'days', 'swapped', 'stricter']) await one.sign(id, 'ana');
    const rejection = await one.sign('deleted', 'ana', { reject: true });
    await one.sign('answered', 'ana', { reject: true });
    await one.upheld('accept', '--reason', 'Under review');
    one.commit();
    one.git('checkout', '-q', '-b', 'change');

    const eased = {
      by: { by: ['ana', 'ben', 'cy'] },
      quorum: { quorum: 1 },
      days: { validDays: 91 },
      stricter: { by: ['ana'], validDays: 80 },
    };
    one.configure({
      approvers: ['ana', 'ben', 'cy'],
      signOffs: rules(eased).filter(({ match }) => match[0] !== 'swapped'),
    });
    one.write({
      [rejection]: null,
      'upheld.signers': one.line('ana') + one.line('ben', 'cy') + one.line('cy', 'ben'),
      'checks/a.check.ts': "import { check } from 'upheld'; check('swapped', 'sign-off', (t) => t.expect(1).toBe(1));",
    });
    for (const id of ['quorum', 'answered']) await one.sign(id, 'ana');
    await one.sign('key', 'ben', { key: one.key('cy') });
    const { findings, states, report } = await one.judge({ base: 'main' });
    expect([...new Set(findings)].sort()).toEqual([
      ...['by', 'days', 'deleted', 'quorum', 'swapped'].map((id) => `check-removed ${id}`),
      // The new approver, which belongs to no requirement.
      'guard-eased undefined',
      'regressed key',
    ]);
    expect(states).toMatchObject({ key: 'error bad-signature', answered: 'pass current' });
    expect(report.changes.filter(({ kind }) => kind === 'signed').map(({ id }) => id)).toEqual([
      'quorum',
      'answered',
      'key',
    ]);
  });

  test('a rule cannot be narrowed to spare a new requirement, but a reason lifts that', async () => {
    const one = signedProject(['a']);
    await one.upheld('accept');
    one.commit();
    one.configure({ signOffs: [{ match: ['*', '!new'], by: ['ana', 'ben'] }] });
    one.write({ 'spec/new.md': requirement('new') });
    expect((await one.judge({ base: 'main' })).findings).toEqual(['check-removed new']);
    await one.upheld('accept', '--base', 'main', '--reason', 'Needs no review');
    expect((await one.judge({ base: 'main' })).findings).toEqual([]);
  });

  test('approvers and signers come from the base, and keys from the tip', async () => {
    const one = signedProject(['approver', 'withdrawn', 'unsigned'], {
      signOffs: [{ match: ['*'], by: ['ana', 'ben', 'cy'] }],
    });
    one.write({ 'upheld.signers': one.line('ana') + one.line('ben') + one.line('cy') });
    one.commit();
    one.git('branch', 'change');
    one.write({ 'upheld.signers': one.line('ana') + one.line('cy') });
    one.commit();
    one.git('checkout', '-q', 'change');
    one.configure({ approvers: ['ana', 'ben', 'cy'], signers: undefined });
    await one.sign('approver', 'cy');
    await one.sign('withdrawn', 'ben');
    await one.sign('unsigned', 'ana', { key: undefined });
    expect(Object.values((await one.judge()).states)).toEqual(Array(3).fill('pass current'));
    const { states, findings } = await one.judge({ base: 'main' });
    expect(states).toEqual({
      approver: 'missing unauthorised',
      withdrawn: 'error bad-signature',
      unsigned: 'missing unsigned',
    });
    expect(findings).toContain('check-removed unsigned');
  });

  test('a saved report is not believed about sign-offs', async () => {
    const one = signedProject(['a']);
    await one.sign('a', 'ana');
    await one.upheld('check', '--reporter', 'json=saved.json');
    await one.sign('a', 'ben', { reject: true });
    const { requirement: judged } = await one.json('build', '--report', 'saved.json');
    expect(judged('a')).toMatchObject({ status: 'gap', failing: true });
  });

  test('sign shows the text and asks, and writes nothing on bad input', async () => {
    const one = signedProject(['a']);
    const refusals = [
      [{ note: ' ' }, 'needs a note'],
      [{ as: 'cy' }, 'not one of the approvers'],
      [{ key: undefined }, 'only what is signed counts'],
      [{ key: one.key('nobody') }, 'did not sign'],
      [{ expires: '2999-02-30' }, 'is not a date'],
      [{ expires: '2001-01-01' }, 'has passed'],
      [{ attach: [one.key('ana')] }, 'outside the project'],
      [{ about: ['../**'] }, 'matches no file'],
      [{ target: 'web' }, 'Unknown target'],
      [{ config: true }, 'but not both'],
    ];
    for (const [flags, message] of refusals) await expect(one.sign('a', 'ana', flags)).rejects.toThrow(message);
    const args = [cli, 'sign', 'a', '--as', 'ana', '--note', 'Read it', '--key', one.key('ana')];
    const answering = (input) =>
      spawnSync(process.execPath, args, { cwd: one.root, env: one.env, input, encoding: 'utf8' });
    expect(answering('')).toMatchObject({ status: 2, stdout: expect.stringContaining('It MUST be reviewed.') });
    expect(readdirSync(one.root)).not.toContain('signoffs');
    expect(answering('y\n').status).toBe(0);
    expect((await one.upheld('explain', 'a')).stdout).toMatch(/Approved by ana on [\d-]+ \(signed; current\): Read it/);
  });
});
