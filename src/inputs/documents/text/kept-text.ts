import type { Element } from 'hast';
import { collapse, hasClass, isElement } from '../html/tree.ts';
import { type Block, contentOf, flatText, type Frame, type BlockOrFrame, type Piece } from './blocks.ts';
import { boxOf, citedBy, GENERATED_LABEL, type Mark } from './marks.ts';

/** What reading any part of a page needs to know of the whole. */
export interface Surroundings {
  apart: ReadonlySet<Element>;
  footnotes: ReadonlyMap<string, Element>;
  struck: ReadonlySet<Element>;
}

export const isBlock = (part: BlockOrFrame): part is Block => 'pieces' in part;

/** The label that an author wrote on a cross-reference, unless it only repeats the ID. */
function labelOf({ node, kind, text }: Piece): BlockOrFrame[] | undefined {
  if (kind !== 'reference' || node.type !== 'element') return undefined;
  if (hasClass(node, GENERATED_LABEL) || hasClass(node, 'unlabelled')) return undefined;
  const [only] = node.children;
  if (node.children.length === 1 && only?.type === 'text' && only.value === text) return undefined;
  const { blocks, parts } = contentOf(node, new Set());
  return parts.length === 0 || (flatText(blocks) === text && !hasMarks(parts)) ? undefined : parts;
}

const isMarked = (piece: Piece): boolean =>
  piece.marks.length > 0 || piece.kind === 'box' || piece.kind === 'footnote' || labelOf(piece) !== undefined;

/** Whether any mark stands within a line. */
export const hasMarks = (parts: BlockOrFrame[]): boolean =>
  parts.some((part) => (isBlock(part) ? part.pieces.some(isMarked) : hasMarks(part.parts)));

/** White space at the ends of a block is layout, also where a mark holds it. */
function trimmed(pieces: Piece[]): Piece[] {
  const shows = ({ kind, text }: Piece) => kind === 'box' || kind === 'footnote' || text.trim() !== '';
  const inner = pieces.slice(Math.max(0, pieces.findIndex(shows)), pieces.findLastIndex(shows) + 1);
  return inner.map((piece, index) => {
    const text = index === 0 ? piece.text.trimStart() : piece.text;
    return { ...piece, text: index === inner.length - 1 ? text.trimEnd() : text };
  });
}

/**
 * Writes text with signs for its marks. No two readings may give one text, and text without marks must stay as it is.
 * So a text with any sign holds a line end, which plain text never does, and only there are lookalikes escaped.
 */
export class TextWriter {
  readonly #page: Surroundings;
  readonly marked: boolean;
  /** The footnotes met since the outermost citation, which may cite each other. */
  #cited: Set<Element> | undefined;
  #depth = 0;

  constructor(page: Surroundings, parts: BlockOrFrame[]) {
    this.#page = page;
    this.marked = hasMarks(parts);
  }

  /** With `title` as its first line. */
  whole(parts: BlockOrFrame[], title?: BlockOrFrame[]): string {
    const lined = title !== undefined || !parts.every(isBlock);
    const text = [title && `# ${this.#parts(title)}`, this.#parts(parts, lined || this.marked)]
      .filter(Boolean)
      .join('\n');
    if (this.marked) return `${text}\n`;
    return lined && text && !text.includes('\n') ? `\n${text}` : text;
  }

  line(pieces: Piece[]): string {
    return this.#pieces(this.marked ? trimmed(pieces) : pieces, false).trim();
  }

  #pieces(pieces: Piece[], verbatim: boolean): string {
    let [written, literal] = ['', ''];
    let open: Mark[] = [];
    const sign = (text: string) => {
      const words = verbatim ? literal : literal.replace(/\s{2,}|[^\S ]/g, ' ');
      const lookalike = open.length + this.#depth > 0 ? /[\\[\]^~${}]/g : /[\\[\]^~$]|(?<=_)\{/g;
      written += (this.marked ? words.replace(lookalike, '\\$&') : words) + text;
      literal = '';
    };
    const enter = (marks: Mark[]) => {
      let shared = 0;
      while (shared < open.length && open[shared] === marks[shared]) shared++;
      const [closed, opened] = [open.slice(shared).reverse(), marks.slice(shared)];
      if (closed.length + opened.length > 0)
        sign(closed.map(([, end]) => end).join('') + opened.map(([start]) => start).join(''));
      open = marks;
    };
    for (const piece of pieces) {
      const special = this.#special(piece);
      if (special === undefined && piece.text === '') continue;
      enter(piece.marks);
      if (special === undefined) literal += piece.text;
      else sign(special);
    }
    enter([]);
    sign('');
    return written.normalize('NFC');
  }

  #special(piece: Piece): string | undefined {
    const { node, kind, text } = piece;
    if (node.type !== 'element' || !this.marked) return undefined;
    if (kind === 'maths') return collapse(text);
    if (kind === 'box') return boxOf(node)?.trimEnd();
    if (kind === 'footnote') return `^[${this.#footnote(citedBy(node) ?? '')}]`;
    const label = labelOf(piece);
    return label && `[${this.#inside(label)}](#${text.replace(/[\\)]/g, '\\$&')})`;
  }

  #footnote(anchor: string): string {
    const [note, outer] = [this.#page.footnotes.get(anchor), this.#cited];
    if (!note || outer?.has(note)) return '';
    this.#cited = (outer ?? new Set()).add(note);
    const text = this.#inside(contentOf(note, this.#page.apart).parts);
    this.#cited = outer;
    return text;
  }

  #inside(parts: BlockOrFrame[]): string {
    this.#depth++;
    const text = this.#parts(parts, true);
    this.#depth--;
    return text;
  }

  /** Blocks run on in one line; a frame has lines of its own. */
  #parts(parts: BlockOrFrame[], lined = false): string {
    let [text, gap] = ['', ''];
    for (const part of parts) {
      const own = isBlock(part) ? this.line(part.pieces) : this.#frame(part);
      if (!own) continue;
      if (!isBlock(part)) text += (text && '\n') + own;
      else text += gap === ' ' || !lined ? gap + own : gap + own.replace(/^\\*(?:\||```|# )/, '\\$&');
      gap = isBlock(part) ? ' ' : '\n';
    }
    return text;
  }

  #frame({ node, parts }: Frame): string {
    if (node.tagName === 'pre') return this.#code(parts);
    if (node.tagName === 'table') return this.#parts(parts, true);
    const cells = parts.map((cell) => {
      const { colSpan = 1, rowSpan = 1 } = isBlock(cell) ? {} : cell.node.properties;
      const span = Number(colSpan) > 1 || Number(rowSpan) > 1 ? `${String(colSpan)}.${String(rowSpan)}+` : '';
      const text = this.#parts(isBlock(cell) ? [cell] : cell.parts, true).replaceAll('|', '\\|');
      return `|${span} ${text && `${text} `}`;
    });
    return `${cells.join('')}|`;
  }

  #code(parts: BlockOrFrame[]): string {
    const marked = hasMarks(parts);
    const textOf = (part: BlockOrFrame) =>
      isBlock(part) ? (marked ? this.#pieces(part.pieces, true) : part.text) : this.#frame(part);
    const lines = parts.map(textOf).join('\n').normalize('NFC').split('\n');
    const code = lines
      .map((line) => line.trimEnd())
      .join('\n')
      .replace(/^\n+/, '')
      .trimEnd();
    if (!code) return '';
    const fence = '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    return `${fence}${marked ? 'marked' : ''}\n${code}\n${fence}`;
  }
}

/** The parts of a requirement that is a table row. One cell beside its ID has no bounds to keep. */
export function partsOfRow(row: Element, parts: BlockOrFrame[], idCell?: Element): BlockOrFrame[] {
  const cells = parts.filter((part) => isBlock(part) || (isElement(part.node, 'td', 'th') && part.node !== idCell));
  const [only] = cells;
  return only && cells.length === 1 && !isBlock(only) ? only.parts : [{ node: row, parts: cells }];
}
