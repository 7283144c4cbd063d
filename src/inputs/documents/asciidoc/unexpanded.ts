import type { Nodes, Root } from 'hast';
import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import type { SourceLine } from '../draft.ts';
import { formulaOf } from '../html/maths.ts';
import { elementsOf, textOf } from '../html/tree.ts';
import { holdsDemand, indentedDemand } from '../indented-demands.ts';

const ATTRIBUTE = /(?<![\\${])\{([a-z_][\w-]*)\}/gi;
const MACRO = /(?<![\w\\/:.-])([a-z][a-z\d_-]+)::?(?![:/])[^\s[\]]*\[/g;
const PASSED = /\+\+.*?\+\+|(?<!\w)\+\S.*?\+(?!\w)|\b(?:pass|stem|latexmath|asciimath):[a-z,]*\[.*?(?<!\\)\]/g;

function shown(node: Nodes, withCode: boolean): string {
  if (node.type === 'text') return node.value;
  if (node.type === 'element' && (node.tagName === 'pre' || formulaOf(node) || (!withCode && node.tagName === 'code')))
    return ' ';
  return 'children' in node ? node.children.map((child) => shown(child, withCode)).join('') : '';
}

/** For each file, the first line with something that is also on the page as typed, and the names of all such. */
function leftAsTyped(lines: SourceLine[], pattern: RegExp, page: () => string): { at: SourceLine; names: string }[] {
  const files = new Map<string, { at: SourceLine; names: Set<string> }>();
  let onPage: Set<string | undefined> | undefined;
  for (const at of lines) {
    for (const [, name = ''] of at.text.replace(PASSED, '').matchAll(pattern)) {
      onPage ??= new Set([...page().matchAll(pattern)].map(([, one]) => one));
      if (!onPage.has(name)) continue;
      const found = files.get(at.file) ?? { at, names: new Set() };
      files.set(at.file, found);
      found.names.add(name);
    }
  }
  return [...files.values()].map(({ at, names }) => ({ at, names: [...names].slice(0, 10).join('\0') }));
}

/** The lines of prose that an indent has made literal. A list's lines may be indented too, and stay prose. */
export function indentedDemands(tree: Root, lines: SourceLine[]): Diagnostic[] {
  const indented = lines.filter(({ text }) => /^\s/.test(text) && holdsDemand(text));
  if (indented.length === 0) return [];
  const code = elementsOf(tree).flatMap(({ node }) => (node.tagName === 'pre' ? textOf(node).split('\n') : []));
  const literal = new Set(code.map((line) => line.trim()));
  return indented.filter(({ text }) => literal.has(text.trim())).map(indentedDemand);
}

/** Attributes that are not set, and macros that nothing defines. Asciidoctor shows both as typed. */
export function unexpanded(tree: Nodes, lines: SourceLine[]): Diagnostic[] {
  const attributes = leftAsTyped(
    lines.filter(({ text }) => text.includes('{')),
    ATTRIBUTE,
    () => shown(tree, true),
  );
  const macros = leftAsTyped(
    lines.filter(({ text }) => /:\S*\[/.test(text)),
    MACRO,
    () => shown(tree, false),
  );
  return [
    ...attributes.map(({ at, names }) => {
      const hint = 'Set it in the document, in `asciidoc.attributes` or with --attribute. Write a plain brace as \\{.';
      return warning('unset-attribute', `Not set, and shown as typed: {${names.replaceAll('\0', '}, {')}}.`, hint, at);
    }),
    ...macros.map(({ at, names }) => {
      const hint = 'Load its extension with `extensions.asciidoctor` in the config.';
      return warning('lost-markup', `Unknown macros are shown as typed: ${names.replaceAll('\0', ', ')}.`, hint, at);
    }),
  ];
}
