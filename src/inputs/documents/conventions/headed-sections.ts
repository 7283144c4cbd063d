import type { Root } from 'hast';
import { elementsOf, headingDepth, plainText } from '../html/tree.ts';
import { sectionShape } from '../markers/shapes.ts';
import { type Found, lineOf } from './convention.ts';

type SectionName = Pick<Found, 'id' | 'marker' | 'title' | 'inFolder'>;

/** Makes a requirement of each section whose heading `read` understands. */
export const sectionsBy = (tree: Root, read: (heading: string) => SectionName | undefined): Found[] =>
  elementsOf(tree)
    .filter(({ node }) => headingDepth(node))
    // Backwards, so that a subsection is wrapped while it is still its section's sibling.
    .reverse()
    .flatMap((placed) => {
      const reading = read(plainText(placed.node));
      return reading ? { ...sectionShape(placed), ...reading, line: lineOf(placed.node) } : [];
    })
    .reverse();
