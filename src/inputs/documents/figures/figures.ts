import type { Element, Text } from 'hast';
import { messageOf } from '../../../model/diagnostic.ts';
import { languageOf } from '../html/highlight.ts';
import { svgAddress } from '../html/inline-svg.ts';
import { type Formula, formulaOf } from '../html/maths.ts';
import type { Slots } from '../html/slots.ts';
import { element, type Placed, text, textOf } from '../html/tree.ts';
import type { Losses } from '../losses.ts';
import { DIAGRAM_LANGUAGES } from './languages.ts';

type Figure = { formula: Formula; node: Element; typed?: Text } | { language: string; source: string; node: Element };

/** The maths and diagrams of a page. They are found before its text is read, and drawn after, so no hash depends on them. */
export const figuresIn = (elements: Placed[]): Figure[] =>
  elements
    .filter(({ node }) => node.tagName === 'span' || node.tagName === 'code')
    .flatMap(({ node, parent }): Figure | [] => {
      const formula = formulaOf(node);
      if (formula) return { formula, node, typed: node.children[0] as Text };
      const language = languageOf(node, parent);
      if (!language || parent.type !== 'element') return [];
      if (language === 'math')
        return { formula: { source: textOf(node), notation: 'tex', display: true }, node: parent };
      return DIAGRAM_LANGUAGES.has(language) ? { language, source: textOf(node), node: parent } : [];
    });

const firstLine = (error: unknown) => messageOf(error).trim().split('\n')[0]?.slice(0, 200);

/** Makes a code block a figure, around a copy of what it was. */
function reframe(block: Element, className: string, content: (source: Element) => Element[]): void {
  const source = element('pre', {}, block.children);
  Object.assign(block, element('figure', { id: block.properties.id, className: [className] }, content(source)));
}

async function drawDiagram(language: string, source: string, node: Element, losses: Losses): Promise<void> {
  const asSource = (why: string, hint: string) => {
    losses.add(`${language} ${why}`, `This ${language} diagram is shown as source: ${why}`, hint, {
      node,
      sign: language,
    });
    reframe(node, 'diagram-source', (code) => [
      element('figcaption', {}, [text(`Source of a ${language} diagram, not drawn`)]),
      code,
    ]);
  };
  if (language !== 'mermaid')
    return asSource('only Mermaid is drawn.', 'Export it as an image, or draw it with an extension.');
  try {
    const { svg, width, height } = await (await import('./mermaid.bundle.ts')).draw(source);
    const alt = /^\s*(?:accTitle|title):\s*(.+)/m.exec(source)?.[1] ?? 'A diagram, whose source follows';
    // As an image it can run no script, load nothing and restyle nothing.
    const image = element('img', { src: svgAddress(svg), alt, width: Math.ceil(width), height: Math.ceil(height) }, []);
    reframe(node, 'diagram', (code) => [
      image,
      element('details', {}, [element('summary', {}, [text('Diagram source')]), code]),
    ]);
  } catch (error) {
    asSource(String(firstLine(error)), 'Correct the diagram.');
  }
}

export async function drawFigures(figures: Figure[], slots: Slots, losses: Losses): Promise<void> {
  for (const figure of figures) {
    const { node } = figure;
    if ('language' in figure) {
      await drawDiagram(figure.language, figure.source, node, losses);
      continue;
    }
    const { formula, typed } = figure;
    const { typeset } = await import('./maths.bundle.ts');
    try {
      const mathml = slots.hold(typeset(formula));
      if (typed) typed.value = mathml;
      else Object.assign(node, element('div', { id: node.properties.id }, [text(mathml)]));
      node.properties.className = formula.display ? ['maths', 'display'] : ['maths'];
    } catch (error) {
      const sign = formula.source.trim().split('\n')[0];
      losses.add(
        'maths',
        `A formula is shown as typed: ${firstLine(error)}`,
        'Correct it, or write a plain dollar as \\$.',
        { node, sign },
      );
    }
  }
}
