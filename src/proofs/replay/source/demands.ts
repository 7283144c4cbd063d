import { childrenOf, isCall, isFunction, isMember, keyOf, type Node, textOf } from './syntax.ts';
import { createWriter } from './value-text.ts';
import { type Code, functionsIn, isCode, type Reader, type Scope, type Value } from './values.ts';

const MOST_CALLS = 5000;
const EXPECT = /(^|\.)expect(\.soft|\.poll)?$/;
const ASSERT = /^(node:)?assert\b/;
const HELPER = /^upheld\.(requirePresent|requireFresh|verifyAttestation)$/;
const COMPARISON = /^([<>]=?|[!=]==?)$/;

const isConstant = (value: Value): boolean =>
  'data' in value ||
  (isCode(value) &&
    (value.node.type === 'ArrayExpression' ||
      /^(?!Template).*Literal$/.test(value.node.type) ||
      textOf(value.node) !== undefined));

/** What a check asks for, by reading the code that its statements lead to, and the schema files that it spells out. */
export function demandsOf(reader: Reader, starts: Code[], isOther: (node: Node) => boolean) {
  const { valuesOf, itemsOf, inside, entered, argumentsOf } = reader;
  const { text, written } = createWriter(reader);
  const [demands, schemas]: [string[], string[]] = [[], []];
  const running = new Set<Node>();
  let calls = 0;
  reader.restart();

  /** Each value that a single argument takes in a loop is a demand of its own, so that a longer list loses none. */
  function demand(name: string, given: Node[], scope: Scope): void {
    const [only] = given;
    const forms = only && given.length === 1 ? valuesOf(only, scope).map(text) : [];
    for (const form of forms.length > 0 ? forms : [given.map((one) => written(one, scope)).join(', ')])
      demands.push(`${name}(${form})`);
  }

  /** `expect(version >= 1.2).toBe(true)` keeps its expected value in the comparison. */
  function comparisonsIn(value: Value): void {
    if (!isCode(value)) return;
    const { node, scope } = value;
    const constants = (sides: Node[]) => sides.filter((side) => valuesOf(side, scope).every(isConstant));
    if (node.type === 'BinaryExpression' && COMPARISON.test(node.operator)) {
      for (const side of constants([node.left, node.right])) demand(node.operator, [side], scope);
    } else if (node.type === 'LogicalExpression' || node.type === 'UnaryExpression') {
      reader.bounded(
        () => undefined,
        () => childrenOf(node).forEach((side) => valuesOf(side, scope).forEach(comparisonsIn)),
      );
    } else if (
      isCall(node) &&
      isMember(node.callee) &&
      /^(test|includes|startsWith|endsWith)$/.test(keyOf(node.callee) ?? '')
    ) {
      for (const side of constants([node.callee.object, ...node.arguments]))
        demand(keyOf(node.callee) ?? '', [side], scope);
    }
  }

  function assertion(matcher: string, actual: Node | undefined, expected: Node[], scope: Scope): void {
    const values = actual ? valuesOf(actual, scope) : [];
    const isFixed = (value: Value) => isConstant(value) && !(isCode(value) && value.node.type === 'ArrayExpression');
    // An assertion about a constant asks nothing of the evidence.
    if (values.length > 0 && values.every(isFixed)) return;
    demand(matcher, expected, scope);
    values.forEach(comparisonsIn);
  }

  function noteCall(call: Node, scope: Scope): void {
    const steps: string[] = [];
    let head = call.callee;
    for (; isMember(head); head = head.object) steps.unshift(keyOf(head) ?? '?');
    const nameOf = (callee: Node) =>
      valuesOf(callee, scope).flatMap((value) => (isCode(value) ? [] : text(value)))[0] ?? '';
    if (steps.at(-1)?.startsWith('to')) {
      const subject = valuesOf(head, scope)
        .filter(isCode)
        .find(({ node }) => isCall(node));
      const callee = subject && written(subject.node.callee, subject.scope);
      if (subject && (EXPECT.test(callee ?? '') || subject.node.callee.name === 'expect')) {
        assertion(
          steps.join('.'),
          subject.scope === scope ? subject.node.arguments[0] : undefined,
          call.arguments,
          scope,
        );
      }
      return;
    }
    const name = nameOf(call.callee);
    const [first, second] = call.arguments;
    const last = call.arguments.at(-1);
    if (/(^|\.)missing$/.test(name) || call.callee.name === 'missing') demand('missing', call.arguments, scope);
    else if (ASSERT.test(name)) assertion(['assert', ...steps].join('.'), first, second ? [second] : [], scope);
    else if (name === 'upheld.requirePresent' && last) {
      for (const item of valuesOf(last, scope).flatMap(itemsOf)) demands.push(`requirePresent(${text(item)})`);
    } else if (HELPER.test(name)) demand(name.replace(HELPER, '$1'), call.arguments.slice(2), scope);
  }

  function noteSchema(given: Node, scope: Scope): void {
    const values = valuesOf(given, scope);
    for (const value of values) {
      const file = isCode(value)
        ? textOf(value.node)
        : 'data' in value && typeof value.data === 'string'
          ? value.data
          : undefined;
      if (file !== undefined && values.length === 1) schemas.push(file);
      demands.push(
        file === undefined && !(isCode(value) && value.node.type === 'TemplateLiteral')
          ? `schema(${text(value)})`
          : 'schema',
      );
    }
  }

  function enter(called: Code, given?: (() => Value[])[]): void {
    if (running.has(called.node) || calls++ > MOST_CALLS) return;
    running.add(called.node);
    walk(called.node.body as Node, entered(called, given));
    running.delete(called.node);
  }

  function follow(call: Node, scope: Scope): void {
    const known = functionsIn(valuesOf(call.callee, scope));
    for (const called of known) enter(called, argumentsOf(call, scope));
    if (known.length > 0) return;
    const list =
      isMember(call.callee) && /^(forEach|map|flatMap|every|some)$/.test(keyOf(call.callee) ?? '')
        ? call.callee.object
        : undefined;
    for (const value of call.arguments.flatMap((one) => valuesOf(one, scope)).filter(isCode)) {
      if (isFunction(value.node)) enter(value, list && [() => valuesOf(list, scope).flatMap(itemsOf)]);
      const option =
        value.node.type === 'ObjectExpression' && value.node.properties.find((one) => keyOf(one) === 'schema');
      const isRead = option && !isFunction(option) && isMember(call.callee) && !keyOf(call.callee)?.match(/^to[A-Z]/);
      if (isRead) noteSchema(option.value as Node, value.scope);
    }
  }

  /** A function is read where it is called or handed over, since only there are its arguments known. */
  function walk(node: Node, outer: Scope): void {
    if (isFunction(node) || isOther(node)) return;
    const scope = inside(node, outer);
    if (isCall(node)) {
      noteCall(node, scope);
      follow(node, scope);
    }
    for (const child of childrenOf(node)) walk(child, scope);
  }

  for (const { node, scope } of starts) walk(node, scope);
  return { demands, schemas };
}
