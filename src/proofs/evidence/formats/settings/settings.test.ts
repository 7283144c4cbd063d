import { expect, test } from 'vitest';
import { readOne } from '../../../../tooling/testing/placed.ts';

const read = (reader, text) => readOne(reader, text, { unresolved: 'keep' });

test.each([
  ['dotenv', '# note\nexport A=1 # why\nB = two words\nC=\nA=2', { A: '2', B: 'two words', C: '' }],
  ['dotenv', 'A="x\\n#y\nB=z" # why\nC=\'$D\\n\'', { A: 'x\n#y\nB=z', C: '$D\\n' }],
  [
    'dotenv',
    'A=${B:-1}\nC="$D"\nE=a#b',
    { A: { unresolved: '${B:-1}' }, C: { unresolved: '$D' }, E: { unresolved: 'a#b' } },
  ],
  ['properties', '! note\\\na.b = 1 # kept\nc:2\nd 3\ne\nc=4', { 'a.b': '1 # kept', c: '4', d: '3', e: '' }],
  ['properties', 'a\\ b\\==\\u00e9\\t\\\n   #c\nd=C:\\\\\ne=f', { 'a b=': 'é\t#c', d: 'C:\\', e: 'f' }],
  ['properties', 'a=${B}\nc=1\n#---\nc=2', { a: { unresolved: '${B}' }, c: { unresolved: '2' } }],
  [
    'ini',
    'top=1\n; note\n[a.b] # why\nc = x#y ; why\nd: "e ; f"\ng',
    { top: '1', 'a.b': { c: 'x#y', d: 'e ; f', g: true } },
  ],
  [
    'ini',
    '[a]\n\ton = True\n\toff = false\n[b]\n[a]\nl[]=1\nl[]=2',
    { a: { on: true, off: false, l: ['1', '2'] }, b: {} },
  ],
  [
    'ini',
    '[a]\nneeds =\n  b>=1\n  c = 2\nd = e\n  f==1\n  g = h',
    { a: { needs: 'b>=1\nc = 2', d: 'e\nf==1', g: 'h' } },
  ],
  ['ini', '//host/:always-auth=true\nurl: http://a?b=c', { '//host/:always-auth': true, url: 'http://a?b=c' }],
  ['ini', 'a=1\na=2\nb=1\nb=1\nc=%(a)s', { a: { unresolved: '2' }, b: '1', c: { unresolved: '%(a)s' } }],
])('%s reads %j, however it is saved', async (reader, text, value) => {
  expect((await read(reader, text)).value).toEqual(value);
  expect((await read(reader, `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`)).value).toEqual(value);
});

test.each([
  ['dotenv', 'A=1\nnot a setting', 'not NAME=value', 2],
  ['dotenv', 'A=1\nB="open\nC=2', 'not closed', 2],
  ['properties', '\na=\\u12', 'four hex digits', 2],
  ['properties', '<html>', 'markup', 1],
  ['ini', '[a]\n[b\nc=1', 'neither [section]', 2],
  ['ini', '<html lang="en">', 'neither [section]', 1],
  ['ini', 'a=1\n[a]', 'a key twice', 2],
  ['jsonLines', '{"a":1}\n\n{"a":', 'not valid JSON', 3],
  ['jsonLines', '{\n"a": 1\n}', 'evidence.json()', 1],
  ['jsonLines', '[{"a":1},{"a":2}]', 'evidence.json()', 1],
  ['json', '{"a":1}\n{"a":2}', 'evidence.jsonLines()', 2],
])('%s refuses %j', async (reader, text, cause, line) => {
  expect(await readOne(reader, text)).toEqual({ error: expect.stringContaining(cause), line });
});

test.each([
  ['dotenv', '# none', 'settings'],
  ['properties', '', 'settings'],
  ['ini', '[a]\n{% if b %}\nc=1', 'the rendered text'],
  ['jsonLines', '\n', 'records'],
])('%s takes %j for missing evidence', async (reader, text, what) => {
  expect(await readOne(reader, text)).toEqual({ missing: [expect.stringContaining(what)] });
});

test('JSON Lines gives a record for each line', async () => {
  expect((await readOne('jsonLines', '{"a":1}\r\n\r\n[9007199254740993]\r\n')).value).toEqual([
    { a: 1 },
    [9007199254740993n],
  ]);
});

test.each(['dotenv', 'properties', 'ini'])('in %s a key named __proto__ is a key', async (reader) => {
  expect(Object.keys((await read(reader, '__proto__=1')).value)).toEqual(['__proto__']);
});

test.each([
  ['dotenv', '\nA="1\n2"\nB=3', { B: 4, absent: 1 }],
  ['properties', '\na=1\\\n 2\nb=3', { a: 2, b: 4, absent: 1 }],
  ['ini', 'a=1\n\n[b]\n# note\nc=2', { 'b/c': 5, 'b/absent': 3, absent: 1 }],
  ['jsonLines', '{"a":1}\n\n{"a":2}', { '1/a': 3, '1/absent': 3 }],
  ['csv', 'a,b\n"x\ny",1\n\nz,2', { '0/b': 2, '1/b': 5, '1/absent': 5 }],
])('%s knows the line of a value, and of an absent key', async (reader, text, lines) => {
  const { lineOf } = await readOne(reader, text);
  for (const [keys, line] of Object.entries(lines)) expect(await lineOf(keys), keys).toBe(line);
});

test.each(['dotenv', 'properties', 'ini'])("%s finds no setting in a failed command's message", async (reader) => {
  const { value } = await readOne(reader, 'Error: access denied');
  expect(() => value.debug).toThrow('holds only a message');
});

test('a property that Maven or Spring fills in is unresolved', async () => {
  const { value } = await read('properties', 'a=@debug@\nb=#{debug}\nc=ann@a.example,bob@b.example');
  expect(value).toEqual({
    a: { unresolved: '@debug@' },
    b: { unresolved: '#{debug}' },
    c: 'ann@a.example,bob@b.example',
  });
});

test.each(['Not Found', 'Unauthorized'])('the answer "%s" holds no property', async (text) => {
  const { value } = await read('properties', text);
  expect(() => value.debug).toThrow('holds only a message');
});
