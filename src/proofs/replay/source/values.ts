import type { Modules } from './modules.ts';
import {
  calledName,
  descendantsOf,
  isCall,
  isFunction,
  isMember,
  keyOf,
  type Node,
  statementsOf,
  textOf,
  untyped,
} from './syntax.ts';

const DEEPEST = 24;
const MOST_STEPS = 200_000;

export interface Scope {
  names: Map<string, () => Value[]>;
  outer?: Scope;
}

export interface Code {
  node: Node;
  scope: Scope;
}

/** What an expression comes to, as far as reading can tell: code, data, a module, or a member of one of these. */
export type Value = Code | { data: unknown } | { module: string } | { of?: Value; key: string };

const UNKNOWN: Value[] = [{ key: '?' }];

export const isCode = (value: Value): value is Code => 'node' in value;
export const functionsIn = (values: Value[]): Code[] => values.filter(isCode).filter(({ node }) => isFunction(node));
const nameIn = (node: Node | undefined) => textOf(node) ?? node?.name;

export type Reader = ReturnType<typeof createReader>;

/** Follows names to what they stand for, through constants, tables, arguments and proof files. It runs nothing. */
export function createReader(modules: Modules, params: unknown) {
  const tops = new Map<string, Scope>();
  let [depth, steps] = [0, 0];

  /** Code may call itself, or branch without end. */
  function bounded<T>(otherwise: () => T, work: () => T): T {
    if (depth >= DEEPEST || steps++ > MOST_STEPS) return otherwise();
    depth++;
    const result = work();
    depth--;
    return result;
  }

  function moduleAt(importer: string, source: Node): Value {
    const file = modules.linkOf(importer, textOf(source));
    return file && modules.isProof(file) ? { module: file } : { key: file ? 'evidence' : (textOf(source) ?? '') };
  }

  function exported(file: string, name: string): Value[] {
    const { text = '', program } = modules.get(file) ?? {};
    if (!program)
      return attempt(() =>
        name === 'default' ? [{ data: JSON.parse(text) }] : member({ data: JSON.parse(text) }, name),
      );
    const scope = topOf(file);
    const statements = statementsOf(program).filter(({ type }) => type.startsWith('Export'));
    for (const { type, declaration, specifiers = [], source } of statements) {
      if (type === 'ExportDefaultDeclaration' && name === 'default') return valuesOf(declaration as Node, scope);
      const local = specifiers.find((one) => nameIn(one.exported) === name)?.local;
      if (local) return source ? member(moduleAt(file, source), local.name) : valuesOf(local, scope);
    }
    const stars = statements.filter(({ type }) => type === 'ExportAllDeclaration');
    const own =
      scope.names.get(name)?.() ?? stars.flatMap(({ source }) => member(moduleAt(file, source as Node), name));
    // CommonJS is not followed, so its whole text stands for the value.
    return own.length > 0 || statements.length > 0 ? own : [{ of: { node: program, scope }, key: name }];
  }

  function member(value: Value, key: string): Value[] {
    const unread = [{ of: value, key }];
    return bounded(
      () => unread,
      () => {
        if ('module' in value) return exported(value.module, key);
        if ('data' in value) return [{ data: (value.data as Record<string, unknown> | null | undefined)?.[key] }];
        if (!isCode(value)) return key === 'params' && value.key === 'target' ? [{ data: params }] : unread;
        const { node, scope } = value;
        const element = node.type === 'ArrayExpression' ? node.elements[Number(key)] : undefined;
        if (element) return valuesOf(element, scope);
        if (node.type !== 'ObjectExpression') return unread;
        for (const property of node.properties.toReversed()) {
          if (keyOf(property) === key)
            return valuesOf(isFunction(property) ? property : (property.value as Node), scope);
          const spread =
            property.type === 'SpreadElement'
              ? valuesOf(property.argument, scope).flatMap((one) => member(one, key))
              : [];
          if (spread.length > 0) return spread;
        }
        return [];
      },
    );
  }

  function itemsOf(value: Value): Value[] {
    if ('data' in value && Array.isArray(value.data)) return value.data.map((data: unknown) => ({ data }));
    if (!isCode(value) || value.node.type !== 'ArrayExpression') return [{ of: value, key: '*' }];
    return value.node.elements.flatMap((item) =>
      item?.type === 'SpreadElement'
        ? bounded(
            () => UNKNOWN,
            () => valuesOf(item.argument, value.scope).flatMap(itemsOf),
          )
        : item
          ? valuesOf(item, value.scope)
          : [],
    );
  }

  function bind(scope: Scope, pattern: Node | null | undefined, source: () => Value[]): void {
    const pick = (key: string) => () => source().flatMap((value) => member(value, key));
    if (pattern?.type === 'Identifier') scope.names.set(pattern.name, source);
    if (pattern?.type === 'RestElement') bind(scope, pattern.argument, source);
    if (pattern?.type === 'ArrayPattern')
      pattern.elements.forEach((item, index) => bind(scope, item, pick(String(index))));
    if (pattern?.type === 'AssignmentPattern')
      bind(scope, pattern.left, () => orElse(source(), () => valuesOf(pattern.right, scope)));
    if (pattern?.type !== 'ObjectPattern') return;
    for (const property of pattern.properties) {
      if (property.type === 'RestElement') bind(scope, property, source);
      else bind(scope, property.value as Node, pick(keyOf(property) ?? '*'));
    }
  }

  function declare(scope: Scope, statements: Node[]): Scope {
    for (const node of statements.map((statement) => statement.declaration ?? statement)) {
      if (node.id) bind(scope, node.id, () => [{ node, scope }]);
      if (node.type !== 'VariableDeclaration') continue;
      for (const { id, init } of node.declarations) bind(scope, id, () => (init ? valuesOf(init, scope) : UNKNOWN));
    }
    return scope;
  }

  function topOf(file: string): Scope {
    const known = tops.get(file);
    if (known) return known;
    const program = modules.get(file)?.program;
    const statements = program ? statementsOf(program) : [];
    const scope = declare({ names: new Map() }, statements);
    for (const { specifiers, source } of statements.filter(({ type }) => type === 'ImportDeclaration')) {
      for (const { type, local, imported } of specifiers) {
        const from = moduleAt(file, source as Node);
        bind(scope, local, () =>
          type === 'ImportNamespaceSpecifier' ? [from] : member(from, nameIn(imported) ?? 'default'),
        );
      }
    }
    tops.set(file, scope);
    return scope;
  }

  /** The scope within a block or a loop. */
  function inside(node: Node, outer: Scope): Scope {
    if (node.type === 'BlockStatement') return declare({ names: new Map(), outer }, statementsOf(node));
    if (node.type === 'ForStatement' && node.init) return declare({ names: new Map(), outer }, [node.init]);
    if (!/^For(Of|In)Statement$/.test(node.type) || node.left.type !== 'VariableDeclaration') return outer;
    const scope = { names: new Map(), outer };
    bind(scope, node.left.declarations[0]?.id, () => valuesOf(node.right, outer).flatMap(itemsOf));
    return scope;
  }

  /** The scope of a function that is called with these arguments, or with unknown ones. */
  function entered({ node, scope: outer }: Code, given?: (() => Value[])[]): Scope {
    const scope = { names: new Map(), outer };
    for (const [index, param] of node.params.entries()) {
      const rest = () => given?.slice(index).flatMap((one) => one()) ?? UNKNOWN;
      bind(scope, param, param.type === 'RestElement' ? rest : given ? (given[index] ?? (() => [])) : () => UNKNOWN);
    }
    return scope;
  }

  const argumentsOf = (call: Node, scope: Scope) => call.arguments.map((one) => () => valuesOf(one, scope));

  /** Only a function with one way out is read as its result. */
  function resultOf(call: Node, scope: Scope): Value[] | undefined {
    if (calledName(call) === 'freeze' && call.arguments[0]) return valuesOf(call.arguments[0], scope);
    const [called, ...others] = functionsIn(valuesOf(call.callee, scope));
    if (!called || others.length > 0) return undefined;
    const [body, inner] = [called.node.body as Node, entered(called, argumentsOf(call, scope))];
    if (body.type !== 'BlockStatement') return valuesOf(body, inner);
    const last = statementsOf(body).at(-1);
    const exits = statementsOf(body)
      .slice(0, -1)
      .flatMap(descendantsOf)
      .some(({ type }) => type === 'ReturnStatement');
    return last?.type === 'ReturnStatement' && last.argument && !exits
      ? valuesOf(last.argument, inside(body, inner))
      : undefined;
  }

  function valuesOf(given: Node, scope: Scope): Value[] {
    const node = untyped(given);
    const asWritten = [{ node, scope }];
    return bounded<Value[]>(
      () => asWritten,
      () => {
        if (node.type === 'AwaitExpression') return valuesOf(node.argument, scope);
        if (isCall(node)) return resultOf(node, scope) ?? asWritten;
        const key = isMember(node) ? keyOf(node) : undefined;
        if (key !== undefined) return valuesOf(node.object, scope).flatMap((value) => member(value, key));
        if (node.type !== 'Identifier') return asWritten;
        for (let owner: Scope | undefined = scope; owner; owner = owner.outer) {
          const found = owner.names.get(node.name);
          if (found) return found();
        }
        return [{ key: node.name }];
      },
    );
  }

  return { bounded, valuesOf, itemsOf, topOf, inside, entered, argumentsOf, restart: () => void (steps = 0) };
}

const orElse = (values: Value[], otherwise: () => Value[]) => (values.length > 0 ? values : otherwise());

function attempt(read: () => Value[]): Value[] {
  try {
    return read();
  } catch {
    return UNKNOWN;
  }
}
