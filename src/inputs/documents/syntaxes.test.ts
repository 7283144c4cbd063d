import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadFiles, specProject, SYNTAXES } from '../../tooling/testing/documents.ts';

const TEXT = 'The café MUST open at `9:00`. It is small.\nIt SHALL close, e.g. at night.';
const PLAIN = 'The café MUST open at 9:00. It is small. It SHALL close, e.g. at night.';
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const lineOf = (source, sign) => source.split('\n').findIndex((line) => line.includes(sign)) + 1;
const essentials = ({ requirements }) => requirements.map(({ id, hash, clauses }) => ({ id, hash, clauses }));

describe.each(SYNTAXES)('$name', ({ extension, file, conventions, id, sign, write }) => {
  const isMarkdown = extension === 'md';
  const title = isMarkdown ? '# Spec\n\n' : '= Spec\n\n';
  const link = (target) => (isMarkdown ? `[that](#${target})` : `<<${target},that>>`);
  const two = write(1, TEXT) + write(2, 'It MUST stop.');
  const load = (source, others = {}) => loadFiles({ [file]: source, ...others }, ...conventions);

  const framed = (text) => (conventions[0] === 'ogc:tables' ? `\n| | ${text} |` : text);

  test('gives the ID, place, text, hash and clauses', async () => {
    const source = title + two;
    const { requirements, faults, html } = await load(source);
    expect(faults).toEqual([]);
    expect(requirements).toMatchObject([
      {
        id: id(1),
        file,
        line: lineOf(source, sign(1)),
        url: `spec/auth/a/#${id(1)}`,
        text: framed(PLAIN),
        hash: sha256(framed(PLAIN)),
        clauses: ['The café MUST open at 9:00.', 'It SHALL close, e.g. at night.'],
      },
      { id: id(2), line: lineOf(source, sign(2)), text: framed('It MUST stop.') },
    ]);
    expect(html().split(`id="${id(1)}"`)).toHaveLength(2);
    expect(html()).toContain('<span data-clause="1">It SHALL close, e.g. at night.</span>');
  });

  test('reads the same from a file as people save it', async () => {
    const clean = title + two;
    const expected = essentials(await load(clean));
    const saved = {
      CRLF: clean.replaceAll('\n', '\r\n'),
      CR: clean.replaceAll('\n', '\r'),
      'a byte-order mark': `\uFEFF${two}`,
      'trailing spaces': clean.replaceAll('\n', '  \n'),
      'trailing tabs': clean.replaceAll('\n', '\t\n'),
      'tabs between words': clean.replaceAll(' MUST ', '\tMUST\t'),
      'no final newline': clean.trimEnd(),
      'decomposed accents': clean.normalize('NFD'),
      'YAML front matter': `---\ntitle: Spec\n---\n${two}`,
      'TOML front matter': `+++\ntitle = "Spec"\n+++\n\n${clean}`,
      'HTML elsewhere': isMarkdown ? `<p align="center">Logo</p>\n\n${clean}` : `++++\n<p>Logo</p>\n++++\n\n${two}`,
    };
    for (const [name, source] of Object.entries(saved)) {
      const loaded = await load(source);
      expect([essentials(loaded), loaded.faults], name).toEqual([expected, []]);
      expect(loaded.requirements[1].line, name).toBe(lineOf(source.replace(/\r\n?/g, '\n'), sign(2)));
    }
    const long = isMarkdown ? 'markdown' : 'asciidoc';
    for (const name of [`b.${long}`, `B.${extension.toUpperCase()}`, `é #1 100%.${extension}`]) {
      expect(essentials(await loadFiles({ [`spec/auth/${name}`]: clean }, ...conventions)), name).toEqual(expected);
    }
  });

  test('is text in a code block or a comment', async () => {
    const decoy = write(9, 'It MUST hide.');
    const hidden = isMarkdown
      ? `~~~~\n${decoy}~~~~\n\n<!--\n${decoy}-->\n\n${decoy.replace(/^/gm, '    ')}\n`
      : `------\n${decoy}------\n\n////\n${decoy}////\n\n${decoy.replace(/^/gm, '// ')}\n\n`;
    const { ids, faults } = await load(title + hidden + two);
    expect([ids, faults]).toEqual([[id(1), id(2)], []]);
  });

  test('names both places of a duplicate', async () => {
    const other = file.replace('a.', 'b.');
    const { diagnostics } = await load(two, { [other]: write(2, 'It MUST differ.') });
    expect(diagnostics).toMatchObject([{ code: 'duplicate-id', severity: 'error', file: other }]);
    expect(diagnostics[0].message).toContain(`${file}:${lineOf(two, sign(2))}`);
  });

  test('is reached from both formats, and hashes a reference as its target', async () => {
    const { html, requirements, faults } = await load(write(1, `It MUST obey ${link(id(2))}.`) + write(2, 'Stop.'), {
      'docs/m.md': `[it](#${id(1)})`,
      'docs/n.adoc': `See <<${id(1)},it>>.`,
    });
    expect(faults).toEqual([]);
    for (const page of ['docs/m.md', 'docs/n.adoc']) expect(html(page)).toContain(`href="../../spec/auth/a/#${id(1)}"`);
    expect(requirements[0].references).toEqual([id(2)]);
    expect((requirements[0].flat ?? requirements[0]).text).toBe(`It MUST obey ${id(2)}.`);
  });

  test('keeps its hash through any re-wrapping and line ends', async () => {
    const words = [
      'MUST',
      'the',
      'naïve',
      'v1.2,',
      '`a:b`',
      "it's",
      '(see)',
      'end.',
      'x_y',
      '"so"',
      '日本',
      'a->b',
      'A&B',
    ];
    const gaps = fc.constantFrom(' ', '  ', '\n', ' \n', '\t');
    const pieces = fc.array(fc.tuple(gaps, fc.constantFrom(...words)), { minLength: 3, maxLength: 25 });
    const project = specProject();
    await fc.assert(
      fc.asyncProperty(pieces, fc.constantFrom('\n', '\r\n', '\r'), async (chosen, lineEnd) => {
        project.write({ [file]: write(1, `It${chosen.flat().join('')}`).replaceAll('\n', lineEnd) });
        const plain = ['It', ...chosen.map(([, word]) => word.replaceAll('`', ''))].join(' ');
        const { requirements } = await project.load(...conventions);
        expect(requirements).toMatchObject([{ text: framed(plain), hash: sha256(framed(plain)) }]);
      }),
      { seed: 7, numRuns: 20 },
    );
  });

  test('is found or reported, wherever it is planted', async () => {
    const common = ['Some prose.', '* item', '1. item', 'a | b', '> quote', 'Term:: text', 'It MUST:'];
    // prettier-ignore
    const neighbours = isMarkdown
      ? ['## Head', 'Head\n---', '```\ncode\n```', '| a | b |\n|---|---|\n| c | d |', '<div>', '</div>', '<br>', '<!-- c -->', ':::note', ':::', '[a]: b', '[^n]: note', '<details>', '***']
      : ['== Head', '----\ncode\n----', '|===\n|a |b\n|===', '====', '--', '****', '+', '.Caption', '[[other]]', 'NOTE: So.', ':name: value', '// c', "'''", '[quote]'];
    const context = fc.array(fc.tuple(fc.constantFrom(...common, ...neighbours), fc.constantFrom('\n', '\n\n')), {
      maxLength: 3,
    });
    const project = specProject();
    await fc.assert(
      fc.asyncProperty(context, context, async (before, after) => {
        const [opening, planted] = [title + before.flat().join(''), write(1, 'It MUST count.').slice(0, -1)];
        project.write({ [file]: opening + planted + after.flat().join('') });
        const { ids, diagnostics } = await project.load(...conventions);
        const first = opening.split('\n').length;
        const isNear = ({ line }) => line >= first - before.length * 2 && line < first + planted.split('\n').length;
        expect(ids.includes(id(1)) || diagnostics.some(isNear)).toBe(true);
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});
