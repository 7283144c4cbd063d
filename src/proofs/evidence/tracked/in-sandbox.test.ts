import { chmodSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { backendConfig, byName, checksProject, OS_BACKENDS, resultsOf } from '../../../tooling/testing/sandboxes.ts';

const FILES = {
  '.gitignore': '.env\n.envs/live\n.upheld',
  '.env': 'A=1',
  '.env.example': 'DEBUG=false',
  '.env.mine': 'A=',
  '.envs/sample': 'DEBUG=false',
  '.envs/live': 'A=1',
  '.hooks/run.sh': 'true',
  'logo.bin': Buffer.from([1, 0, 2]),
  Dockerfile: 'FROM node:22\nUSER app',
  'bad/root.txt': 'FROM node:22\nUSER root',
  'a.zip': zipSync({ 'main.tf': Buffer.from('open = false') }),
};

const debugIn = (file) => [{}, `t.expect((await t.evidence.dotenv('${file}')).DEBUG).toBe('false');`];
const outcomes = (results) => Object.fromEntries(Object.entries(results).map(([name, { outcome }]) => [name, outcome]));

const CHECKS = {
  'tracked .env': debugIn('.env.example'),
  'tracked in a .env folder': debugIn('.envs/sample'),
  'untracked .env': debugIn('.env'),
  'untracked in a .env folder': debugIn('.envs/live'),
  'edits ignored': debugIn('.env.mine'),
  facts: [
    {},
    `t.expect(await t.evidence.tracked(['**/*.{sh,bin}', 'untracked.txt'])).toEqual([
      { id: '.hooks/run.sh', path: '.hooks/run.sh', size: 4, executable: true, binary: false },
      { id: 'logo.bin', path: 'logo.bin', size: 3, executable: false, binary: true },
    ]);`,
  ],
  'none, under a control': [
    { rejects: [{ 'a.pem': 'bad/root.txt' }] },
    "t.expect(await t.evidence.tracked('**/*.pem')).toEqual([]);",
  ],
  'a loop over none': [{}, "t.expect((await t.evidence.tracked('*.pem')).every(({ size }) => size < 9)).toBe(true);"],
  'a reader, under a control': [
    { rejects: [{ Dockerfile: 'bad/root.txt' }] },
    "t.expect((await t.evidence.dockerfile('Dockerfile')).final.user).not.toBe('root');",
  ],
  'in an archive': [
    {},
    "t.expect((await (await t.evidence.zip('a.zip')).hcl('main.tf')).attributes.open).toBe(false);",
  ],
  'in a text': [{}, "t.expect((await t.evidence.of('out/a.ini', 'b = c').ini('**/*.ini')).b).toBe('c');"],
};

const OUTCOMES = {
  ...Object.fromEntries(Object.keys(CHECKS).map((name) => [name, 'pass'])),
  'untracked .env': 'blocked',
  'untracked in a .env folder': 'blocked',
  'edits ignored': 'blocked',
  'a loop over none': 'missing',
};

function committed(sandbox) {
  const site = checksProject({ sandbox }, CHECKS, FILES);
  chmodSync(path.join(site.root, '.hooks/run.sh'), 0o755);
  site.commit();
  site.git('update-index', '--assume-unchanged', '.env.mine');
  site.write({ '.env.mine': 'A=1', 'untracked.txt': '' });
  return site;
}

test.for([...OS_BACKENDS, 'node'])(
  'under %s a check sees what git tracks, and no other .env file',
  async (backend, context) => {
    const results = await resultsOf(committed(backendConfig(context, backend)));
    expect(outcomes(results)).toEqual(OUTCOMES);
    expect(results['in a text'].receipts.at(-1)).toMatchObject({ kind: 'read', path: '<text>/out/a.ini' });
    expect(results.facts.receipts[0]).toEqual({ kind: 'glob', pattern: '**/*.{sh,bin}', matches: 2, tracked: true });
  },
);

test('with --at, the files are those of the commit', async () => {
  const site = committed({});
  site.write({ 'late.pem': '' });
  site.git('add', 'late.pem');
  const results = byName((await site.json('check', '--at', 'HEAD')).requirement('a.one'));
  expect(outcomes(results)).toMatchObject({ 'tracked .env': 'pass', facts: 'pass', 'none, under a control': 'pass' });
});

test('outside a repository nothing is known to be untracked', async () => {
  const results = await resultsOf(checksProject({}, CHECKS, FILES));
  expect(outcomes(results)).toMatchObject({ 'tracked .env': 'blocked', 'none, under a control': 'blocked' });
});
