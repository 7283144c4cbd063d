import type { CodePart, Modules } from './modules.ts';
import { type Substitute, topLevelForm } from './normal-form.ts';
import { calledName, childrenOf, type Node, statementsOf, textOf, untyped } from './syntax.ts';

export const holds = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** An ID, a list of them or a name, as it is spelt out. */
export function spelt(node: Node | undefined): string[] | undefined {
  const texts = (node?.type === 'ArrayExpression' ? node.elements : [node]).map(textOf);
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

/** Whether a statement does nothing but declare other checks. A loop or a condition around them goes with them. */
function isOnlyOthers(node: Node, isOther: (node: Node) => boolean): boolean {
  const only = (inner: Node) => isOnlyOthers(inner, isOther);
  if (node.type === 'ExpressionStatement') return only(untyped(node.expression));
  if (node.type === 'AwaitExpression' || node.operator === 'void') return only(node.argument);
  if (node.type === 'IfStatement') return only(node.consequent) && (!node.alternate || only(node.alternate));
  if (!/^(Block|For|ForOf|ForIn)Statement$/.test(node.type)) return isOther(node);
  return statementsOf(node).length > 0 && statementsOf(node).every(only);
}

/**
 * Splits a check file by the calls that declare its checks. For one check's calls, innermost first, the result gives
 * each statement that holds one, and then the rest of the file, all without the other checks.
 */
export function splitCheckFile(modules: Modules, file: string, text: string, program: Node, allCalls: Set<Node>) {
  const statements = statementsOf(program);
  const rest = statements.filter((statement) => !isOnlyOthers(statement, (node) => allCalls.has(node)));
  const rests = new Map<string, CodePart>();

  function partOf(nodes: Node[], calls: Node[]): CodePart {
    const isOther = (node: Node) => allCalls.has(node) && !calls.some((call) => holds(node, call));
    const isGone = (node: Node) => node.type.endsWith('Statement') && isOnlyOthers(node, isOther);
    const [direct] = calls;
    const labels = direct && calledName(direct) === 'check' ? direct.arguments.slice(0, 2).filter(spelt) : [];
    const without = (link: Substitute) => (node: Node) => {
      if (isGone(node)) return '';
      return isOther(node) ? 'another check' : labels.includes(node) ? 'label' : link(node);
    };
    const cuts = (node: Node): Node[] => (isGone(node) || isOther(node) ? [node] : childrenOf(node).flatMap(cuts));
    const written = (node: Node) => {
      const gone = cuts(node).sort((a, b) => a.start - b.start);
      const pieces = [node.start, ...gone.map(({ end }) => end)].map((start, at) =>
        text.slice(start, gone[at]?.start ?? node.end),
      );
      return pieces
        .map((piece, at) => (gone[at]?.type.endsWith('Statement') ? piece.trimEnd() : piece + (gone[at] ? '…' : '')))
        .join('');
    };
    return modules.codePart(file, nodes.map(written).join('\n'), (link) => topLevelForm(nodes, without(link)));
  }

  return (calls: Node[], written: Node | undefined): CodePart[] => {
    const statementOf = (call: Node | undefined) => call && statements.find((statement) => holds(statement, call));
    const holders = [...new Set(calls.flatMap((call) => statementOf(call) ?? []))];
    const own = statementOf(written) ?? holders.at(-1);
    const others = rest.filter((statement) => !holders.includes(statement));
    const key = others.map(({ start }) => start).join();
    const shared = rests.get(key) ?? partOf(others, []);
    rests.set(key, shared);
    const parts = holders.map((statement) => ({ ...partOf([statement], calls), own: statement === own }));
    return [...parts.sort((a, b) => Number(b.own) - Number(a.own)), shared];
  };
}
