import type { Nodes, Parents, RootContent } from 'mdast';
import type { Construct, Extension, State } from 'micromark-util-types';
import { endsLine, literalNodes } from './own-nodes.ts';

const DOLLAR = 36;
const LINE_BREAK = String.raw`\n(?![ \t>]*(?:r\[|:::|\x60{3}|~~~|#+ ))`;
const INSIDE = String.raw`(?:[^$\x60\\\n]|\\.|\\?${LINE_BREAK}(?![ \t>]*\n))`;

/** A keyword outside `\text{}` shows prose between two dollars, as from `$ref` to a pattern that ends in one. */
const PROSE = String.raw`\$(?:[^{$]|\{[^$}]*\}){0,2000}?\s(?:MUST|SHALL|SHOULD|MAY|REQUIRED)\s`;

/** Prices and shell variables are no maths: a space stands inside one of their dollars, or a name outside. */
const IN_LINE = new RegExp(
  String.raw`(?<![A-Za-z\d$])(?:\$\x60[^\x60]+\x60\$|\$\$${INSIDE}+\$\$|(?!\$\([^$]*\$\(|${PROSE})\$(?!\s)${INSIDE}+(?<!\s)\$(?![A-Za-z\d{]))(?!\$)`,
  'y',
);
/** Only between dollars on lines of their own may there be a blank line. */
const OWN_LINES = new RegExp(
  String.raw`\$\$(?:(?=[ \t]*\n)(?:(?!\$\$).|${LINE_BREAK})+|(?:(?!\$\$).|${LINE_BREAK}(?![ \t>]*\n))+)\$\$(?=[ \t]*(?:\n|$))`,
  'y',
);

/** A formula is known by its end, to which a tokeniser cannot look ahead. So the source tells, and this takes as much. */
function formula(pattern: RegExp, source: string, shift: () => number): Construct {
  return {
    concrete: true,
    tokenize(effects, ok, nok) {
      pattern.lastIndex = this.now().offset + shift();
      if (!pattern.test(source)) return nok;
      const end = pattern.lastIndex - shift();
      const isBlock = pattern === OWN_LINES;
      const finish: State = (code) => {
        effects.exit('maths');
        return isBlock ? trailing(code) : ok(code);
      };
      const trailing: State = (code) => {
        if (endsLine(code)) return ok(code);
        effects.enter('whitespace');
        effects.consume(code);
        effects.exit('whitespace');
        return trailing;
      };
      const data: State = (code) => {
        if (!endsLine(code) && this.now().offset < end) return (effects.consume(code), data);
        effects.exit('mathsData');
        return between(code);
      };
      const between: State = (code) => {
        if (this.now().offset >= end) return finish(code);
        if (code === null) return isBlock ? finish(code) : nok(code);
        if (!endsLine(code)) return (effects.enter('mathsData'), data(code));
        if (isBlock && this.interrupt) return finish(code);
        return isBlock ? effects.attempt(nextLine, between, finish)(code) : effects.attempt(lineEnd, between)(code);
      };
      effects.enter('maths');
      return between;
    },
  };
}

const lineEnd: Construct = {
  partial: true,
  tokenize: (effects, ok) => (code) => {
    effects.enter('lineEnding');
    effects.consume(code);
    effects.exit('lineEnding');
    return ok;
  },
};

/** A block ends with the quote or list item that it is in. */
const nextLine: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    return lineEnd.tokenize.call(this, effects, (code) => (this.parser.lazy[this.now().line] ? nok : ok)(code), nok);
  },
};

/** `shift` gives where in the source the text being parsed starts. */
export const mathsSyntax = (source: string, shift: () => number): Extension => ({
  flow: { [DOLLAR]: formula(OWN_LINES, source, shift) },
  text: { [DOLLAR]: formula(IN_LINE, source, shift) },
});

export const mathsFromMarkdown = literalNodes('maths', (written) => written.replace(/^\$`([^]*)`\$$/, '$$$1$$'));

export const isDisplayMaths = (node: Nodes | undefined): boolean =>
  node?.type === 'maths' && node.value.startsWith('$$');

const HOLDS_PHRASES = new Set(['paragraph', 'heading', 'table']);

/** A block of maths is part of the paragraph that it stands in, so a requirement goes on past it. */
export function joinMaths(parent: Parents): void {
  const joined: RootContent[] = [];
  for (const child of parent.children) {
    const node: RootContent =
      child.type === 'maths'
        ? { type: 'paragraph', children: [child], position: child.position && structuredClone(child.position) }
        : child;
    const last = joined.at(-1);
    const touches = last?.position && last.position.end.line + 1 === node.position?.start.line;
    const isText = last?.type === 'paragraph' && !last.data && node.type === 'paragraph';
    if (isText && touches && (child !== node || isDisplayMaths(last.children.at(-1)))) {
      last.children.push({ type: 'text', value: '\n' }, ...node.children);
      if (last.position && node.position) last.position.end = { ...node.position.end };
    } else joined.push(node);
    if ('children' in node && !HOLDS_PHRASES.has(node.type)) joinMaths(node);
  }
  parent.children = joined as typeof parent.children;
}
