import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { reportFilledWith } from '../../tooling/testing/sample-report.ts';
import { renderExplanation } from './terminal/explain.ts';
import { renderList } from './terminal/list.ts';
import { plain } from '../wording/plain-text.ts';
import { REPORTER_NAMES, renderReport } from './reporters.ts';
import { renderTerminal } from './terminal/terminal.ts';

const PIECES = [
  ...['\n', '\r', '\r\n', '\u2028', '\x85', '\t', ' ', '\0', '\b', '\u202e', '\u200b', '\ud800', '\uffff'],
  ...['\x1b[2J', '\x9b31m', '::error::x', '::', ':', '##[error]x', '#', '[', '%0A', '=1+1', '@team', '-', '+', ','],
  ...['<b>', '</failure>', ']]>', '&amp;', '"', '`', '```', '*a*', '_a_', '~~a~~', '|', '\\', '# a', '1. a', '>'],
  ...['[a](b)', '![a](b)', 'https://example.com', 'www.example.com', 'a@example.com', '<!--', '$a$', 'word'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
const forHostileText = (body) =>
  fc.assert(fc.asyncProperty(hostile, body), { seed: 5, numRuns: 150, examples: PIECES.map((piece) => [piece]) });

const render = (name, text) => renderReport(name, reportFilledWith(text), { repositoryPrefix: '' });
const logLines = (output) => output.replace(/\p{DI}/gu, '').split(/\r\n?|\n/);

function expectInert(output) {
  expect(output).not.toMatch(/(?!\r\n|[\t\n])[\p{Cc}\p{Cs}\p{Zl}\u202e]/u);
  expect(logLines(output).filter((line) => line.trimStart().startsWith('::') || line.includes('##['))).toEqual([]);
}

test('no format lets text act on a terminal or a CI runner', () =>
  forHostileText(async (text) => {
    const report = reportFilledWith(text);
    expectInert(plain(text));
    expectInert(renderTerminal(report, picocolors.createColors(false)));
    expectInert(renderList(report, picocolors.createColors(false)));
    expectInert(renderExplanation(report.requirements[0], report, picocolors.createColors(false)));
    for (const name of REPORTER_NAMES.filter((each) => each !== 'github' && each !== 'xlsx'))
      expectInert(await render(name, text));
  }));

test('ordinary text is left as it is', () => {
  const text = 'std::vector, größe, 日本語, 👩‍💻, C:\\dir\n\t## Heading [1]';
  expect(plain(text)).toBe(text);
});

test('text neither adds an annotation nor ends a property', () =>
  forHostileText(async (text) => {
    const lines = logLines((await render('github', text)).trimEnd());
    expect(lines).toHaveLength(4);
    for (const line of lines) {
      expect(line).toMatch(/^::(error|warning) (file=[^:,]*,)?(line=\d+,)?title=[^:,]+::/);
      expect(line).not.toContain('##[');
    }
  }));

test('JSON keeps the text exactly', () =>
  forHostileText(async (text) => {
    expect(JSON.parse(await render('json', text))).toEqual(reportFilledWith(text));
  }));

test('JUnit stays well formed, with the same elements', () =>
  forHostileText(async (text) => {
    const names = (node) => (node.type === 'element' ? [node.name, ...node.children.flatMap(names)] : []);
    expect(names(parseXml(await render('junit', text)).root).join()).toBe(
      'testsuites,testsuite,testcase,failure,testsuite,testcase,failure',
    );
  }));

test('no CSV cell is a formula', () =>
  forHostileText(async (text) => {
    const [, row, end] = (await render('csv', text)).split('\r\n');
    const cells = [...`${row},`.matchAll(/("(?:[^"]|"")*"|[^",]*),/g)].map(([, cell]) => cell);
    expect([cells.length, end]).toEqual([16, '']);
    expect(cells.filter((cell) => /^"?\s*[=+@-]/.test(cell))).toEqual([]);
  }));

test('text adds no Markdown markup, link or mention', async () => {
  async function markup(text) {
    const found = [];
    visit(
      unified()
        .use(remarkParse)
        .use(remarkGfm)
        .parse(await render('markdown', text)),
      (node) => {
        if (node.type === 'text') expect(node.value).not.toMatch(/@\w/);
        else found.push(node.type === 'html' ? node.value : node.type);
      },
    );
    return found;
  }
  const expected = await markup('word');
  await forHostileText(async (text) => {
    if (text.trim()) expect(await markup(text)).toEqual(expected);
  });
});
