import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readersOn } from '../../../tooling/testing/evidence.ts';
import { temporaryFolder } from '../../../tooling/testing/project.ts';

const READERS = ['text', 'json', 'yaml', 'toml', 'bytes', 'sha256', 'exists', 'glob', 'zip', 'junit'];

describe.each(READERS)('%s', (reader) => {
  test('is blocked by a hidden path, also through a link', async () => {
    const { evidence, root, view, missing } = readersOn();
    view.hidden.push(path.join(root, '.env'), path.join(root, '.git'));
    symlinkSync('.env', path.join(root, 'link'));
    for (const file of ['.env', '.git/config', 'link']) {
      await expect(evidence[reader](file)).rejects.toMatchObject({ stopped: 'blocked' });
    }
    expect(missing).toEqual([]);
  });

  test('refuses a path that leaves the project, whether or not anything is there', async () => {
    const { evidence, root } = readersOn();
    const outside = temporaryFolder();
    writeFileSync(path.join(outside, 'a'), '1');
    symlinkSync(outside, path.join(root, 'folder'));
    symlinkSync(path.join(outside, 'absent'), path.join(root, 'dangling'));
    for (const file of [
      path.relative(root, `${outside}/a`),
      `${outside}/a`,
      `${root}-twin/a`,
      'folder/a',
      'dangling',
    ]) {
      await expect(evidence[reader](file)).rejects.toThrow('leads out of the project');
    }
  });
});

test('reads scratch, the paths that config adds, and links that stay inside', async () => {
  const { evidence, root, view, receipts } = readersOn({ 'real/a': '1' });
  const shared = temporaryFolder();
  view.readOnly.push(shared);
  writeFileSync(path.join(shared, 'b'), '2');
  writeFileSync(path.join(view.scratch, 'c'), '3');
  symlinkSync('real', path.join(root, 'link'));
  const files = ['link/a', `${shared}/b`, `${view.scratch}/c`];
  expect(await Promise.all(files.map((file) => evidence.json(file)))).toEqual([1, 2, 3]);
  expect(receipts.map((receipt) => receipt.path)).toEqual(['link/a', `${shared}/b`, '<scratch>/c']);
  expect(await evidence.glob(`${shared}/*`)).toEqual([`${shared}/b`]);
});

test('a loop of links is an error, and a link back up is not walked', async () => {
  const { evidence, root } = readersOn({ 'in/a': '' });
  symlinkSync('loop', path.join(root, 'loop'));
  symlinkSync('..', path.join(root, 'in/up'));
  await expect(evidence.exists('loop')).rejects.toThrow('loop of symbolic links');
  expect(await evidence.glob('in/**')).toEqual(['in/a']);
});

describe('glob', () => {
  const files = [
    'a.json',
    'in/b.json',
    'in/deep/c.yml',
    '.github/d.yml',
    '.cache/e.yml',
    'copy (1).zip',
    'cafe\u0301.txt',
  ];
  function readers() {
    const made = readersOn(Object.fromEntries(files.map((file) => [file, ''])));
    made.view.hidden.push(path.join(made.root, '.git'), path.join(made.root, 'in/.env'));
    mkdirSync(path.join(made.root, 'folder.json'));
    return made;
  }

  test.each([
    ['**/*.json', ['a.json', 'in/b.json']],
    ['./in/**', ['in/b.json', 'in/deep/c.yml']],
    ['*/*/*.{yml,yaml}', ['in/deep/c.yml']],
    ['**/*.yml', ['.github/d.yml', 'in/deep/c.yml']],
    [['**/*.yml', '!.github/**'], ['in/deep/c.yml']],
    ['.github/*', ['.github/d.yml']],
    [
      ['in/**', 'a.json', '!**/deep/**'],
      ['a.json', 'in/b.json'],
    ],
    ['* (1).zip', ['copy (1).zip']],
    ['caf\u00e9*', ['cafe\u0301.txt']],
    ['absent/*', []],
  ])('%j finds %j', async (pattern, expected) => {
    expect(await readers().evidence.glob(pattern)).toEqual(expected);
  });

  test.each(['**/.env*', '.git/**', '.*/config'])('%s could match a hidden file, so it is blocked', async (pattern) => {
    await expect(readers().evidence.glob(pattern)).rejects.toMatchObject({ stopped: 'blocked' });
  });

  test.each(['{in/deep,x}/*', 'in/', '!a.json', 'in'])('%s is an error, not an empty list', async (pattern) => {
    await expect(readers().evidence.glob(pattern)).rejects.toMatchObject({ stopped: 'error' });
  });
});
