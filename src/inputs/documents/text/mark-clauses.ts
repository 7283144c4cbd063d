import { text } from '../html/tree.ts';
import type { Piece } from './blocks.ts';
import { type Clause, piecesIn } from './clauses.ts';

function insert({ node }: Piece, offset: number, mark: string): void {
  if (node.type === 'element') {
    node.children.splice(offset === 0 ? 0 : node.children.length, 0, text(mark));
    return;
  }
  // A typographic sign is shorter than what was typed for it, and is never cut.
  const at = node.data?.typed && offset > 0 ? node.value.length : offset;
  node.value = node.value.slice(0, at) + mark + node.value.slice(at);
}

/** Puts the text that `open` and `close` give around each clause, in as few stretches as its markup allows. */
export function markClauses(clauses: Clause[], open: (clause: number) => string, close: string): void {
  // Backwards, so that a mark moves no offset that is still needed.
  for (const [index, clause] of [...clauses.entries()].reverse()) {
    const parts = [...piecesIn(clause)];
    for (let last; (last = parts.pop());) {
      const { node, parent, nested, kind } = last.piece;
      if (nested || (node.type === 'element' && kind !== 'reference' && kind !== 'maths')) continue;
      const after = parts.findLastIndex(({ piece }) => piece.nested);
      const sibling = parts.findIndex(
        ({ piece }, position) => position > after && piece.parent === parent && piece.node.type === 'text',
      );
      const [first = last] = node.type === 'text' && sibling >= 0 ? parts.splice(sibling) : [];
      insert(last.piece, last.end, close);
      insert(first.piece, first.start, open(index));
    }
  }
}
