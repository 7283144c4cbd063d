import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments, stringify } from 'yaml';
import { readersOn } from '../../../../tooling/testing/evidence.ts';
import { linesOf, parseDocuments } from './documents.ts';

const read = (text, options) => readersOn({ a: text }).evidence.yaml('a', { unresolved: 'keep', ...options });

test.each([
  ['yes', true, 'yes'],
  ['Off', false, 'Off'],
  ['n', false, 'n'],
  ['0640', 416, 640],
  ['089', '089', 89],
  ['0o17', '0o17', 15],
  ['0b11', 3, '0b11'],
  ['-0x1F', -31, '-0x1F'],
  ['1_000', 1000, '1_000'],
  ['22:22', 1342, '22:22'],
  ['1e3', '1e3', 1000],
])('%s is unresolved until something says whether it is YAML 1.1 or 1.2', async (text, in11, in12) => {
  expect(await read(`a: ${text}`)).toEqual({ a: { unresolved: text } });
  expect(await read(`a: ${text}`, { version: '1.1' })).toEqual({ a: in11 });
  expect(await read(`a: ${text}`, { version: '1.2' })).toEqual({ a: in12 });
  expect(await read(`%YAML 1.1\n---\na: ${text}`, { version: '1.2' })).toEqual({ a: in11 });
  expect(await read(`%YAML 1.2\n---\na: ${text}`)).toEqual({ a: in12 });
});

test('values that both versions read alike are resolved, and so is every key', async () => {
  const text = 'on: [true, "yes", 007, 0x1F, 1.5e+3, .inf, ~, 1.2.3, 8080:80, 2026-01-02, yellow]\nno: 1';
  expect(await read(text)).toEqual({
    on: [true, 'yes', 7, 31, 1500, Infinity, null, '1.2.3', '8080:80', '2026-01-02', 'yellow'],
    no: 1,
  });
});

test.each([
  '!Ref Range',
  '!Sub "${A}-b"',
  '!If [Live, !Ref A, { b: [] }]',
  '!reference [.setup, script]',
  '!vault |\n  $ANSIBLE_VAULT',
  '!Join\n  - a\n  - [b]',
  '!!python/name:os.system',
  '!!binary aGk=',
  '!!int many',
  '!<tag:example.com,2026:x> 1',
  '{{ .Values.privileged }}',
])('%j is unresolved, with its source text', async (source) => {
  expect(await read(`a: ${source}\nb: 1`)).toEqual({ a: { unresolved: source }, b: 1 });
});

test('a standard tag says what a value is, unless the file has redefined it', async () => {
  expect(await read('[!!str yes, !!int "3", ! 12, !!map { a: 1 }]')).toEqual(['yes', 3, '12', { a: 1 }]);
  expect(await read('%TAG !! tag:example.com,2026:\n---\na: !!str b')).toEqual({ a: { unresolved: '!!str b' } });
});

test.each([
  ['<<: [*safe, *debug]', { privileged: false, tty: true }],
  ['privileged: 1\n  <<: *debug', { privileged: 1, tty: true }],
  ['<<: *safe\n  <<: *debug', { privileged: { unresolved: '<<: *debug' }, tty: true }],
  ['<<: *safe\n  <<: *debug\n  privileged: 1', { privileged: 1, tty: true }],
  ['<<: !include base.yml', { unresolved: '<<: !include base.yml' }],
  ['"<<": 1', { '<<': 1 }],
])('the merge %j gives %j', async (merge, expected) => {
  const anchors = 'a: &safe { privileged: false }\nb: &debug { privileged: true, tty: true }';
  expect((await read(`${anchors}\napp:\n  ${merge}`)).app).toEqual(expected);
});

test('a bracket may close right under its key', async () => {
  expect(await read('a:\n  b: [\n    1, "]",\n  ]\n  c: |\n    ]\n')).toEqual({ a: { b: [1, ']'], c: ']\n' } });
});

test('no check can change what another one reads', async () => {
  const text = 'a: &a { list: [1] }\nb: *a';
  (await read(text)).a.list.push(2);
  expect(await read(text)).toEqual({ a: { list: [1] }, b: { list: [1] } });
});

test.each([
  [['0', 'spec', 'image'], 5],
  [['0', 'spec', 'absent'], 4],
  [['0', 'spec', 'user'], 3],
  [['0', 'spec', 'ports', '1', 'absent'], 9],
  [['1', 'absent'], 13],
])('the line of %j is %i', (keys, line) => {
  const text = `# Note
base: &base
  user: app
spec:
  image: web
  <<: *base
  ports:
    - 80
    - name: b
---
---
# Another
kind: Service`;
  expect(linesOf(text.replaceAll('\n', '\r\n'), { name: 'either' })(keys)).toBe(line);
});

/** What the library `yaml` makes of a text, or nothing if it refuses it. */
function byOtherParser(text) {
  const documents = parseAllDocuments(text, { schema: 'core', merge: true, logLevel: 'silent' });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  return documents.map((document) => document.toJS()).filter((value) => value !== null);
}

function byOurParser(text) {
  try {
    return parseDocuments(text);
  } catch {
    return undefined;
  }
}

function agree(text) {
  const expected = byOtherParser(text);
  // A list or a mapping that serves as a key is named as it is written, where the other parser respells it.
  fc.pre(!/"[[{]/.test(JSON.stringify(expected) ?? ''));
  expect(byOurParser(text)).toEqual(expected);
}

const word = fc.constantFrom(
  'a',
  'two words',
  'true',
  '012',
  '1e3',
  '',
  '- x',
  'a: b',
  '# c',
  "it's",
  'x\n\n y\n',
  'é',
);
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie('tree'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', 'c d', '1'), tie('tree'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const style = fc.record({
  collectionStyle: fc.constantFrom('block', 'flow'),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
  defaultKeyType: fc.constant('PLAIN'),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(20, 80),
});
const written = fc.tuple(tree, tree, style).map(([a, b, options]) => stringify({ a, b }, options));

test('values are those of another parser, in every style', () => {
  fc.assert(fc.property(written, agree), { seed: 1, numRuns: 300 });
});

test('after a slip of the hand, both parsers refuse the text or give the same value', () => {
  const slip = fc.constantFrom('', ' ', '\n', '"', "'", ': ', '- ', ' #', ']', ',');
  const damaged = fc.tuple(written, fc.nat(), slip).map(([text, place, typed]) => {
    const at = place % text.length;
    return text.slice(0, at) + typed + text.slice(typed ? at : at + 1);
  });
  fc.assert(fc.property(damaged, agree), { seed: 1, numRuns: 500 });
});
