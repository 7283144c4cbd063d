import { attempt } from '../../../model/attempt.ts';
import { parse } from './parser.bundle.ts';

/** A node of Babel's tree, with the fields that are read here. Which of them it has depends on its type. */
export interface Node {
  type: string;
  start: number;
  end: number;
  loc: { start: { line: number }; end: { line: number } };
  name: string;
  value: unknown;
  operator: string;
  pattern: string;
  flags: string;
  computed?: boolean;
  importKind?: string;
  exportKind?: string;
  body: Node | Node[];
  arguments: Node[];
  elements: (Node | null)[];
  expressions: Node[];
  quasis: Node[];
  specifiers: Node[];
  callee: Node;
  property: Node;
  key: Node;
  expression: Node;
  argument: Node;
  left: Node;
  right: Node;
  consequent: Node;
  tag: Node;
  quasi: Node;
  alternate?: Node | null;
  source?: Node | null;
}

/** What says nothing about how code runs: positions, comments, spelling and types. */
const UNSEEN = new Set(
  `type start end loc extra errors interpreter shorthand importKind exportKind definite readonly accessibility override
  typeAnnotation typeParameters typeArguments returnType superTypeParameters implements`.split(/\s+/),
);
const WRAPPERS = /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TSTypeAssertion$/;

/** Undefined for what is not JavaScript or TypeScript. */
export function parseModule(file: string, text: string): Node | undefined {
  const typed = /tsx?$/.test(file) ? (['typescript'] as const) : [];
  const plugins = [...typed, 'decorators-legacy', 'decoratorAutoAccessors', 'deprecatedImportAssert'] as const;
  const options = { sourceType: 'module', errorRecovery: true, attachComment: false } as const;
  return attempt(() => parse(text, { ...options, plugins: [...plugins] }).program as unknown as Node);
}

export const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';
export const isCall = ({ type }: Node): boolean => /^(Call|OptionalCall|New)Expression$/.test(type);
const isMember = ({ type }: Node): boolean => type.endsWith('MemberExpression');

export const fieldsOf = (node: Node) => Object.keys(node).filter((key) => !UNSEEN.has(key)) as (keyof Node)[];

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const field of fieldsOf(node)) {
    const value = node[field];
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children;
}

export const statementsOf = ({ body }: Node): Node[] => (Array.isArray(body) ? body : [body]);

export function descendantsOf(node: Node): Node[] {
  const all = [node];
  for (const next of all) for (const child of childrenOf(next)) all.push(child);
  return all;
}

export const untyped = (node: Node): Node => (WRAPPERS.test(node.type) ? untyped(node.expression) : node);

/** The value of a string, in any quotes. */
export function textOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value as string;
  if (node?.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return (node.quasis[0]?.value as { cooked: string }).cooked;
}

/** The name of a property or a member, however it is spelt. Undefined where it is computed. */
export function keyOf(node: Node): string | undefined {
  const key = isMember(node) ? node.property : (node.key as Node | undefined);
  if (key?.type === 'Identifier') return node.computed ? undefined : key.name;
  return key?.type === 'NumericLiteral' ? String(key.value) : textOf(key);
}

export const calledName = ({ callee }: Node): string | undefined => (isMember(callee) ? keyOf(callee) : callee.name);
