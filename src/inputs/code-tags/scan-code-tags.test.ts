import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { scanCodeTags } from './scan-code-tags.ts';

const scan = (files) => scanCodeTags(project(files).root, ['src/**'], new Set(['pay.card', 'größe.1']));

test.each([
  ['# @relation(pay.card, größe.1, role=Verifies)', ['pay.card verifies 1', 'größe.1 verifies 1']],
  ['x\r\n/* @relation(pay.card,\r\n * größe.1, scope=file) */', ['pay.card implements 2', 'größe.1 implements 2']],
  ['// r[impl pay.card+2]\n\n-- r[verify gro\u0308ße.1]', ['pay.card implements 1', 'größe.1 verifies 3']],
  ['// r[verify  pay.card, größe.1 ]', ['pay.card verifies 1', 'größe.1 verifies 1']],
  ['@relation(pay.card, scope=range_start)\n@relation(pay.card, scope=range_end)', ['pay.card implements 1']],
  ['user User @relation(fields: [userId], references: [id])\narr[impl x]', []],
  ['\0binary r[impl pay.card]', []],
])('%j', (source, expected) => {
  const { tags, diagnostics } = scan({ 'src/a.any': source });
  expect(tags.map(({ requirement, role, line }) => `${requirement} ${role} ${line}`)).toEqual(expected);
  expect(diagnostics).toEqual([]);
});

test('an unknown ID is a warning with the nearest', () => {
  expect(scan({ 'src/a.rs': '\n// r[impl pay.crad]' }).diagnostics).toMatchObject([
    { code: 'unknown-tag', severity: 'warning', file: 'src/a.rs', line: 2, hint: expect.stringContaining('pay.card') },
  ]);
});
