import { sha256 } from '../../../platform/project-files.ts';
import { normalForm } from './normal-form.ts';
import { isCall, isFunction, isMember, keyOf, type Node, textOf } from './syntax.ts';
import { type Code, isCode, type Reader, type Scope, type Value } from './values.ts';

const digest = (form: string) => `#${sha256(form).slice(0, 12)}`;
const mapping = (entries: string[]) => `{${entries.sort().join(', ')}}`;

function dataText(data: unknown): string {
  if (Array.isArray(data)) return `[${data.map(dataText).join(', ')}]`;
  if (typeof data !== 'object' || !data) return String(JSON.stringify(data));
  return mapping(Object.entries(data).map(([key, item]) => `${key}: ${dataText(item)}`));
}

/** Writes values for a reviewer, alike wherever they are kept. Code that has no short form is given by a digest. */
export function createWriter({ bounded, valuesOf, entered, inside }: Reader) {
  const written = (node: Node, scope: Scope): string => valuesOf(node, scope).map(text).join(' | ') || 'undefined';

  function formOf(node: Node, outer: Scope): string {
    const scope = isFunction(node) ? entered({ node, scope: outer }) : inside(node, outer);
    const property = isMember(node) && !node.computed ? node.property : undefined;
    return normalForm(node, (inner) => {
      if (inner === node || inner === property) return undefined;
      return inner.type === 'Identifier' ? (inner === node.id ? '' : written(inner, scope)) : formOf(inner, scope);
    });
  }

  function codeText({ node, scope }: Code): string {
    const of = (inner: Node | null) => (inner ? written(inner, scope) : '');
    if (node.type === 'BooleanLiteral' || node.type === 'NullLiteral') return String(node.value ?? null);
    if (textOf(node) !== undefined || /^(Numeric|BigInt|RegExp)Literal$/.test(node.type))
      return normalForm(node, () => undefined);
    if (node.type === 'ArrayExpression') return `[${node.elements.map(of).join(', ')}]`;
    if (node.type === 'ObjectExpression') return mapping(node.properties.map(of));
    if (node.type === 'ObjectProperty') return `${keyOf(node) ?? of(node.key)}: ${of(node.value as Node)}`;
    if (node.type === 'SpreadElement') return `...${of(node.argument)}`;
    if (node.type === 'UnaryExpression') return node.operator + of(node.argument);
    if (/^(Binary|Logical)Expression$/.test(node.type)) return `(${of(node.left)} ${node.operator} ${of(node.right)})`;
    if (node.type === 'TemplateLiteral') {
      const pieces = node.quasis.map(
        ({ value }, at) =>
          (value as { cooked: string }).cooked + (node.expressions[at] ? `\${${of(node.expressions[at])}}` : ''),
      );
      return `\`${pieces.join('')}\``;
    }
    if (!isCall(node)) return digest(formOf(node, scope));
    const callee = of(node.callee);
    // Where evidence is read from is no part of what is expected of it.
    return /^evidence\.\w+$/.test(callee) ? 'evidence' : `${callee}(${node.arguments.map(of).join(', ')})`;
  }

  function text(value: Value): string {
    if (isCode(value))
      return bounded(
        () => digest(normalForm(value.node, () => undefined)),
        () => codeText(value),
      );
    if ('data' in value) return dataText(value.data);
    if ('module' in value) return value.module;
    const owner = value.of && text(value.of);
    return owner === undefined || owner === '?' ? value.key : `${owner}.${value.key}`;
  }

  return { text, written };
}
