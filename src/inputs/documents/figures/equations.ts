import type { Element } from 'hast';
import { escapeHtml } from '../../../model/escape.ts';
import type { Formula } from '../html/maths.ts';
import { elementsOf, hasClass, isElement, text, textOf } from '../html/tree.ts';

const LABEL = /\\label\s*\{([^{}]*)\}/g;
export const REFERENCE = /\\(eq)?ref\s*\{([^{}]*)\}/g;
const HAS_OWN_NUMBERS = /\\(?:tag|notag|nonumber)\b|\\begin\{(?:equation|align|alignat|gather|multline)\*?\}/;

interface Equation {
  /** Without brackets. */
  number: string;
  anchor: string;
}

/** The numbered equations of one page, as LaTeX would number them. */
export class Equations {
  readonly #byLabel = new Map<string, Equation>();
  #numbers = 0;
  #anchors = 0;

  get hasLabels(): boolean {
    return this.#byLabel.size > 0;
  }

  has(label: string): boolean {
    return this.#byLabel.has(label);
  }

  /** The source to typeset: with what is known of the references, and with labels that the typesetter leaves whole. */
  prepared(formula: Formula): Formula {
    if (formula.notation !== 'tex') return formula;
    let labels = 0;
    const source = formula.source
      .replace(
        REFERENCE,
        (_, brackets, label) => `\\text{${this.#shown(label, brackets).replace(/[\\{}$&#%_^~]/g, ' ')}}`,
      )
      .replace(LABEL, () => `\\label{${labels++}}`);
    const wantsNumber = formula.display && (formula.numbered || labels > 0) && !HAS_OWN_NUMBERS.test(source);
    return { ...formula, source: wantsNumber ? `\\begin{equation}${source}\n\\end{equation}` : source };
  }

  /** Gives the next numbers to the rows of a formula, in order. */
  count(math: Element, { source }: Formula): Equation[] {
    const labels = [...source.matchAll(LABEL)].map(([, label]) => label);
    return numberedRows(math).map(({ row, tag }) => {
      const number = hasClass(tag, 'tml-tag') ? textOf(tag).replace(/^\((.*)\)$/, '$1') : String(++this.#numbers);
      const equation = { number, anchor: `upheld-equation-${++this.#anchors}` };
      const label = labels[Number(row.properties.id)];
      if (label !== undefined && !this.has(label)) this.#byLabel.set(label, equation);
      return equation;
    });
  }

  /** HTML for `\ref` or, with brackets, `\eqref`. */
  link(label: string, brackets: unknown): string {
    const shown = escapeHtml(this.#shown(label, brackets));
    const anchor = this.#byLabel.get(label)?.anchor;
    return anchor ? `<a href="#${anchor}">${shown}</a>` : shown;
  }

  #shown(label: string, brackets: unknown): string {
    const number = this.#byLabel.get(label)?.number ?? label;
    return brackets ? `(${number})` : number;
  }
}

/** Temml ends such a row with a cell that holds the author's tag, or an empty place for a number. */
function numberedRows(math: Element): { row: Element; tag: Element }[] {
  return elementsOf(math).flatMap(({ node: row }) => {
    const cell = row.tagName === 'mtr' ? row.children.at(-1) : undefined;
    const inner = isElement(cell) ? elementsOf(cell).map(({ node }) => node) : [];
    const tag = inner.find((node) => hasClass(node, 'tml-tag') || hasClass(node, 'tml-eqn'));
    return tag ? { row, tag } : [];
  });
}

/**
 * Writes the numbers into a formula, and leaves no ID of the author's in it. An only row gives up its number, as the
 * HTML that is returned, so that the formula can wrap beside it.
 */
export function showNumbers(math: Element, equations: Equation[]): string {
  const rows = numberedRows(math);
  for (const { node } of elementsOf(math)) delete node.properties.id;
  rows.forEach(({ row, tag }, index) => {
    row.properties.id = equations[index]?.anchor;
    if (hasClass(tag, 'tml-eqn')) tag.children = [text(`(${equations[index]?.number})`)];
  });
  const [table] = math.children;
  const [first] = rows;
  const isOnlyRow = isElement(table) && table.children.length === 1 && first?.row === table.children[0];
  const content = first?.row.children.length === 3 ? first.row.children[1] : undefined;
  if (!isOnlyRow || !first || !isElement(content)) return '';
  math.children = content.children;
  return `<span class="equation-number" id="${equations[0]?.anchor}">${escapeHtml(textOf(first.tag))}</span>`;
}
