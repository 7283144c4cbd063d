import path from 'node:path';
import type { ElementContent } from 'hast';
import { element, headingDepth, isBlank, isElement, plainText } from '../html/tree.ts';
import { isFootnotes } from '../text/marks.ts';
import type { Convention } from './convention.ts';

/** Doorstop writes these on every item. */
const ITEM_FIELDS = ['active', 'normative', 'derived', 'reviewed'];

/** A link is an ID, or a mapping from an ID to the fingerprint that it had. */
const linkedIds = (links: unknown): string[] =>
  (Array.isArray(links) ? (links as unknown[]) : []).flatMap((link) =>
    typeof link === 'object' ? Object.keys(link ?? {}) : String(link),
  );

/** A Doorstop item in Markdown: one file, whose name is its ID. */
export const doorstop: Convention = ({ tree, file, fields }) => {
  const isItem = ITEM_FIELDS.some((name) => name in fields);
  if (!isItem || fields.active === false || fields.normative === false) return { found: [], lookalikes: [] };
  const notes = tree.children.filter((node) => isElement(node) && isFootnotes(node));
  const whole = element('section', {}, tree.children.filter((node) => !notes.includes(node)) as ElementContent[]);
  tree.children = [whole, ...notes];
  const first = whole.children.find((node) => !isBlank(node));
  const heading = isElement(first) && headingDepth(first) === 1 ? first : undefined;
  const id = path.posix.parse(file).name;
  const attributes = { refines: linkedIds(fields.links).join() };
  const title = heading ? plainText(heading) : '';
  return { found: [{ id, marker: id, title, heading, element: whole, line: 1, attributes }], lookalikes: [] };
};
