import AsciiMath from 'asciimath2tex';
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

/** MathML. Throws for a formula that is not well formed. Nothing in it is trusted to name an address, class or ID. */
export function typeset({ source, notation, display }: Formula): string {
  const options = { displayMode: display, annotate: true, throwOnError: true, maxSize: [20, 400] as [number, number] };
  return temml.renderToString(notation === 'tex' ? source : texOf(source), options).replace(/ id="[^"]*"/g, '');
}
