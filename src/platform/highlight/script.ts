import { escapeHtml } from '../../model/escape.ts';
import jsTokens, { type Token } from 'js-tokens';

const KEYWORDS = new Set(
  `as async await break case catch class const continue default delete do else enum export extends false finally for
  from function if import in instanceof interface let new null of return satisfies switch throw true try type typeof
  undefined var void while yield`.split(/\s+/),
);

function classOf({ type, value }: Token, before?: Token, after?: Token): string | undefined {
  if (type === 'IdentifierName') {
    if (KEYWORDS.has(value) && before?.value !== '.') return 'keyword';
    return after?.value === '(' ? 'title' : undefined;
  }
  if (type === 'NumericLiteral') return 'number';
  if (type.endsWith('Comment')) return 'comment';
  return /String|Template|RegularExpression/.test(type) ? 'string' : undefined;
}

/** TypeScript as one string of HTML a line. A tokeniser does this many times faster than highlight.js. */
export function highlightLines(source: string): string[] {
  const tokens = [...jsTokens(source.replace(/\r\n?/g, '\n').replace(/\n$/, ''))];
  const html = tokens.map((token, index) => {
    const [name, text] = [classOf(token, tokens[index - 1], tokens[index + 1]), escapeHtml(token.value)];
    if (!name) return text;
    const open = `<span class="hljs-${name}">`;
    return `${open}${text.replaceAll('\n', `</span>\n${open}`)}</span>`;
  });
  return html.join('').split('\n');
}
