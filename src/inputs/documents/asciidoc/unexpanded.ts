import type { Root } from 'hast';
import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { SourceLine } from '../draft.ts';
import { formulaOf } from '../html/maths.ts';
import { wordsIn } from '../html/tree.ts';

const ATTRIBUTE = /(?<![\\${])\{([a-z_][\w-]*)\}/gi;
const MACRO = /(?<![\w\\/:.-])([a-z][a-z\d_-]+)::?(?![:/])[^\s[\]]*\[/g;
const PASSED = /\+\+.*?\+\+|(?<!\w)\+\S.*?\+(?!\w)|\b(?:pass|stem|latexmath|asciimath):[a-z,]*\[.*?(?<!\\)\]/g;

/**
 * For each file, the first line with something that is also on the page as typed, and the names of all such.
 * What is in a formula or in one of the `literal` elements is meant as typed.
 */
function leftAsTyped(tree: Root, lines: SourceLine[], pattern: RegExp, ...literal: string[]) {
  const uses = lines.flatMap((at) =>
    [...at.text.replace(PASSED, '').matchAll(pattern)].map(([, name]) => ({ at, name })),
  );
  if (uses.length === 0) return [];
  const page = wordsIn(tree, (node) => (literal.includes(node.tagName) || !!formulaOf(node)) && ' ');
  const onPage = new Set([...page.matchAll(pattern)].map(([, name]) => name));
  const left = uses.filter(({ name }) => onPage.has(name));
  return [...groupBy(left, ({ at }) => at.file).values()].map((own) => ({
    at: own[0]?.at,
    names: [...new Set(own.map(({ name }) => name))].slice(0, 10),
  }));
}

/** Attributes that are not set, and macros that nothing defines. Asciidoctor shows both as typed. */
export function unexpanded(tree: Root, lines: SourceLine[]): Diagnostic[] {
  const withBraces = lines.filter(({ text }) => text.includes('{'));
  const withBrackets = lines.filter(({ text }) => /:\S*\[/.test(text));
  return [
    ...leftAsTyped(tree, withBraces, ATTRIBUTE, 'pre').map(({ at, names }) => {
      const hint = 'Set it in the document, in `asciidoc.attributes` or with --attribute. Write a plain brace as \\{.';
      return warning('unset-attribute', `Not set, and shown as typed: {${names.join('}, {')}}.`, hint, at);
    }),
    ...leftAsTyped(tree, withBrackets, MACRO, 'pre', 'code').map(({ at, names }) => {
      const hint = 'Load its extension with `extensions.asciidoctor` in the config.';
      return warning('lost-markup', `Unknown macros are shown as typed: ${names.join(', ')}.`, hint, at);
    }),
  ];
}
