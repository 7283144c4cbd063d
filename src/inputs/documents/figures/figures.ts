import type { Element, Root, Text } from 'hast';
import { languageOf } from '../html/highlight.ts';
import { svgAddress } from '../html/inline-svg.ts';
import { formulaOf } from '../html/maths.ts';
import type { Slots } from '../html/slots.ts';
import { element, isElement, type Placed, text, textOf } from '../html/tree.ts';
import type { Losses } from '../losses.ts';
import type { PlacedFormula } from './draw-maths.ts';
import { firstLine } from './first-line.ts';
import { DIAGRAM_LANGUAGES } from './languages.ts';

/** A diagram shrinks no further than this, and then scrolls. */
const SMALLEST_SCALE = 0.75;
/** In pixels. A wider diagram is printed on a page that is turned on its side. */
const WIDEST_UPRIGHT = 1100;

interface Figures {
  formulas: PlacedFormula[];
  diagrams: { language: string; source: string; node: Element }[];
  titled: { title: string; node: Element }[];
}

/** They are found before a page's text is read, and drawn after, so no hash depends on them. */
export function figuresIn(elements: Placed[]): Figures {
  const { formulas, diagrams, titled }: Figures = { formulas: [], diagrams: [], titled: [] };
  for (const { node, parent } of elements) {
    const formula = node.tagName === 'span' && formulaOf(node);
    if (formula) formulas.push({ formula, node, typed: node.children[0] as Text });
    if (node.tagName !== 'code' || !isElement(parent, 'pre')) continue;
    const language = languageOf(node, parent) ?? '';
    if (language === 'math')
      formulas.push({ formula: { source: textOf(node), notation: 'tex', display: true }, node: parent });
    if (DIAGRAM_LANGUAGES.has(language)) diagrams.push({ language, source: textOf(node), node: parent });
    if (node.properties.title) titled.push({ title: String(node.properties.title), node: parent });
  }
  return { formulas, diagrams, titled };
}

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
    image.properties.style = `min-width:${Math.round(width * SMALLEST_SCALE)}px`;
    const className = width > WIDEST_UPRIGHT && width > height ? ['picture', 'sideways'] : ['picture'];
    reframe(node, 'diagram', (code) => [
      element('div', { className }, [image]),
      element('details', {}, [element('summary', {}, [text('Diagram source')]), code]),
    ]);
  } catch (error) {
    asSource(firstLine(error), 'Correct the diagram.');
  }
}

/** Wraps a block, whatever it has become by now. */
function addTitle(block: Element, title: string): void {
  const { id, ...properties } = block.properties;
  const content = [element('figcaption', {}, [text(title)]), { ...block, properties }];
  Object.assign(block, element('figure', { id, className: ['titled'] }, content));
}

export async function drawFigures(tree: Root, figures: Figures, slots: Slots, losses: Losses): Promise<void> {
  const { formulas, diagrams, titled } = figures;
  for (const { language, source, node } of diagrams) await drawDiagram(language, source, node, losses);
  if (formulas.length > 0) (await import('./draw-maths.ts')).drawMaths(tree, formulas, slots, losses);
  for (const { title, node } of titled) addTitle(node, title);
}
