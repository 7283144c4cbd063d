import type { Parents, Root } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
import type { Losses } from '../losses.ts';
import { svgAsImage } from './inline-svg.ts';
import { INLINE_TAGS } from './tree.ts';

const BLOCK_TAGS =
  'blockquote caption col colgroup dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre section ' +
  'summary table tbody td tfoot th thead tr ul';

export const ALLOWED_TAGS = [...INLINE_TAGS, ...BLOCK_TAGS.split(' ')];

const CELL = ['align', 'colSpan', 'rowSpan', 'scope'];
const IN_TABLE = ['table'];

// Addresses and names are vetted later, for Markdown without any HTML too.
const schema: Schema = {
  tagNames: ALLOWED_TAGS,
  attributes: {
    '*': ['id', 'className', 'title', 'lang', 'dir'],
    a: ['href', 'name', 'dataFootnoteRef', 'dataFootnoteBackref', 'ariaLabel'],
    img: ['src', 'alt', 'width', 'height'],
    input: [['type', 'checkbox'], 'checked'],
    ol: ['start', 'type', 'reversed'],
    details: ['open'],
    col: ['width'],
    td: CELL,
    th: CELL,
  },
  required: { input: { type: 'checkbox', disabled: true } },
  ancestors: { tbody: IN_TABLE, td: IN_TABLE, tfoot: IN_TABLE, th: IN_TABLE, thead: IN_TABLE, tr: IN_TABLE },
  strip: ['script', 'style', 'title', 'template'],
  clobber: [],
  protocols: {},
};

/** Tags that show nothing, or only style or wrap what they hold, which stays. */
const HARMLESS =
  'address article aside big body center dfn font footer head header html label main meta nav picture source time title'.split(
    ' ',
  );
const KEPT = new Set([...ALLOWED_TAGS, ...HARMLESS]);

function prepare(parent: Parents, losses?: Losses): void {
  for (const [index, node] of parent.children.entries()) {
    if (node.type !== 'element') continue;
    const { tagName } = node;
    if (tagName === 'svg') parent.children[index] = svgAsImage(node);
    else prepare(node, KEPT.has(tagName) ? losses : undefined);
    if (tagName === 'svg' || KEPT.has(tagName)) continue;
    const hint = 'A page takes only plain HTML. To show a tag, put it in backticks.';
    losses?.add(`<${tagName}`, `The HTML element <${tagName}> is left out of the page.`, hint, {
      node,
      sign: `<${tagName}`,
    });
  }
}

export function sanitise(tree: Root, losses?: Losses): Root {
  prepare(tree, losses);
  return sanitize(tree, schema) as Root;
}
