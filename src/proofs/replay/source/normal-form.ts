import { fieldsOf, isNode, keyOf, type Node, textOf, untyped } from './syntax.ts';

/** Gives the form of a node in place of its usual one. An empty form drops it. */
export type Substitute = (node: Node) => string | undefined;

const NO_CODE = /^(EmptyStatement|TSInterfaceDeclaration|TSTypeAliasDeclaration|TSDeclareFunction)$/;

const isOnlyTypes = (node: Node): boolean =>
  NO_CODE.test(node.type) || node.importKind === 'type' || node.exportKind === 'type';

/** `a && (b && c)` loses its brackets to a formatter. */
const operandsOf = (node: Node, operator: string): Node[] =>
  node.type === 'LogicalExpression' && node.operator === operator
    ? [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)]
    : [node];

/** What a piece of code does, in a text that layout, comments, quotes, optional punctuation and types leave alone. */
export function normalForm(given: Node, substitute: Substitute): string {
  const node = untyped(given);
  const replaced = substitute(node);
  if (replaced !== undefined) return replaced;
  if (isOnlyTypes(node)) return '';
  const form = (child: Node) => normalForm(child, substitute);
  const text = textOf(node);
  if (text !== undefined) return JSON.stringify(text);
  switch (node.type) {
    case 'RegExpLiteral':
      return `/${node.pattern}/${[...node.flags].sort().join('')}`;
    case 'BigIntLiteral':
      return `${BigInt(node.value as string)}n`;
    case 'NumericLiteral':
      return String(node.value);
    case 'LogicalExpression':
      return `${node.operator}(${operandsOf(node, node.operator).map(form).join()})`;
    case 'TaggedTemplateExpression':
      return `${form(node.tag)}${JSON.stringify(node.quasi.quasis.map(({ value }) => value))}${node.quasi.expressions.map(form)}`;
    case 'Program':
      return topLevelForm(node.body as Node[], substitute);
    case 'BlockStatement': {
      const statements = (node.body as Node[]).map(form).filter(Boolean);
      const [only = ''] = statements;
      // Braces around one statement matter only if it declares something.
      return statements.length === 1 && !/^\w+Declaration/.test(only) ? only : `{${statements.join(';')}}`;
    }
  }
  const itemForm = (item: unknown) => (isNode(item) ? form(item) : JSON.stringify(item));
  function fieldForm(field: string, value: unknown): string {
    if (value === null || value === undefined || (value === false && field !== 'value')) return '';
    if (field === 'expression' && value === true) return '';
    if (field === 'key' && keyOf(node) !== undefined) return `key:${JSON.stringify(keyOf(node))}`;
    if (field === 'body' && node.type === 'ArrowFunctionExpression' && (value as Node).type !== 'BlockStatement') {
      return `body:ReturnStatement(argument:${form(value as Node)})`;
    }
    return `${field}:${Array.isArray(value) ? value.map(itemForm).filter(Boolean).join() : itemForm(value)}`;
  }
  const fields = fieldsOf(node)
    .map((field) => fieldForm(field, node[field]))
    .filter(Boolean);
  return `${node.type}(${fields.join(' ')})`;
}

/** The names that a module imports count as a set, since tools sort and regroup them. */
export function topLevelForm(statements: Node[], substitute: Substitute): string {
  const form = (node: Node) => normalForm(node, substitute);
  const importsNames = (node: Node) => node.type === 'ImportDeclaration' && node.specifiers.length > 0;
  const names = statements
    .filter((node) => importsNames(node) && !isOnlyTypes(node))
    .flatMap(({ specifiers, source }) =>
      specifiers.filter((one) => !isOnlyTypes(one)).map((one) => form(source as Node) + form(one)),
    );
  const others = statements.filter((node) => !importsNames(node)).map(form);
  return [...names.sort(), ...others.filter(Boolean)].join(';');
}
