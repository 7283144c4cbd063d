const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;
const TOKEN = /'(?:[^']|'')*'|[\w*-]+|&&|\|\||[=!<>]=|\S/g;
const COMPARISON = /^([=!<>]=|[<>])$/;
/** What these give holds nothing of their arguments. */
const GIVES_NO_TEXT = ['contains', 'startswith', 'endswith', 'hashfiles'];

/** The contexts whose text one expression may expand to, in lower case. One that is only tested is not among them. */
function expandedBy(expression: string): string[] {
  const tokens: string[] = expression.toLowerCase().match(TOKEN) ?? [];
  const take = (token: string) => tokens[0] === token && !!tokens.shift();

  /** `a.b['c'][0]` is `.b.c.*` after `a`. */
  function path(): string {
    if (take('.')) return `.${tokens.shift()}${path()}`;
    if (!take('[')) return '';
    const key = tokens[1] === ']' ? /^'(.*)'$/.exec(tokens[0] ?? '')?.[1] : undefined;
    alternatives();
    take(']');
    return `.${key ?? '*'}${path()}`;
  }

  /** What follows an opening parenthesis. */
  function enclosed(): string[] {
    const contexts = tokens[0] === ')' ? [] : alternatives();
    while (take(',')) contexts.push(...alternatives());
    take(')');
    path();
    return contexts;
  }

  function operand(): string[] {
    if (take('(')) return enclosed();
    const name = tokens.shift() ?? '';
    if (name === '!') {
      operand();
      return [];
    }
    if (take('(')) return enclosed().filter(() => !GIVES_NO_TEXT.includes(name));
    return [name + path()].filter(() => /^[a-z]/.test(name));
  }

  function comparison(): string[] {
    const left = operand();
    if (!COMPARISON.test(tokens[0] ?? '')) return left;
    tokens.shift();
    comparison();
    return [];
  }

  /** `a && b` gives `a` only when that is empty or false. */
  function conjunction(): string[] {
    const left = comparison();
    return take('&&') ? conjunction() : left;
  }

  function alternatives(): string[] {
    const left = conjunction();
    return take('||') ? [...left, ...alternatives()] : left;
  }

  // After a slip in the syntax the rest still counts.
  const contexts: string[] = [];
  while (tokens.length > 0) contexts.push(...alternatives());
  return contexts;
}

/** Each `${{ … }}` in a text, as it is written. */
export const expressionsIn = (text: unknown): string[] => [...new Set(String(text ?? '').match(EXPRESSION))];

/** The contexts that the expressions in a value may expand to, such as `github.event.issue.title`. */
export function contextsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(contextsIn);
  return [...String(value ?? '').matchAll(EXPRESSION)].flatMap(([, expression = '']) => expandedBy(expression));
}
