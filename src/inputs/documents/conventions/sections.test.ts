import { expect, test } from 'vitest';
import { loadFiles, specProject } from '../../../tooling/testing/documents.ts';

const ROOTED = { sections: { root: 'spec' } };
const summary = ({ requirements }) => requirements.map(({ id, line, text }) => `${id}:${line} ${text}`);

test('each Markdown section with a keyword in its own text is a requirement', async () => {
  const source = [
    'A kiln MUST be fixed.',
    '## <a name="kilnFiring" />Firing',
    'It MUST heat.',
    '### Notes',
    'It is hot. `a MUST b` is code.',
    '### Limits',
    'It SHALL stop.',
    '> ## Quoted\n> It MUST beep.',
    '## Terms',
    'The key words MUST, SHOULD and MAY are to be interpreted as in RFC 2119.',
    '## Limits',
    'r[kiln.door]\nIt MUST lock.',
    '## Limits',
    'It MUST cool.',
  ].join('\n\n');
  const loaded = await loadFiles({ 'spec/big kilns/gas.md': source }, ROOTED);
  expect(summary(loaded)).toEqual([
    'big-kilns/gas:1 A kiln MUST be fixed.',
    'big-kilns/gas.firing:3 It MUST heat.',
    'big-kilns/gas.limits:11 It SHALL stop. Quoted It MUST beep.',
    'kiln.door:24 It MUST lock.',
    'big-kilns/gas.limits-2:27 It MUST cool.',
  ]);
  expect(loaded.unmarked.map(({ line }) => line)).toEqual([20]);
  expect(loaded.faults).toEqual([]);
});

test('an AsciiDoc section leaves its subsections out, and is placed in the file that holds it', async () => {
  const loaded = await loadFiles(
    {
      'spec/kiln.adoc': '= Kiln\n\nIt MUST stand.\n\n== Warm up\n\nIt MUST heat.\n\ninclude::part.adoc[]',
      'spec/part.adoc': '\n[[top]]\n=== Peak\n\nIt MUST hold.\n\n=== Notes\n\nNone.',
    },
    ROOTED,
  );
  expect(summary(loaded)).toEqual([
    'kiln.kiln:1 It MUST stand.',
    'kiln.warm_up:5 It MUST heat.',
    'kiln.top:3 It MUST hold.',
  ]);
  expect(loaded.requirements[2].file).toBe('spec/part.adoc');
  expect([loaded.unmarked, loaded.faults]).toEqual([[], []]);
});

test('the IDs of a standard leave its folder out, and the manual gets none', async () => {
  const text = '## Door\n\nIt MUST lock.';
  const project = specProject({ 'spec/a.md': text, 'docs/guide.md': text, 'vendor/kiln/text/b.md': text });
  const kiln = { folder: 'vendor/kiln', spec: ['**/*.md'], conventions: ['sections'] };
  const { ids, faults } = await project.loadWith({ conventions: ['sections'], standards: { kiln } });
  expect(ids).toEqual(['spec/a.door', 'kiln:text/b.door']);
  expect(faults).toEqual([]);
});

test('a footnote belongs to the section that cites it, not to the last one', async () => {
  const loaded = await loadFiles(
    {
      'spec/a.md': '## Door\n\nIt MUST lock.[^1]\n\n## Vent\n\nIt MUST open.\n\n[^1]: It MUST beep too.',
      'spec/b.adoc': '== Door\n\nIt MUST lock.footnote:[It MUST beep too.]\n\n== Vent\n\nIt MUST open.',
    },
    ROOTED,
  );
  expect(loaded.requirements.map(({ id, text }) => [id, text.includes('beep')])).toEqual([
    ['a.door', true],
    ['a.vent', false],
    ['b.door', true],
    ['b.vent', false],
  ]);
  // Its demand is no clause, so it is counted.
  expect([loaded.unmarked.map(({ line }) => line), loaded.faults]).toEqual([[9, 3], []]);
});

test('a discrete heading opens a section, at its own line', async () => {
  const source = '== Door\n\nIt MUST lock.\n\n[discrete]\n=== Latch\n\nIt MUST click.';
  expect(summary(await loadFiles({ 'spec/a.adoc': source }, ROOTED))).toEqual([
    'a.door:1 It MUST lock.',
    'a.latch:6 It MUST click.',
  ]);
});
