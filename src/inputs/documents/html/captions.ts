import { isElement, type Placed, plainText } from './tree.ts';

/** What a link without a text calls a table or a figure, by its anchor. */
export const captionsOf = (elements: Placed[]): [anchor: string, label: string][] =>
  elements
    .filter(({ node }) => node.tagName === 'caption' || node.tagName === 'figcaption')
    .flatMap(({ node, parent }) =>
      isElement(parent) && parent.properties.id ? [[String(parent.properties.id), plainText(node)]] : [],
    );
