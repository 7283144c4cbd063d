import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readersOn } from '../../../tooling/testing/evidence.ts';

function zip(members, options = {}) {
  const encoded = Object.entries(members).map(([name, data]) => [
    name,
    typeof data === 'string' ? strToU8(data) : data,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(encoded), options));
}

/** Changes a field of the first entry in the central directory. */
function patched(bytes, offset, value, size = 4) {
  bytes.writeUIntLE(value, bytes.indexOf('PK\x01\x02') + offset, size);
  return bytes;
}

const open = (bytes) => readersOn({ 'a.zip': bytes }).evidence.zip('a.zip');

test('reads nested archives, backslash names and doubled dots, with receipts', async () => {
  const inner = zip({ 'run\\inputs..json': '{"a": 1}', '__MACOSX/run/._inputs..json': 'junk', 'empty/': '' });
  const { evidence, receipts, missing } = readersOn({ 'in/back (1).zip': zip({ './inner.zip': inner }) });
  const archive = await (await evidence.zip('in/*.zip')).zip('inner.zip');
  expect(await archive.json('**/*inputs*.json')).toEqual({ a: 1 });
  expect([await archive.exists('empty'), await archive.exists('run'), await archive.exists('b')]).toEqual([
    true,
    true,
    false,
  ]);
  await expect(archive.text('log.txt')).rejects.toMatchObject({ stopped: 'stop' });
  expect(missing).toEqual(['in/back (1).zip!/inner.zip!/log.txt']);
  expect(receipts.filter(({ kind }) => kind === 'read').map(({ path }) => path)).toEqual([
    'in/back (1).zip',
    'in/back (1).zip!/inner.zip',
    'in/back (1).zip!/inner.zip!/run/inputs..json',
  ]);
});

test.each([
  ['no top folder', '', {}],
  ['an entry for the top itself', '', { '/': '' }],
  ["Explorer's top folder", 'run (1)\\', {}],
  ["Finder's top folder", 'Ru\u0308ckgabe/', { '__MACOSX/Ru\u0308ckgabe/._inputs.json': 'junk', '.DS_Store': 'junk' }],
])('an archive with %s reads the same', async (_what, top, litter) => {
  const archive = await open(zip({ ...litter, [`${top}inputs.json`]: '1', [`${top}logs/a.txt`]: 'a' }));
  for (const name of ['inputs.json', '*.json', '**/inputs.json', `${top}inputs.json`]) {
    expect(await archive.json(name)).toBe(1);
  }
  expect(await archive.glob(['logs/*', '*.json'])).toEqual(['inputs.json', 'logs/a.txt']);
  expect(await archive.glob(['*.json', '!inputs.json'])).toEqual([]);
  expect(await archive.glob('**')).toHaveLength(2);
  expect([await archive.exists('logs'), await archive.exists('a.txt')]).toEqual([true, false]);
});

test('neither of two folders is taken for the top', async () => {
  const archive = await open(zip({ 'before/log.txt': 'a', 'after/other.txt': 'b' }));
  expect([await archive.exists('log.txt'), await archive.exists('*.txt')]).toEqual([false, false]);
});

test('reads a UTF-8 name that is not flagged as one', async () => {
  const archive = await open(patched(zip({ 'cafe\u0301.txt': 'x' }), 8, 0, 2));
  expect(await archive.text('caf\u00e9.txt')).toBe('x');
});

test('members take project schemas, swaps, interception and redaction', async () => {
  const files = { 'a.zip': zip({ a: '{}' }), 'bad.json': { token: 'x' }, 's.json': { required: ['token'] } };
  const intercept = (path, value) => ({ ...value, path });
  const { evidence, secrets } = readersOn(files, { swaps: { 'a.zip!/a': 'bad.json' }, intercept });
  const value = await (await evidence.zip('a.zip')).json('a', { schema: 's.json', redact: ['token'] });
  expect([value, secrets]).toEqual([{ token: 'x', path: 'a.zip!/a' }, ['x']]);
});

test.each([
  ['a member above the top', zip({ '../a': '' }), 'leads out'],
  ['one with backslashes', zip({ 'b\\..\\..\\a': '' }), 'leads out'],
  ['an absolute member', zip({ '/a': '' }), 'leads out'],
  ['a drive', zip({ 'C:\\a': '' }), 'leads out'],
  [
    'a member twice',
    Buffer.from(zip({ AAA: '1', BBB: '2' }).toString('latin1').replaceAll('BBB', 'AAA'), 'latin1'),
    'twice',
  ],
  ['a member in two spellings', zip({ 'd/a': '1', './d\\a': '2' }), 'twice'],
  ['a file that is also a folder', zip({ d: '1', 'd/a': '2' }), 'twice'],
  ['a declared size past the limit', patched(zip({ a: 'x' }), 24, 2 ** 31), '512 MiB'],
  ['a truncated file', zip({ a: 'x' }).subarray(0, 40), 'truncated'],
])('refuses %s', async (_what, bytes, cause) => {
  await expect(open(bytes)).rejects.toMatchObject({ file: 'a.zip', message: expect.stringContaining(cause) });
});

test.each([
  ['is larger than it declares', patched(zip({ a: 'x'.repeat(1e6) }), 24, 10), 'cannot be unpacked'],
  ['is too large for text', patched(zip({ a: 'x' }), 24, 2 ** 28), '128 MiB'],
  ['is damaged', patched(zip({ a: 'x' }), 16, 1), 'checksum'],
  ['is encrypted', patched(zip({ a: 'x' }), 8, 1, 2), 'encrypted'],
  ['is a link', zip({ a: 'target' }, { os: 3, attrs: 0o120777 << 16 }), 'not a regular file'],
])('refuses a member that %s', async (_what, bytes, cause) => {
  await expect((await open(bytes)).text('a')).rejects.toThrow(cause);
});

test('refuses to look above the top, or to nest without end', async () => {
  let bytes = zip({ a: '' });
  for (let depth = 0; depth < 4; depth++) bytes = zip({ 'a.zip': bytes });
  let archive = await open(bytes);
  for (const file of ['../a.zip', '/a.zip', '../*']) await expect(archive.exists(file)).rejects.toThrow('leads out');
  for (let depth = 0; depth < 3; depth++) archive = await archive.zip('a.zip');
  await expect(archive.zip('a.zip')).rejects.toThrow('limit of 4');
});
