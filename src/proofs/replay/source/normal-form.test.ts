import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { normalForm } from './normal-form.ts';
import { parseModule } from './syntax.ts';

const formOf = (text) => normalForm(parseModule('a.ts', text), () => undefined);

const AWKWARD = String.raw`
  import { b, a } from "x"; ;
  const n = [0XAB, 1.50, .5, 1E3, 0xFFn, /x/ig, 'it\'s', "\"", new Map, { 'a': 1, 'b-c': 2, 1: 3 }];
  class Box { 'size' = 1;; get 'top'() { return (a && (b && n)) } }
  for (const x of n) if (x) (async y => (await y))(x); else ;
  [a].forEach(z => z ? (a ?? b) : -(-z));`;

test('no setting of a formatter changes the form', async () => {
  const own = readFileSync(new URL('file-parts.ts', import.meta.url), 'utf8');
  const settings = fc.record({
    printWidth: fc.integer({ min: 10, max: 200 }),
    semi: fc.boolean(),
    singleQuote: fc.boolean(),
    useTabs: fc.boolean(),
    trailingComma: fc.constantFrom('none', 'all'),
    arrowParens: fc.constantFrom('avoid', 'always'),
    quoteProps: fc.constantFrom('as-needed', 'consistent', 'preserve'),
    endOfLine: fc.constantFrom('lf', 'crlf'),
  });
  const holds = async (options) => {
    for (const text of [AWKWARD, own])
      expect(formOf(await format(text, { ...options, parser: 'babel-ts' }))).toBe(formOf(text));
  };
  await fc.assert(fc.asyncProperty(settings, holds), { seed: 1, numRuns: 8 });
});

test('code that does something else has another form', () => {
  const variants = [
    ...['1.2', '1', "'1'", '1n', 'true', 'false', 'null', '/1/', '/1/i', '`${a}1`', '`1${a}`', '[1]', '[, 1]', '[[1]]'],
    ...[
      'a.b',
      'a[b]',
      'a?.b',
      '{ a: 1 }',
      '{ [a]: 1 }',
      '-a',
      '!a',
      'a && b || c',
      'a && (b || c)',
      'a - (b - c)',
      'a - b - c',
    ],
    ...['() => a', '() => { a }', 'async () => a', '() => { if (a) b; c }', '() => { if (a) { b; c } }'],
    ...['() => { return\na }', '() => { { let a } b }', '() => { let a; b }', 'String.raw`\\x41`', 'String.raw`A`'],
  ];
  const forms = variants.map((variant) => formOf(`expect(${variant});`));
  expect(variants.filter((_, index) => forms.indexOf(forms[index]) !== index)).toEqual([]);
});
