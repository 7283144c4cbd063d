import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../tooling/testing/specs.ts';

const equals = (name, value, expected) => `check('a', '${name}', (t) => t.expect(${value}).toBe(${expected}));`;

test('TypeScript loads as people write it, without Upheld installed', async () => {
  const kinds = {
    enums: [`enum Mode { Off, On }`, 'Mode.On'],
    namespaces: [`namespace Limits { export const most = 1; }`, 'Limits.most'],
    'parameter properties': [`class Box { constructor(public size: number) {} }`, 'new Box(1).size'],
    'top-level await': [`const one = await Promise.resolve(1);`, 'one'],
    'import.meta': ['', `Number(import.meta.url.endsWith('.check.ts'))`],
    'no extension': [`import { one } from './helper';`, 'one'],
    'a js extension': [`import { one } from './helper.js';`, 'one'],
    'an mjs helper': [`import { one } from './plain.mjs';`, 'one'],
    'a CommonJS helper': [`import { one } from './common.cjs';`, 'one'],
    'tsconfig paths': [`import { one } from '@checks/helper';`, 'one'],
    'a helper that awaits': [`import { one } from './awaits.ts';`, 'one'],
    'a circle of imports': [`import { one } from './circle-a.mjs';`, 'one'],
    'several exports at once': [`import { one, two } from './several.ts';`, 'two - one'],
    'a decorator': [`const mark = (made) => void (made.one = 1); @mark class Marked {}`, 'Marked.one'],
    'an import at the end': [`const first = one; import { one } from './helper.ts';`, 'first'],
    'a require of its own': [
      `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`,
      `require('./common.cjs').one`,
    ],
    'code in a text': ['', `Number("require('x'); import.meta".length === 25)`],
    'a package': [`import { one } from 'dependency';`, 'one'],
    JSON: [`import data from './data.json';`, 'data.one'],
    'a type import': [`import type { CheckContext } from 'upheld'; const one = 1 satisfies number;`, 'one'],
  };
  const { json } = project({
    'spec/a.md': markdownRequirement('a'),
    'package.json': { type: 'commonjs' },
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@checks/*": ["./checks/*"] } } } // with a comment',
    'checks/helper.ts': 'export const one: number = 1;',
    'checks/plain.mjs': `import { check } from 'upheld'; export const one = Number(!!check);`,
    'checks/common.cjs': 'exports.one = 1;',
    'checks/awaits.ts': 'export const one = await Promise.resolve(1);',
    'checks/circle-a.mjs': `export { one } from './circle-b.mjs';\nexport function first() { return 1; }`,
    'checks/circle-b.mjs': `import { first } from './circle-a.mjs'; export const one = first();`,
    'checks/several.ts': 'export const one = 1, two = 2;',
    'node_modules/dependency/package.json': { exports: { import: './index.mjs' } },
    'node_modules/dependency/index.mjs': 'export const one = await 1;',
    'checks/data.json': { one: 1 },
    ...Object.fromEntries(
      Object.entries(kinds).map(([name, [top, value]]) => [
        `checks/${name}.check.ts`,
        `\ufeff${checkFile(top, equals(name, value, 1))}`.replaceAll('\n', '\r\n'),
      ]),
    ),
  });
  const { report, requirement } = await json('check', '--sandbox', 'node');
  expect(report.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(
    requirement('a')
      .checks.map(({ name, outcome, line }) => [name, outcome, line])
      .sort(),
  ).toEqual(
    Object.keys(kinds)
      .map((name) => [name, 'pass', 3])
      .sort(),
  );
});

test('a tsconfig that extends what is not installed does not stop checks', async () => {
  const { upheld } = project({ ...passingProject('a'), 'tsconfig.json': { extends: '@absent/config/tsconfig.json' } });
  expect((await upheld('check')).exitCode).toBe(0);
});

test.each([
  ['a syntax error', checkFile('', 'const = 1;'), 3],
  ['a throw', checkFile(stateCheck('a'), `throw new Error('boom');`), 3],
  ['an absent import', checkFile(`import './absent.ts';`), undefined],
  ['an exit', checkFile(stateCheck('a'), 'process.exit(0);'), undefined],
  ['no check', checkFile(), 1],
  ['a check declared too late', checkFile(equals('early', 1, 1), `setTimeout(() => { ${stateCheck('a')} }, 20);`), 3],
  ['a call with no function', checkFile(`check('a', 'is on');`), 2],
])('a file with %s fails the gate, and its checks are errors', async (_, source, line) => {
  const { json, upheld, write, read } = project(passingProject('a', 'b'));
  await upheld('accept');
  const lock = read('upheld.lock');
  write({ 'checks/a.check.ts': source });
  const { report, exitCode, requirement } = await json('check');
  expect([exitCode, requirement('a').checks[0].outcome, requirement('b').status]).toEqual([1, 'error', 'pass']);
  expect(report.diagnostics.find(({ code }) => code === 'check-file')).toMatchObject({
    file: 'checks/a.check.ts',
    ...(line && { line }),
  });
  expect([(await upheld('accept', '--reason', 'Anyway')).exitCode, read('upheld.lock')]).toEqual([2, lock]);
});

test('one check may name several requirements, but two of one requirement may not share a name', async () => {
  const { json, write } = project({
    ...passingProject('a', 'b'),
    'checks/both.check.ts': checkFile(`check(['a', 'b'], 'both', (t) => t.missing('a log'));`),
  });
  expect((await json('check')).report.summary).toEqual({ pass: 0, partial: 2, gap: 0 });
  write({ 'checks/both.check.ts': checkFile(stateCheck('a')) });
  const { report, exitCode } = await json('check');
  expect(exitCode).toBe(2);
  expect(report.diagnostics.at(-1)).toMatchObject({
    code: 'duplicate-check',
    message: expect.stringContaining('checks/a.check.ts:2'),
  });
});
