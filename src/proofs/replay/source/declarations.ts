import type { DeclaredCheck } from '../../../model/worker-protocol.ts';
import { holds, spelt } from './file-parts.ts';
import { calledName, descendantsOf, isCall, type Node, textOf } from './syntax.ts';

export type Named = Pick<DeclaredCheck, 'requirements' | 'name'>;

/** A check with the calls of its file that declare it, innermost first. */
export interface Declaration extends Named, Pick<DeclaredCheck, 'options'> {
  calls: Node[];
  written: Node | undefined;
}

export const fromLoad = (checks: DeclaredCheck[], callAt: Map<number, Node>): Declaration[] =>
  checks.map(({ requirements, name, options, line, calls = [] }) => ({
    requirements,
    name,
    options,
    calls: calls.flatMap((at) => callAt.get(at) ?? []),
    written: callAt.get(line),
  }));

/** For a file that cannot be loaded: the checks that it spells out, and those that it is known to have held. */
export function fromReading(program: Node | undefined, known: Named[]): Declaration[] {
  const calls = program ? descendantsOf(program).filter(isCall) : [];
  const declaration = (named: Named, call?: Node) => ({
    ...named,
    options: {},
    calls: call ? [call] : [],
    written: call,
  });
  const plain = calls.flatMap((call) => {
    const [requirements, name] = [spelt(call.arguments[0]), textOf(call.arguments[1])];
    return calledName(call) === 'check' && requirements && name ? [declaration({ requirements, name }, call)] : [];
  });
  const others = calls.filter((call) => !plain.some(({ written }) => written && holds(written, call)));
  const seen = new Set(plain.flatMap(({ requirements, name }) => requirements.map((id) => `${id} ${name}`)));
  const wrapped = known.flatMap(({ requirements, name }) =>
    requirements
      .filter((id) => !seen.has(`${id} ${name}`) && seen.add(`${id} ${name}`))
      .map((id) => {
        const naming = (text: string, among: Node[]) =>
          among.filter((call) => call.arguments.some((one) => spelt(one)?.includes(text)));
        const byId = naming(id, others);
        return declaration(
          { requirements: [id], name },
          naming(name, byId)[0] ?? (byId.length === 1 ? byId[0] : undefined),
        );
      }),
  );
  return [...plain, ...wrapped];
}
