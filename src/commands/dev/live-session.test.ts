import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createLiveSession } from './live-session.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

// Each run of a check leaves a new stamp, which shows whether it was run again.
const stamped = (id, reading) =>
  `check('${id}', 'it', async (t) => { t.expect(Math.random()).toBeDefined(); t.expect(${reading}).toBeTruthy(); });`;

test('the first answer reruns just the checks whose sources or receipts changed, and the last reruns all', async () => {
  const { root, write } = project({
    'spec/a.md': ['read', 'absent', 'glob', 'helper'].map((id) => markdownRequirement(id)).join(''),
    'checks/a.check.ts': checkFile(
      stamped('read', `await t.evidence.json('on.json')`),
      stamped('absent', `await t.evidence.text('later.txt')`),
      stamped('glob', `await t.evidence.glob('logs/*.log', { allowEmpty: true })`),
    ),
    'checks/b.check.ts': checkFile(`import { on } from './shared.ts';`, stamped('helper', 'on')),
    'checks/shared.ts': 'export const on = true;',
    'on.json': 'true',
  });
  const session = createLiveSession({ root });
  onTestFinished(session.close);
  const { signal } = new AbortController();
  let { report } = await session.refresh([], signal, () => expect.unreachable());

  async function rerunAfter(files) {
    const stamps = new Map(report.requirements.map(({ id, checks }) => [id, checks[0]?.assertions[0].actual]));
    write(files);
    const rerunIn = ({ requirements }) =>
      requirements.filter(({ id, checks }) => checks[0]?.assertions[0].actual !== stamps.get(id));
    let first;
    ({ report } = await session.refresh(Object.keys(files), signal, (data) => (first = data.report)));
    expect(rerunIn(report)).toHaveLength(report.gate.verdict === 'invalid' ? 0 : 4);
    return rerunIn(first ?? report).map(({ id, status }) => `${id} ${status}`);
  }
  expect(await rerunAfter({ 'spec/b.md': markdownRequirement('new') })).toEqual([]);
  expect(await rerunAfter({ 'on.json': 'false' })).toEqual(['read gap']);
  expect(await rerunAfter({ 'later.txt': 'here' })).toEqual(['absent pass']);
  expect(await rerunAfter({ 'logs/a.log': '' })).toEqual(['glob pass']);
  expect(await rerunAfter({ 'checks/shared.ts': 'export const on = false;' })).toEqual(['helper gap']);
  expect(await rerunAfter({ 'upheld.yaml': 'title: New' })).toHaveLength(4);

  await rerunAfter({ 'spec/b.md': markdownRequirement('read'), 'on.json': 'true' });
  expect(report.gate.verdict).toBe('invalid');
  expect(await rerunAfter({ 'spec/b.md': null })).toContain('read pass');
});

test('results are outdated by a commit, and by their age once someone reads them', async () => {
  const { root, commit } = project({ 'spec/a.md': markdownRequirement('a') });
  const session = createLiveSession({ root });
  onTestFinished(session.close);
  await session.refresh([], new AbortController().signal, () => undefined);
  expect(await session.outdatedBy(true)).toBeUndefined();
  commit();
  expect([await session.outdatedBy(false), await session.outdatedBy(true)]).toEqual(['The commit changed', undefined]);

  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => clock.mockRestore());
  expect([await session.outdatedBy(false), await session.outdatedBy(true)]).toEqual([undefined, 'Time has passed']);
});

test('evidence beside the project, and what git tracks, are compared too', async () => {
  const beside = project({ 'on.json': 'true' });
  const folder = `../${path.basename(beside.root)}`;
  const { root, commit, git, write } = project({
    'upheld.yaml': `sandbox: { readOnly: ['${folder}'] }`,
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      stamped('a', `[await t.evidence.json('${folder}/on.json'), await t.evidence.tracked()]`),
    ),
  });
  commit();
  write({ 'key.pem': '' });
  const session = createLiveSession({ root });
  onTestFinished(session.close);
  await session.refresh([], new AbortController().signal, () => undefined);
  expect(session.changedOnDisk()).toEqual([]);
  beside.write({ 'on.json': 'false' });
  git('add', 'key.pem');
  expect(session.changedOnDisk()).toEqual([`${folder}/on.json`, '.git/index']);
});

test('no refresh keeps the tree of the base', async () => {
  const { root, commit } = project({ 'spec/a.md': markdownRequirement('a') });
  const base = commit();
  const temporary = temporaryFolder();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const session = createLiveSession({ root, base });
  onTestFinished(session.close);
  const { report } = await session.refresh([], new AbortController().signal, () => undefined);
  expect([report.run.base.commit, readdirSync(temporary)]).toEqual([base, []]);
});
