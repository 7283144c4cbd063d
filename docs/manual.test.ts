import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { parse as words } from 'shell-quote';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import schema from '../src/inputs/config/config.schema.json';
import { parseConfig } from '../src/inputs/config/parse-config.ts';
import { parseLock } from '../src/inputs/lock/lock-format.ts';
import { LIMITS as documentLimits } from '../src/inputs/documents/limits.ts';
import { LIMITS as evidenceLimits } from '../src/proofs/evidence/limits.ts';
import * as api from '../src/index.ts';
import { project } from '../src/tooling/testing/project.ts';

const read = (file) => readFileSync(file, 'utf8');
const blocksOf = (file) => fromMarkdown(read(file)).children.filter(({ type }) => type === 'code');
const pages = ['README.md', ...globSync(['docs/**/*.md', '!docs/examples/**'])];
const blocks = pages.flatMap((page) => blocksOf(page).map((block) => ({ ...block, page })));
const savedAs = ({ meta }) => /title="(.+)"/.exec(meta ?? '')?.[1];

test.each(pages.filter((page) => blocksOf(page).some(savedAs)))('%s can be followed as written', async (page) => {
  const { write, upheld } = project();
  for (const block of blocksOf(page)) {
    if (savedAs(block)) write({ [savedAs(block)]: `${block.value}\n` });
    if (block.lang !== 'console') continue;
    for (const step of block.value.split(/^\$ upheld /m).slice(1)) {
      const [said, exitCode = '0'] = step.split('$ echo $?\n');
      const [command, ...shown] = said.trimEnd().split('\n');
      const result = await upheld(...words(command).map((word) => word.pattern ?? word));
      for (const line of shown) expect(result.output.split('\n'), command).toContain(line);
      expect(result.exitCode, command).toBe(Number(exitCode));
    }
  }
});

test('the checks in the manual fit the types of the package', () => {
  const checks = blocks.filter(({ lang, value }) => lang === 'ts' && / from 'upheld';/.test(value));
  const files = Object.fromEntries(checks.map(({ page, value }, index) => [`${page}.${index}.mts`, value]));
  const { root } = project(files);
  const program = ts.createProgram(
    Object.keys(files).map((file) => path.join(root, file)),
    { strict: true, skipLibCheck: true, types: [], paths: { upheld: [path.resolve('lib/index.d.ts')] } },
  );
  const faults = ts.getPreEmitDiagnostics(program);
  expect(checks.length).toBeGreaterThan(5);
  expect(faults.map((one) => `${one.file?.fileName}: ${ts.flattenDiagnosticMessageText(one.messageText)}`)).toEqual([]);
});

test('the configs in the manual are valid', () => {
  const isConfig = (value) => Object.keys(parse(value)).some((key) => key in schema.properties);
  const configs = blocks
    .filter((block) => block.lang === 'yaml' && (savedAs(block) ?? 'upheld.yaml') === 'upheld.yaml')
    .filter(({ value }) => !value.includes('script:') && isConfig(value));
  expect(configs.length).toBeGreaterThan(5);
  for (const { page, value } of configs) expect(parseConfig(value).diagnostics, page).toEqual([]);
});

test('the lock in the manual can be read', () => {
  expect([...parseLock(blocksOf('docs/reference/lock.md')[0].value).baseline.keys()]).toEqual(['send.record']);
});

test('the reference has every command and flag, and the manual uses no other', async () => {
  const { upheld } = project();
  const flagsIn = (text) => text.match(/(?<=[\s`])--[a-z-]+/g) ?? [];
  const reference = read('docs/reference/cli.md');
  const lines = blocks.filter(({ lang }) => /^(sh|console|yaml)$/.test(lang)).flatMap(({ value }) => value.split('\n'));
  const commands = (await upheld('--help')).stdout.match(/(?<=^ {2})[a-z]+(?= \[options)/gm);
  expect(commands).toHaveLength(reference.match(/^\| `upheld /gm).length);
  for (const command of commands) {
    const flags = flagsIn((await upheld(command, '--help')).stdout);
    expect(reference).toContain(`| \`upheld ${command}`);
    expect(flagsIn(reference), command).toEqual(expect.arrayContaining(flags));
    const used = lines.flatMap((line) => flagsIn(new RegExp(`upheld ${command}( [^|&#]*)`).exec(line)?.[1] ?? ''));
    expect(flags, command).toEqual(expect.arrayContaining(used));
  }
});

test('the reference has every config key', () => {
  const keys = Object.entries(schema.properties).flatMap(([key, { properties }]) =>
    properties ? Object.keys(properties).map((inner) => `${key}.${inner}`) : key,
  );
  expect(keys.filter((key) => !read('docs/reference/config.md').includes(`\`${key}\``))).toEqual([]);
});

test('the reference has every export of the package, and no other helper', () => {
  const [, helpers] = read('docs/reference/check-api.md').split('## Helpers');
  const listed = helpers.match(/(?<=`)\w+(?=`)/g);
  expect(Object.keys(api).sort()).toEqual(['check', ...listed].sort());
});

test('the reference has every diagnostic code with its severity, and no other', () => {
  const source = globSync(['src/**/*.ts', '!**/*.test.ts', '!src/tooling/testing/**']).map(read).join('\n');
  const severities = new Map();
  for (const [, call, code] of source.matchAll(/\b(problem|warning|refuse|report)\(\s*'([a-z\d-]+)',/g)) {
    if (severities.get(code) !== 'error') severities.set(code, call === 'warning' ? 'warning' : 'error');
  }
  const lists = read('docs/reference/diagnostics.md').matchAll(/^### (Error|Warning)s\n([^#]|#\w)*/gm);
  const listed = [...lists].flatMap(([list, severity]) => {
    const codes = list.match(/(?<=^- )[^:]+/gm).flatMap((item) => item.match(/[a-z\d-]+/g));
    return codes.map((code) => [code, severity.toLowerCase()]);
  });
  expect(new Map(listed)).toEqual(severities);
});

test('the reference has the limits on documents and evidence', () => {
  const figures = read('docs/reference/limits.md').match(/\d[\d,]*( MiB)?/g);
  for (const [name, limit] of [documentLimits, evidenceLimits].flatMap(Object.entries)) {
    expect(figures, name).toContain(name.endsWith('Bytes') ? `${limit / 2 ** 20} MiB` : limit.toLocaleString('en'));
  }
});
