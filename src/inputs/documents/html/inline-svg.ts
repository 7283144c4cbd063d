import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { element, wordsIn } from './tree.ts';

export const svgAddress = (svg: string): string => `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`;

const UNSEEN = new Set(['script', 'style', 'title']);

/** As an image, it can run no script and load nothing. Its words stay, as the image's text. */
export function svgAsImage(svg: Element): Element {
  const { id, width, height } = svg.properties;
  const properties = {
    ...svg.properties,
    xmlns: 'http://www.w3.org/2000/svg',
    xmlnsXLink: 'http://www.w3.org/1999/xlink',
  };
  const src = svgAddress(toHtml({ ...svg, properties }, { space: 'svg' }));
  return element('img', { id, src, alt: wordsIn(svg, ({ tagName }) => UNSEEN.has(tagName) && ''), width, height }, []);
}
