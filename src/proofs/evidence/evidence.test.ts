import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readersOn } from '../../tooling/testing/evidence.ts';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('formats', () => {
  test.each([
    ['json', '// note\n{ "a": [1, /* two */ null,], "b": "é" }', { a: [1, null], b: 'é' }],
    ['json', '\uFEFF{\r\n"a": 1\r\n}\r\n', { a: 1 }],
    ['yaml', '\uFEFF---\r\non: push\r\nat: 2026-01-02\r\n---\r\n', { on: 'push', at: '2026-01-02' }],
    ['yaml', 'a: &a { x: 1 }\nb: { <<: *a, y: !!str two }', { a: { x: 1 }, b: { x: 1, y: 'two' } }],
    ['yaml', 'a: 1 # one\rb: 2\r', { a: 1, b: 2 }],
    ['yamlDocuments', 'a: 1\n---\n# nothing\n---\na: 2', [{ a: 1 }, { a: 2 }]],
    ['toml', '\uFEFF[a]\r\nday = 2026-01-02\r\n', { a: { day: '2026-01-02' } }],
    ['json', Buffer.from('\uFEFF{"a":"é"}\r\n', 'utf16le'), { a: 'é' }],
    ['text', Buffer.from('\uFEFFé', 'utf16le').swap16(), 'é'],
    ['text', '<meta charset="latin1">é', '<meta charset="latin1">é'],
    ['json', '[9007199254740991, -9007199254740993, 1e21]', [9007199254740991, -9007199254740993n, 1e21]],
    ['yaml', '[1, 0x10, 9007199254740993]', [1, 16, 9007199254740993n]],
    ['toml', 'a = [1, 9007199254740993]', { a: [1, 9007199254740993n] }],
    ['text', '\uFEFFone\r\n', 'one\r\n'],
  ])('%s reads %j', async (reader, content, expected) => {
    const { evidence, receipts } = readersOn({ file: content });
    expect(await evidence[reader]('./file')).toStrictEqual(expected);
    expect(receipts).toEqual([
      { kind: 'read', path: 'file', sha256: sha256(content), size: Buffer.byteLength(content) },
    ]);
  });

  test.each([
    ['json', '{"__proto__": {"admin": true}}'],
    ['yaml', '__proto__: { admin: true }'],
    ['toml', '[__proto__]\nadmin = true'],
  ])('%s keeps __proto__ as a key', async (reader, content) => {
    const value = await readersOn({ file: content }).evidence[reader]('file');
    expect([Object.keys(value), value.admin]).toEqual([['__proto__'], undefined]);
  });

  const laughs = (use) =>
    `a0: &a0 { x: 1 }\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${use(`*a${n}`)}`).join('\n')}`;

  test.each([
    ['json', '{\n"a": hunter2 }', 'not valid JSON', 2],
    ['json', '', 'is empty', 1],
    ['toml', ' \n', 'is empty', 1],
    ['yaml', 'a:\u00a01\nb: 2', 'Line 1 has a no-break space', 2],
    ['json', '```json\n{}\n```', 'Markdown code fence', 1],
    ['json', '{\n“a”: 1}', 'curly quote', 2],
    ['toml', 'a = 1\nb =\u00a02', 'no-break space', 2],
    ['json', '{}\n{"a": "hunter2"}', 'not valid JSON', 2],
    ['json', '{"a": 1,\n"\\u0061": "hunter2"}', 'key twice', 2],
    ['json', '['.repeat(100_000), 'limit of 200', 1],
    ['yaml', 'a: 1\nb: "hunter2\\q"', 'not valid YAML', 2],
    ['yaml', 'a: 1\nb: *hunter2', 'no anchor', 2],
    ['yaml', 'a: 1\nb: |hunter2\n', 'not valid YAML', 2],
    ['yaml', 'a: 1\na: hunter2', 'key twice', 2],
    ['yaml', '1: a\n"1": b', 'key twice', 2],
    ['yaml', '&k a: 1\n*k : 2', 'key twice', 2],
    ['yaml', '# nothing', 'no YAML document', 1],
    ['yaml', 'a: 1\n---\na: 2', 'yamlDocuments', undefined],
    ['yaml', 'a: &a [*a]', 'limit', undefined],
    ['yaml', '['.repeat(20_000), 'limit of 200', 1],
    ['yaml', '- '.repeat(4000), 'limit of 200', 1],
    ['yaml', '---\n'.repeat(20_000), 'YAML documents', undefined],
    ['yaml', laughs((alias) => `[${alias}, ${alias}, ${alias}]`), 'limit', undefined],
    ['yaml', laughs((alias) => `{ <<: [${alias}, ${alias}, ${alias}] }`), 'limit', undefined],
    ['toml', 'a = 1\nb = hunter2', 'not valid TOML', 2],
    ['toml', 'a = 1\na = "hunter2"', 'not valid TOML', 2],
    ['text', Buffer.from('caf\xe9', 'latin1'), 'not valid UTF-8', undefined],
    ['text', Buffer.from('plain', 'utf16le'), 'not valid UTF-8', undefined],
  ])('%s refuses bad input %#', async (reader, content, cause, line) => {
    const error = await readersOn({ file: content })
      .evidence[reader]('file')
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ stopped: 'error', file: 'file', line, message: expect.stringContaining(cause) });
    expect(error.message).not.toContain('hunter2');
  });
});

describe('naming a file', () => {
  test.each(['text', 'json', 'yaml', 'toml', 'bytes', 'sha256', 'zip'])('%s records an absent one', async (reader) => {
    const { evidence, missing, receipts } = readersOn({ a: 'a file, not a folder' });
    await expect(evidence[reader]('a/b')).rejects.toMatchObject({ stopped: 'stop' });
    expect(missing).toEqual(['a/b']);
    expect(receipts).toEqual([{ kind: 'exists', path: 'a/b', exists: false }]);
  });

  test('a pattern must match exactly one', async () => {
    const { evidence, missing } = readersOn({ 'in/a..json': '1', 'in/b.json': '2' });
    expect(await evidence.json('in\\a*.json')).toBe(1);
    expect(await evidence.exists('in/*.json')).toBe(true);
    await expect(evidence.json('in/*.json')).rejects.toThrow('matches 2 files');
    await expect(evidence.json('in/c*')).rejects.toMatchObject({ stopped: 'stop' });
    expect(missing).toEqual(['in/c*']);
  });

  test('sha256 hashes the bytes as they are', async () => {
    const { evidence, receipts } = readersOn({ a: '\uFEFFa\r\n' });
    expect(await evidence.sha256('a')).toBe(sha256('\uFEFFa\r\n'));
    expect(receipts).toMatchObject([{ kind: 'read', size: 6 }]);
  });

  test.each([
    [[undefined], 'named by a path'],
    [['a.zip!/b'], 'evidence.zip()'],
    [['.'], 'not a regular file'],
    [['a', { shema: {} }], '"shema" is not an option'],
    [['a', { schema: undefined }], '"schema" must be'],
    [['a', 'schema.json'], 'options are an object'],
    [['a', { redact: 'token' }], 'list of key names'],
  ])('json(%j) is an error', async (args, cause) => {
    await expect(readersOn({ a: '1' }).evidence.json(...args)).rejects.toThrow(cause);
  });
});

describe('controls and audits', () => {
  test('a swap replaces a file or adds one, for every reader', async () => {
    const swaps = { './in/a.json': 'bad.json', 'in/new/b.json': 'bad.json' };
    const { evidence } = readersOn({ 'in/a.json': '1', 'bad.json': '2' }, { swaps });
    expect(await evidence.json('in/a.json')).toBe(2);
    expect(await evidence.sha256('in/a.json')).toBe(sha256('2'));
    expect(await evidence.exists('in/new/b.json')).toBe(true);
    expect(await evidence.glob('**/*.json')).toEqual(['bad.json', 'in/a.json', 'in/new/b.json']);
  });

  test('a stand-in that does not exist is an error', async () => {
    const { evidence } = readersOn({ a: '1' }, { swaps: { a: 'typo' } });
    await expect(evidence.exists('a')).rejects.toThrow('typo, named in rejects');
  });

  test('the schema sees the intercepted value, and is not intercepted itself', async () => {
    const files = { a: '1', 's.json': { const: 1 } };
    const { evidence, assertions } = readersOn(files, { intercept: (path) => `changed ${path}` });
    await expect(evidence.json('a', { schema: 's.json' })).rejects.toMatchObject({ stopped: 'stop' });
    expect(assertions).toMatchObject([{ passed: false, actual: '"changed a"' }]);
  });
});

test('a schema takes a large integer, and never a neighbour for it', async () => {
  const files = {
    a: '[9007199254740993]',
    same: '{"items":{"const":9007199254740993}}',
    near: '{"items":{"const":9007199254740992}}',
  };
  const { evidence } = readersOn(files);
  for (const schema of ['same', { items: { type: 'integer', minimum: 1 } }]) {
    expect(await evidence.json('a', { schema })).toEqual([9007199254740993n]);
  }
  for (const schema of ['near', { items: { maximum: 2 ** 53 } }]) {
    await expect(evidence.json('a', { schema })).rejects.toThrow('too large');
  }
});

describe('secrets', () => {
  test.each([
    ['csv', 'name;Token\nopen;hunter2'],
    ['xml', '<a name="open"><b:token>hunter2</b:token></a>'],
    ['xml', '<a name="open" token="hunter2"/>'],
    ['xml', '<a name="open"><add key="token" value="hunter2"/></a>'],
    ['sbom', { spdxVersion: 'SPDX-2.3', packages: [{ name: 'open', token: 'hunter2' }] }],
  ])('are found by %s in %j', async (reader, content) => {
    const { evidence, secrets } = readersOn({ a: content });
    await evidence[reader]('a', { redact: ['token'] });
    expect(secrets).toEqual(['hunter2']);
  });

  test('are the values at any depth below a named key', async () => {
    const data = { a: [{ Token: 'one' }], auth: { pin: 2, all: ['three', null] }, db: { user: 'four' }, user: 'open' };
    const { evidence, secrets } = readersOn({ a: data }, { secretRules: { redact: ['token'], reveal: [] } });
    expect(await evidence.json('a', { redact: ['auth', 'db.user'] })).toEqual(data);
    expect(secrets).toEqual(['one', '2', 'three', 'four']);
  });

  test.each([
    '{"token":{"deep":["hunter2"]},"name":"open"}',
    'name: open\ntoken: >-\n  hunter2\n',
    'name = "open"\n[token]\nvalue = "hunter2"',
    'export TOKEN=hunter2 # note\nNAME=open',
    "login --token='hunter2' --name open",
    'GET /?token=hunter2&name=open',
    '<a><token>hunter2</token><name>open</name></a>',
  ])('are found in the text %j', async (content) => {
    const { evidence, secrets } = readersOn({ a: content }, { secretRules: { redact: ['token'], reveal: [] } });
    await evidence.text('a');
    expect(secrets).toContain('hunter2');
    expect(secrets).not.toContain('open');
  });

  test('are found in a file that does not parse', async () => {
    const { evidence, secrets } = readersOn(
      { a: '{"token": "hunter2", oops' },
      { secretRules: { redact: ['token'], reveal: [] } },
    );
    await expect(evidence.json('a')).rejects.toThrow('not valid JSON');
    expect(secrets).toEqual(['hunter2']);
  });
});
