import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject } from '../../tooling/testing/specs.ts';

const SHARDS = [1, 2, 3].map((index) => `upheld-shard-${index}-of-3.json`);
const timeless = (report) => ({ ...report, run: { ...report.run, startedAt: '' } });

async function sharded() {
  const repository = project({
    ...passingProject('a', 'b', 'c', 'd'),
    'checks/both.check.ts': checkFile(`check(['a', 'd'], 'both', (t) => t.missing('a log'));`),
    'upheld.yaml': 'tests: [junit.xml]\ndecisions: [{ id: ship, requires: ["*"] }]',
    'junit.xml': '<testsuite name="s"><testcase name="[b] works"/></testsuite>',
    '.gitignore': 'all.json\ndist\n',
  });
  await repository.upheld('accept');
  repository.write({ 'state.json': { a: true, b: true, c: false, d: true } });
  repository.commit();
  for (const index of [1, 2, 3]) expect((await repository.upheld('check', '--shard', `${index}/3`)).exitCode).toBe(0);
  return repository;
}

test('merged shards equal the unsharded report, which builds without a rerun', async () => {
  const { json, upheld, read } = await sharded();
  const [whole, merged] = [
    await json('check'),
    await json('merge', ...SHARDS.toReversed(), '--reporter', 'json=all.json'),
  ];
  expect([merged.exitCode, timeless(merged.report)]).toEqual([1, timeless(whole.report)]);

  expect((await upheld('build', '--report', 'all.json', '--no-search')).exitCode).toBe(1);
  expect(JSON.parse(read('dist/report.json')).summary).toEqual(whole.report.summary);
});

test('merge and build --report refuse what is not the whole of this very project', async () => {
  const { json, upheld, write, read, commit } = await sharded();
  await upheld('merge', ...SHARDS, '--reporter', 'json=all.json');
  async function refuses(text, ...args) {
    const { report, exitCode } = await json(...args);
    expect([exitCode, report.diagnostics[0].message]).toEqual([2, expect.stringContaining(text)]);
  }
  await refuses('3/3 is missing', 'merge', ...SHARDS.slice(0, 2));
  await refuses('repeated', 'merge', ...SHARDS, SHARDS[0]);
  await refuses('not a shard', 'merge', 'all.json');
  await refuses('not a report', 'merge', 'state.json');
  await refuses('cannot be read', 'merge', 'absent.json');
  await refuses('partial', 'build', '--report', SHARDS[0]);

  const source = read('checks/c.check.ts');
  write({ 'checks/c.check.ts': `${source}// edited` });
  await refuses('checks/c.check.ts differs', 'merge', ...SHARDS);
  write({ 'checks/c.check.ts': source, 'spec/more.md': markdownRequirement('e') });
  await refuses('e differs', 'build', '--report', 'all.json');
  write({ 'spec/more.md': null });
  commit();
  await upheld('check', '--shard', '1/3');
  await refuses('commit', 'merge', ...SHARDS);
});

test('build --report warns of a report made at another commit', async () => {
  const { json, upheld, write, commit } = project({ ...passingProject('a'), '.gitignore': 'all.json\ndist\n' });
  const warned = async (...flags) => {
    const { report } = await json('build', '--report', 'all.json', '--no-search', ...flags);
    return report.diagnostics.some(({ code }) => code === 'other-commit');
  };
  commit();
  await upheld('check', '--reporter', 'json=all.json');
  expect(await warned()).toBe(false);
  write({ 'notes.txt': 'No check reads this.' });
  commit();
  expect(await warned('--frozen')).toBe(true);
});

test('a refused merge replaces the report of an earlier one', async () => {
  const { upheld, read } = await sharded();
  await upheld('merge', ...SHARDS, '--reporter', 'json=all.json');
  await upheld('merge', SHARDS[0], '--reporter', 'json=all.json');
  expect(JSON.parse(read('all.json')).gate.verdict).toBe('invalid');
});

test('build --report obeys --frozen, --base and --ci, though the report was made without them', async () => {
  const { upheld, write, commit } = project(passingProject('a', 'b'));
  const build = async (...flags) => {
    expect((await upheld('check', '--reporter', 'json=all.json')).exitCode).toBe(0);
    return (await upheld('build', '--report', 'all.json', '--no-search', ...flags)).exitCode;
  };
  expect(await build('--frozen')).toBe(1);
  await upheld('accept');
  commit();
  expect(await build('--frozen', '--base', 'main')).toBe(0);
  write({ 'checks/a.check.ts': checkFile(`check('a', 'is on', (t) => t.blocked('the relay'));`) });
  expect(await build('--ci')).toBe(3);
  write({ 'upheld.lock': null, 'state.json': null });
  expect(await build('--base', 'main')).toBe(1);
});
