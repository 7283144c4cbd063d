import type { Element, ElementContent, Parents } from 'hast';
import {
  element,
  elementsOf,
  firstChild,
  headingDepth,
  isElement,
  isInline,
  type Placed,
  plainText,
  wrap,
} from '../html/tree.ts';
import { withoutCodeSpans } from '../markers/lookalikes.ts';
import { sectionShape, type Shape, takeBlockTitle } from '../markers/shapes.ts';
import { type Convention, type Found, lineOf } from './convention.ts';

const ANCHOR = /(?<!\\)(?:\[\[|\[[^\s[\]#]*#|\banchor:|[[,]\s*id=["']?)([^\s,%"'[\]]+)/g;

const isPoint = (node: Element) => node.tagName === 'a' && node.children.length === 0;

function wrapContent(parent: Element): Element {
  const content = element('div', {}, parent.children);
  parent.children = [content];
  return content;
}

/** An anchor with no text of its own stands for what it opens, or else for the text up to the next one. */
function pointShape(point: Placed, parents: Map<Parents, Parents>, isAnchor: (node: ElementContent) => boolean): Shape {
  const { node, parent } = point;
  const outer = parents.get(parent);
  if (parent.type === 'element' && outer) {
    if (headingDepth(parent)) return sectionShape({ node: parent, parent: outer });
    const holder = parent.tagName === 'p' && outer.type === 'element' && firstChild(outer) === parent ? outer : parent;
    if (firstChild(parent) === node) {
      if (holder.tagName === 'li') return { element: holder, title: '' };
      if (['td', 'th', 'dd'].includes(holder.tagName)) return { element: wrapContent(holder), title: '' };
      const definition = outer.children.slice(outer.children.indexOf(parent)).find((next) => isElement(next, 'dd'));
      if (holder.tagName === 'dt' && definition)
        return { element: wrapContent(definition), title: plainText(holder), titleNode: holder };
    }
  }
  const stretch = wrap(point, 'span', (next) => isAnchor(next) || (next.type === 'element' && !isInline(next)));
  return { element: stretch, title: '' };
}

/** A block, list item or inline span whose anchor starts with the prefix. */
export const anchor: Convention = ({ tree, lines, argument: prefix }) => {
  const elements = elementsOf(tree);
  const parents = new Map<Parents, Parents>(elements.map(({ node, parent }) => [node, parent]));
  const anchored = elements.filter(({ node }) => String(node.properties.id ?? '').startsWith(prefix));
  const stretches = new Set<ElementContent>();

  function shapeOf(placed: Placed): Shape {
    const { node } = placed;
    if (isPoint(node)) {
      const shape = pointShape(placed, parents, (next) => stretches.has(next));
      stretches.add(shape.element);
      return shape;
    }
    if (headingDepth(node)) return sectionShape(placed);
    if (node.tagName === 'li') return { element: node, title: '' };
    if (isInline(node)) return { element: wrap(placed, 'span'), title: '' };
    return { ...takeBlockTitle(node), element: wrap(placed, 'div') };
  }

  // Backwards, so that wrapping one moves none that is still to come.
  const found = anchored.reverse().map((placed): Found => {
    // Inline formatting has run over a span's anchor by now.
    const id = String(placed.node.properties.id).replace(/<\/?em>/g, '__');
    placed.node.properties.id = undefined;
    return { id, marker: id, line: lineOf(placed.node), ...shapeOf(placed) };
  });
  const hint =
    'A span needs a closing # in the same paragraph and no dot in its anchor; a block anchor needs a block after it.';
  // An indented paragraph is literal, and may well be an example.
  const opensLiteral = (index: number) => /^\s+[^\s*.-]/.test(lines[index]?.text ?? '') && !lines[index - 1]?.text;
  const lookalikes = lines.flatMap((at, index) =>
    [...withoutCodeSpans(at.text).matchAll(ANCHOR)]
      .map(([, key = '']) => ({ at, key, hint, doubtful: opensLiteral(index) }))
      .filter(({ key }) => key.toLowerCase().startsWith(prefix.toLowerCase())),
  );
  return { found: found.reverse(), lookalikes };
};
