import type { Element, Parents, Text } from 'hast';
import { parseAddress } from '../html/address.ts';
import { collapse, isGenerated, isInline, textOf } from '../html/tree.ts';

declare module 'hast' {
  interface TextData {
    /** What the author typed, where the renderer shows a typographic sign. */
    typed?: string;
  }
}

export interface Piece {
  node: Text | Element;
  parent: Parents;
  text: string;
  /** `code` and `reference` end no sentence. */
  kind: 'prose' | 'code' | 'reference';
  /** Part of an inline requirement inside the one being read. */
  nested: boolean;
}

/** A run of text that no sentence leaves: a paragraph, a cell, the text of a list item. */
export interface Block {
  pieces: Piece[];
  text: string;
  verbatim: boolean;
  list?: Element;
  opensItem: boolean;
}

/** The ID that a link leads to, if it leads to one in the project. */
function referencedId({ tagName, properties: { href } }: Element): string {
  const address = tagName === 'a' && typeof href === 'string' ? parseAddress(href) : undefined;
  return address?.kind === 'project' ? address.fragment : '';
}

/** The text under `root`. Elements in `apart` have a text of their own; inline ones are read all the same. */
export function blocksOf(root: Parents, apart: ReadonlySet<Element>): Block[] {
  const blocks: Block[] = [];
  let pieces: Piece[] = [];
  let opensItem = false;

  type Context = Pick<Block, 'list' | 'verbatim'> & Pick<Piece, 'kind' | 'nested'>;
  function close({ list, verbatim }: Context): void {
    if (pieces.length === 0) return;
    const text = pieces.map((piece) => piece.text).join('');
    if (text.trim()) {
      blocks.push({ pieces, text, verbatim, list, opensItem });
      opensItem = false;
    }
    pieces = [];
  }

  function read(parent: Parents, context: Context): void {
    const { kind, nested } = context;
    for (const node of parent.children) {
      if (node.type === 'text') pieces.push({ node, parent, text: node.data?.typed ?? node.value, kind, nested });
      if (node.type !== 'element' || isGenerated(node)) continue;
      const { tagName } = node;
      const id = referencedId(node);
      if (id) pieces.push({ node, parent, text: id, kind: 'reference', nested });
      else if (tagName === 'br') pieces.push({ node, parent, text: ' ', kind, nested });
      else if (tagName === 'img') pieces.push({ node, parent, text: String(node.properties.alt ?? ''), kind, nested });
      else if (isInline(node)) {
        read(node, { ...context, kind: tagName === 'code' ? 'code' : kind, nested: nested || apart.has(node) });
      } else {
        close(context);
        if (apart.has(node)) continue;
        const list = /^[uod]l$/.test(tagName) ? node : context.list;
        const inner = { ...context, list, verbatim: context.verbatim || tagName === 'pre' };
        const isItem = tagName === 'li' || tagName === 'dd';
        if (isItem) opensItem = true;
        read(node, inner);
        close(inner);
        if (isItem) opensItem = false;
      }
    }
  }

  const outermost: Context = { kind: 'prose', nested: false, verbatim: false };
  read(root, outermost);
  close(outermost);
  return blocks;
}

export const textOfBlocks = (blocks: Block[]): string => collapse(blocks.map(({ text }) => text).join(' '));

/** The words that a reader sees for a piece. */
export const shownText = ({ node, kind, text }: Piece): string => (kind === 'reference' ? textOf(node) : text);
