import type { Root } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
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

export const sanitise = (tree: Root): Root => sanitize(tree, schema) as Root;
