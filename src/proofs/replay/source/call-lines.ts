import { descendantsOf, isCall, type Node } from './syntax.ts';

/**
 * Breaks the line after the opening bracket of every call. A stack keeps its lines through any transpiler, but not its
 * columns, and in this text a line is enough to tell which call declared a check.
 */
export function oneCallPerLine(text: string, program: Node): { text: string; callAt: Map<number, Node> } {
  const breaks = descendantsOf(program)
    .filter((node) => isCall(node) && text[node.end - 1] === ')' && node.end > node.callee.end)
    .map((call) => {
      const [first] = call.arguments;
      return { call, offset: first?.start ?? call.end - 1, line: first?.loc.start.line ?? call.loc.end.line };
    })
    .sort((a, b) => a.offset - b.offset);
  const callAt = new Map<number, Node>();
  for (const [earlier, { call, line: last }] of breaks.entries()) {
    for (let line = call.callee.loc.end.line; line <= last; line++) callAt.set(line + earlier, call);
  }
  const starts = [0, ...breaks.map(({ offset }) => offset)];
  return { text: starts.map((start, index) => text.slice(start, starts[index + 1])).join('\n'), callAt };
}
