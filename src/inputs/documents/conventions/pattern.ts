import type { Element, Nodes } from 'hast';
import type { ConventionSetting } from '../../../model/config.ts';
import { warning } from '../../../model/diagnostic.ts';
import {
  elementsOf,
  hasClass,
  headingDepth,
  isBlank,
  isElement,
  isGenerated,
  isInline,
  type Placed,
  plainText,
  textOf,
  wrap,
} from '../html/tree.ts';
import { canBeIntroduced, INTRODUCES } from '../markers/introduced.ts';
import { fold, type Lookalike } from '../marker.ts';
import { opensSection, sectionShape, type Shape } from '../markers/shapes.ts';
import type { Convention, Found } from './convention.ts';

type PatternSetting = Extract<ConventionSetting, { pattern: string }>;

interface Hit extends Placed {
  id: string;
  /** The element that shows the ID. */
  holder: Element;
  line?: number | undefined;
}

const isUnit: Record<PatternSetting['in'], (node: Element) => boolean> = {
  heading: (node) => headingDepth(node) > 0,
  paragraph: (node) => node.tagName === 'p',
  item: (node) => node.tagName === 'li',
  row: (node) => node.tagName === 'tr',
  section: (node) => /^(?:p|li|tr)$/.test(node.tagName),
};

/** What may hold a unit's marker: its own text, less any list inside it, or one of its cells. */
function holdersOf(node: Element): Element[] {
  if (node.tagName === 'tr') return node.children.filter((cell) => isElement(cell));
  const first = node.children.find((child) => !isBlank(child));
  if (isElement(first, 'p')) return [first];
  return [{ ...node, children: node.children.filter((child) => !isElement(child) || isInline(child)) }];
}

const LABEL = /^[ \t]*(?:\p{L}+(?:[ \t]\p{L}+){0,2})?[ \t:#[({]*$/u;
const CLOSE = /^[\])}]?(?:[ \t]*(?::|[.–—-](?=\s|$)))?/;

/** Takes a marker that opens a line out of the text, so that a new ID is no new text. One within a sentence stays. */
function takeMarker({ holder, id }: Hit, pattern: RegExp): void {
  const shown = textOf(holder);
  const at = shown.indexOf(id, pattern.exec(shown)?.index);
  const from = shown.lastIndexOf('\n', at) + 1;
  const label = shown.slice(from, at);
  if (at < 0 || !LABEL.test(label) || !fold(pattern.source).includes(fold(label))) return;
  const to = at + id.length + (CLOSE.exec(shown.slice(at + id.length))?.[0].length ?? 0);
  let offset = 0;
  (function cut(node: Nodes): void {
    if (node.type === 'element' && !isGenerated(node)) node.children.forEach(cut);
    if (node.type !== 'text') return;
    const [start, end] = [from - offset, to - offset];
    offset += node.value.length;
    if (end <= 0 || start >= node.value.length) return;
    node.value = node.value.slice(0, Math.max(0, start)) + node.value.slice(end);
    delete node.data;
  })(holder);
}

function shapeOf(hit: Hit, place: PatternSetting['in'], parents: Map<Nodes, Placed>): Shape {
  const { node, parent, holder } = hit;
  if (place === 'heading' || place === 'section') return sectionShape(hit);
  if (place === 'item') return { element: node, title: '' };
  if (place === 'row') return { element: node, title: '', ...(!plainText(holder) && { heading: holder }) };
  // A marker alone stands for the next block, and "It MUST:" says nothing without what it introduces.
  let last = plainText(node);
  const goesOn = !last || INTRODUCES.test(last);
  // AsciiDoc puts the next block beside the paragraph's wrapper.
  const block = (goesOn && isElement(parent, 'div') && hasClass(parent, 'paragraph') && parents.get(parent)) || hit;
  let taken = 0;
  const element = wrap(block, 'div', (next) => {
    const isOpen = last ? INTRODUCES.test(last) : taken === 0;
    if (!isOpen || isBlank(next)) return !isOpen;
    if (opensSection(next) || !parents.has(next)) return true;
    const isIntroduced = isElement(next) && canBeIntroduced(next);
    if (last && !isIntroduced) return true;
    last = isIntroduced ? '' : plainText(next);
    taken++;
    return false;
  });
  return { element, title: '' };
}

/** A line of the source, much as it is shown. */
const unmarked = (text: string) => text.replace(/^(?:[\s>|]|[-*+.#=]+\s)*/, '').replace(/[*`]/g, '');

/** A convention of the user's own. The pattern may be written for the text as it is shown, or for a line of the source. */
export const byPattern =
  ({ pattern: source, in: place }: PatternSetting): Convention =>
  ({ tree, lines }) => {
    const pattern = new RegExp(source, /\\[pP]\{/.test(source) ? 'mu' : 'm');
    const idIn = (text: string) => pattern.exec(text)?.[1]?.trim();
    const hint = `It matches ${source}, but is not the first marker of a ${place}.`;
    const looseHint = `A marker must match ${source} in case and spacing, and be the first of its ${place}.`;
    const written = lines.flatMap((at): Lookalike | [] => {
      const key = at.text && (idIn(unmarked(at.text)) ?? idIn(at.text));
      return key ? { at, key, hint, doubtful: true } : [];
    });
    const byLine = new Map(written.map((one) => [one.at.line, one]));
    const byWord = new Map(written.map((one) => [one.key, one]));

    function read({ position }: Element, holders: Element[]): Pick<Hit, 'id' | 'holder' | 'line'> | undefined {
      const span = position
        ? Array.from({ length: position.end.line - position.start.line + 1 }, (_, n) => position.start.line + n)
        : [];
      const own = span.flatMap((line) => byLine.get(line) ?? []);
      for (const holder of holders) {
        const [shown, words] = [textOf(holder).trim(), plainText(holder)];
        const inSource = position
          ? own.find(({ key }) => words.includes(key))
          : words
              .split(/[\s[\](),]+|[.:](?=\s|$)/)
              .map((word) => byWord.get(word))
              .find((one) => one && fold(plainText({ type: 'root', children: holders })).includes(fold(one.at.text)));
        const id = idIn(shown) ?? idIn(words) ?? inSource?.key;
        if (id) return { id, holder, line: own.find(({ key }) => key === id)?.at.line ?? position?.start.line };
      }
      return undefined;
    }

    const elements = elementsOf(tree);
    const hits = new Map<Element, Hit>();
    let heading: Placed | undefined;
    for (const placed of elements) {
      if (headingDepth(placed.node)) heading = placed;
      const reading = isUnit[place](placed.node) && read(placed.node, holdersOf(placed.node));
      const unit = place === 'section' ? heading : placed;
      if (reading && unit && !hits.has(unit.node)) hits.set(unit.node, { ...unit, ...reading });
    }
    const parents = new Map<Nodes, Placed>(elements.map((placed) => [placed.node, placed]));
    // Backwards, so that wrapping one moves none that is still to come.
    const found = [...hits.values()].reverse().map((hit): Found => {
      takeMarker(hit, pattern);
      return { id: hit.id, marker: hit.id, line: hit.line, ...shapeOf(hit, place, parents) };
    });
    // An ID is also mentioned outside the place where it is given.
    const given = new Map(found.map(({ id, line }) => [id, line]));
    const isSameKind = ({ at }: Lookalike) =>
      place === 'section' || (place === 'heading') === /^[\s>]*[#=]+ /.test(at.text);
    const loose = new RegExp(pattern, `gi${pattern.flags}`);
    const firsts = new Map(written.map(({ at, key }) => [at, fold(key)]));
    // Those in another case or spacing, and those after the first of a line.
    const diagnostics = lines.flatMap((at) =>
      [
        ...unmarked(at.text)
          .replace(/(?<!\s)\s+:/g, ':')
          .matchAll(loose),
      ].flatMap(([whole, key = '']) =>
        /\d/.test(key) && fold(key) !== firsts.get(at) && !given.has(key.trim())
          ? warning(
              'possible-marker',
              `This looks like a requirement's marker, but was not read as one: ${whole}`,
              looseHint,
              at,
            )
          : [],
      ),
    );
    const lookalikes = written.filter((one) => !given.has(one.key) || isSameKind(one));
    return { found: found.reverse(), lookalikes, diagnostics };
  };
