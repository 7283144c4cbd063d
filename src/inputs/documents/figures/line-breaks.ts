import type { Element, ElementContent } from 'hast';
import { element, isElement, textOf } from '../html/tree.ts';

/** With fewer signs, a formula fits a line on the narrowest screen. */
const LONG = 16;

/** TeX too breaks a line after a relation or a binary operator. */
const BREAKS_AFTER = /^[=<>≤≥≠≈≡∼≃≅∝∈⊂⊆⊃⊇→⇒⇔⟹⟺+−±⋅·×∧∨∪∩⊕⊗,;]$/;

const breaksAfter = (node: ElementContent) =>
  isElement(node, 'mo') && node.properties.form !== 'prefix' && BREAKS_AFTER.test(textOf(node));

/** A row with attributes is a unit, such as a box. So is one with brackets that stretch to its height. */
const isPlainRow = (node: ElementContent): node is Element =>
  isElement(node, 'mrow') &&
  Object.keys(node.properties).length === 0 &&
  !node.children.some((child) => isElement(child, 'mo') && child.properties.stretchy === 'true');

/** The signs on the formula's own line, out of the rows that only group them. */
const signsOf = ({ children }: Element): ElementContent[] =>
  children.flatMap((node) => (isPlainRow(node) && textOf(node).length >= LONG ? signsOf(node) : node));

/** Browsers break no line in MathML. So a long formula is cut into pieces, which the styles wrap as they do words. */
export function allowLineBreaks(math: Element): void {
  if (textOf(math).length < LONG) return;
  const pieces: ElementContent[][] = [[]];
  for (const node of signsOf(math)) {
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
