import AsciiMath from 'asciimath2tex';
import type { Element } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { parseFragment } from 'parse5';
import temml from 'temml';
import type { Formula } from '../html/maths.ts';

const asciiMath = new (AsciiMath as unknown as new () => { parse(source: string): string })();

/** The converter leaves signs of TeX unescaped in quoted text, and `&` also outside a matrix. */
function texOf(source: string): string {
  const tex = asciiMath.parse(source.replaceAll('&', '\uFDE0'));
  return tex
    .replace(/(?<=\\text\{)[^}]*/g, (words) => words.replace(/(?<!\\)[_#%$]/g, '\\$&'))
    .replaceAll('\uFDE0', '\\&');
}

/** What LaTeX and MathJax have, and Temml lacks. */
const MACROS = {
  '\\mbox': '\\text{#1}',
  '\\ensuremath': '{#1}',
  '\\mathds': '\\mathbb{#1}',
  '\\textsl': '\\textit{#1}',
  '\\textunderscore': '\\_',
  '\\textless': '<',
  '\\textgreater': '>',
  '\\eqalign': '\\begin{aligned}#1\\end{aligned}',
  '\\pmatrix': '\\begin{pmatrix}#1\\end{pmatrix}',
};

/** An author chooses colours for paper, so a dark page gets a light shade of each. */
const withLightShades = (mathml: string) =>
  mathml.replace(/ style="[^"]*"/g, (style) =>
    style.replace(/(?<=[";]color:)#?\w+/g, 'light-dark($&,oklch(from $& max(l,0.82) min(c,0.12) h))'),
  );

/** Throws for a formula that is not well formed. Nothing in it is trusted to name an address or a class. */
export function mathmlOf({ source, notation, display }: Formula): Element {
  const options = { displayMode: display, throwOnError: true, maxSize: [20, 400] as [number, number] };
  // A formula can add to these, and must not change the next one.
  const macros = { ...MACROS };
  const mathml = temml.renderToString(notation === 'tex' ? source : texOf(source), { ...options, macros });
  const tree = fromParse5(parseFragment(withLightShades(mathml))) as Element;
  return tree.children[0] as Element;
}
