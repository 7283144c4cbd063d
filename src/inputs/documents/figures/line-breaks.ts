import type { Element, ElementContent } from 'hast';
import { element, isElement, textOf } from '../html/tree.ts';

/** With fewer signs, a formula fits a line on the narrowest screen. */
const LONG = 16;

/** TeX too breaks a line after a relation or a binary operator. */
const BREAKS_AFTER = /^[=<>≤≥≠≈≡∼≃≅∝∈⊂⊆⊃⊇→⇒⇔⟹⟺+−±⋅·×∧∨∪∩⊕⊗,;]$/;

const breaksAfter = (node: ElementContent) =>
  isElement(node, 'mo') && node.properties.form !== 'prefix' && BREAKS_AFTER.test(textOf(node));

/** The signs of the outermost row. A row with attributes is a unit, such as a box. */
function rowOf({ children }: Element): ElementContent[] {
  const [only] = children;
  const isRow = children.length === 1 && isElement(only, 'mrow') && Object.keys(only.properties).length === 0;
  // Brackets stretch to the height of the row that they are in.
  const isFenced =
    isRow && only.children.some((child) => isElement(child, 'mo') && child.properties.stretchy === 'true');
  return isRow && !isFenced ? rowOf(only) : children;
}

/** Browsers break no line in MathML. So a long formula is cut into pieces, which the styles wrap as they do words. */
export function allowLineBreaks(math: Element): void {
  if (textOf(math).length < LONG) return;
  const pieces: ElementContent[][] = [[]];
  for (const node of rowOf(math)) {
    pieces.at(-1)?.push(node);
    if (!breaksAfter(node)) continue;
    // An operator that ends its row would lose the space around it.
    pieces.at(-1)?.push(element('mrow', {}, []));
    pieces.push([]);
  }
  math.children = pieces.filter(({ length }) => length > 0).map((signs) => element('mrow', {}, signs));
  math.properties.className = ['long'];
  math.properties.style = undefined;
}
