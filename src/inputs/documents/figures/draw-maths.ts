import type { Element, Nodes, Text } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { attempt } from '../../../model/attempt.ts';
import type { Formula } from '../html/maths.ts';
import type { Slots } from '../html/slots.ts';
import { element, hasClass, text } from '../html/tree.ts';
import type { Losses } from '../losses.ts';
import { Equations, REFERENCE, showNumbers } from './equations.ts';
import { firstLine } from './first-line.ts';
import { allowLineBreaks } from './line-breaks.ts';
import { mathmlOf } from './maths.bundle.ts';

/** `typed` is the text to replace. Without it, the formula is a whole block of code. */
export interface PlacedFormula {
  formula: Formula;
  node: Element;
  typed?: Text;
}

const ONLY_REFERENCE = new RegExp(String.raw`^\s*${REFERENCE.source}\s*$`);

function warnOfUnknownLabels({ formula, node }: PlacedFormula, equations: Equations, losses: Losses): void {
  for (const [sign, , label = ''] of formula.source.matchAll(REFERENCE)) {
    if (equations.has(label)) continue;
    const hint = `Put \\label{${label}} into a formula of this document that stands on its own lines.`;
    losses.add('equation', `${sign} names no equation on this page, so it shows its label.`, hint, { node, sign });
  }
}

function linkReferencesInProse(node: Nodes, equations: Equations, slots: Slots): void {
  if (node.type === 'text') {
    node.value = node.value.replace(REFERENCE, (typed, brackets, label) =>
      equations.has(label) ? slots.hold(equations.link(label, brackets)) : typed,
    );
  }
  const isLiteral = node.type === 'element' && (/^(a|code|pre)$/.test(node.tagName) || hasClass(node, 'maths'));
  if ('children' in node && !isLiteral)
    for (const child of node.children) linkReferencesInProse(child, equations, slots);
}

/** Numbers all the formulas of a page before it draws any, since a reference may come before its equation. */
export function drawMaths(tree: Nodes, formulas: PlacedFormula[], slots: Slots, losses: Losses): void {
  const equations = new Equations();
  const counted = formulas.flatMap((placed) => {
    const { formula, node } = placed;
    try {
      const math = mathmlOf(equations.prepared(formula));
      return { placed, math, numbers: equations.count(math, formula) };
    } catch (error) {
      const hint = 'Correct it, or write a plain dollar as \\$.';
      const sign = formula.source.trim().split('\n')[0];
      losses.add(
        'maths',
        `A formula is shown as typed. ${firstLine(error).replace(/ at (?:position|end of input).*/, '')}`,
        hint,
        { node, sign },
      );
      return [];
    }
  });

  function htmlOf({ placed: { formula }, math: first, numbers }: (typeof counted)[number]): string {
    const [, brackets, label] = ONLY_REFERENCE.exec(formula.source) ?? [];
    if (label !== undefined) return equations.link(label, brackets);
    const math = formula.source.search(REFERENCE) < 0 ? first : mathmlOf(equations.prepared(formula));
    const number = showNumbers(math, numbers);
    allowLineBreaks(math);
    return toHtml(math) + number;
  }

  for (const one of counted) {
    const { formula, node, typed } = one.placed;
    warnOfUnknownLabels(one.placed, equations, losses);
    const html = slots.hold(htmlOf(one));
    if (typed) typed.value = html;
    else Object.assign(node, element('div', { id: node.properties.id }, [text(html)]));
    node.properties.className = formula.display ? ['maths', 'display'] : ['maths'];
  }
  if (equations.hasLabels) linkReferencesInProse(tree, equations, slots);
}

/** For a title, which has no room for a number. Undefined for a formula that is not well formed. */
export function phraseOf(formula: Formula): Element | undefined {
  const math = attempt(() => mathmlOf(new Equations().prepared({ ...formula, display: false })));
  if (math) allowLineBreaks(math);
  return math;
}
