import type { Element, Parents, Text } from 'hast';
import { parseAddress } from '../html/address.ts';
import { formulaOf } from '../html/maths.ts';
import { collapse, headingDepth, isGenerated, isInline, textOf } from '../html/tree.ts';
import { boxOf, citedBy, isLayout, isStruck, type Mark, markOf, STRUCK } from './marks.ts';

declare module 'hast' {
  interface TextData {
    /** What the author typed, where the renderer shows a typographic sign. */
    typed?: string;
  }
}

export interface Piece {
  node: Text | Element;
  parent: Parents;
  /** Without any mark. */
  text: string;
  /** Only `prose` ends a sentence. */
  kind: 'prose' | 'code' | 'maths' | 'reference' | 'box' | 'footnote';
  /** Part of an inline requirement inside the one being read. */
  nested: boolean;
  /** Those around it, the outermost first. */
  marks: Mark[];
}

/** A run of text that no sentence leaves: a paragraph, a cell, the text of a list item. */
export interface Block {
  pieces: Piece[];
  text: string;
  /** What `proseOf` gave. */
  prose: string | undefined;
  verbatim: boolean;
  heading: boolean;
  list?: Element;
  opensItem: boolean;
}

/** A table, row, cell or code block, whose bounds are part of what it says. */
export interface Frame {
  node: Element;
  parts: BlockOrFrame[];
}

export type BlockOrFrame = Block | Frame;

export interface Content {
  /** Those that hold words. */
  blocks: Block[];
  parts: BlockOrFrame[];
  /** The addresses of its links and images. */
  links: string[];
}

interface Context extends Pick<Block, 'list' | 'verbatim' | 'heading'>, Pick<Piece, 'kind' | 'nested' | 'marks'> {
  parts: BlockOrFrame[];
  inTable: boolean;
}

const IN_TABLE = new Set(['tr', 'td', 'th']);

/** The ID that an address leads to, if it leads to one in the project. */
function referencedId(href: string): string {
  const address = parseAddress(href);
  return address.kind === 'project' ? address.fragment : '';
}

function marksWithin(node: Element, outer: Mark[]): Mark[] {
  const marks = isStruck(node) && !outer.includes(STRUCK) ? [...outer, STRUCK] : outer;
  const mark = markOf(node);
  return mark ? [...marks, mark] : marks;
}

/**
 * The text under `root`. Elements in `apart` have a text of their own; inline ones are read all the same.
 * `meet` is told of every block and every element in `apart`, with the number of parts that come before it.
 */
export function contentOf(
  root: Parents,
  apart: ReadonlySet<Element>,
  { meet, struck }: { meet?: (node: Element, position: number) => void; struck?: boolean } = {},
): Content {
  const content: Content = { blocks: [], parts: [], links: [] };
  let pieces: Piece[] = [];
  let opensItem = false;

  function close({ list, verbatim, heading, parts }: Context): void {
    if (pieces.length === 0) return;
    const text = pieces.map((piece) => piece.text).join('');
    const block = { pieces, text, prose: undefined, verbatim, heading, list, opensItem };
    if (text.trim()) {
      content.blocks.push(block);
      opensItem = false;
      parts.push(block);
    } else if (pieces.some(({ kind }) => kind === 'box' || kind === 'footnote')) parts.push(block);
    pieces = [];
  }

  function readInline(node: Element, parent: Parents, context: Context): void {
    const { tagName, properties } = node;
    const marks = marksWithin(node, context.marks);
    const add = (text: string, kind = context.kind) =>
      void pieces.push({ node, parent, text, kind, nested: context.nested, marks });
    const address = tagName === 'a' ? properties.href : properties.src;
    if (typeof address === 'string') content.links.push(address);
    const id = tagName === 'a' && typeof address === 'string' && referencedId(address);
    if (id) return add(id, 'reference');
    if (tagName === 'br') return add('\n');
    if (tagName === 'img') return add(String(properties.alt ?? ''));
    if (boxOf(node)) return add(textOf(node), 'box');
    if (formulaOf(node)) return add(textOf(node), 'maths');
    if (apart.has(node)) meet?.(node, content.parts.length);
    // A parameter counts as code, so that no value moves the bounds of a clause.
    const kind = tagName === 'code' || node.data?.blanks ? 'code' : context.kind;
    read(node, { ...context, kind, marks, nested: context.nested || apart.has(node) });
  }

  function readBlock(node: Element, parent: Parents, context: Context): void {
    const { tagName } = node;
    close(context);
    meet?.(node, content.parts.length);
    if (apart.has(node)) return;
    const inner = { ...context, marks: marksWithin(node, context.marks) };
    if (tagName === 'ul' || tagName === 'ol' || tagName === 'dl') inner.list = node;
    else if (tagName === 'pre') inner.verbatim = true;
    else if (tagName === 'table') inner.inTable = !isLayout(parent);
    else if (headingDepth(node)) inner.heading = true;
    if (tagName === 'pre' || (inner.inTable && (tagName === 'table' || IN_TABLE.has(tagName)))) {
      context.parts.push({ node, parts: (inner.parts = []) });
    }
    const isItem = tagName === 'li' || tagName === 'dd';
    if (isItem) opensItem = true;
    read(node, inner);
    close(inner);
    if (isItem) opensItem = false;
  }

  function read(parent: Parents, context: Context): void {
    const { kind, nested, marks } = context;
    for (const node of parent.children) {
      if (node.type === 'text') {
        const text = node.data?.typed ?? node.value;
        if (pieces.length > 0 || context.verbatim || text !== '\n')
          pieces.push({ node, parent, text, kind, nested, marks });
      }
      if (node.type !== 'element') continue;
      if (citedBy(node)) pieces.push({ node, parent, text: '', kind: 'footnote', nested, marks });
      else if (!isGenerated(node)) (isInline(node) ? readInline : readBlock)(node, parent, context);
    }
  }

  const inTable = root.type === 'element' && root.tagName === 'tr';
  const outermost: Context = {
    kind: 'prose',
    nested: false,
    verbatim: false,
    heading: false,
    marks: struck ? [STRUCK] : [],
    parts: content.parts,
    inTable,
  };
  read(root, outermost);
  close(outermost);
  return content;
}

/** The text by the rule of lock version 1, which keeps no mark. */
export const flatText = (blocks: Block[]): string => collapse(blocks.map(({ text }) => text).join(' '));

/** The words that a reader sees for a piece. */
export const shownText = ({ node, kind, text }: Piece): string => (kind === 'reference' ? textOf(node) : text);
