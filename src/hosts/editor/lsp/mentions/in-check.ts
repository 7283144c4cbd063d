import { jsTokens } from '../libraries.bundle.ts';
import { mentionAt, type MentionScan } from './mention.ts';

interface Token {
  value: string;
  start: number;
  /** For a string, what lies between its quotes. */
  inside?: string;
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  for (const token of jsTokens(text)) {
    const { type, value } = token;
    if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate') {
      tokens.push({ value, start, inside: value.slice(1, token.closed ? -1 : undefined) });
    } else if (!/Space|Terminator|Comment/.test(type)) tokens.push({ value, start });
    start += value.length;
  }
  return tokens;
}

/** The strings of the value that starts at `index`: one string, or a list. A string in a larger expression is left out. */
function stringsAt(tokens: Token[], index: number): Token[] {
  const isWhole = (at: number) => tokens[at]?.inside !== undefined && !/^[+.?]$/.test(tokens[at + 1]?.value ?? '');
  if (tokens[index]?.value !== '[') return isWhole(index) ? tokens.slice(index, index + 1) : [];
  const strings: Token[] = [];
  for (let at = index + 1; isWhole(at); at += 2) {
    strings.push(tokens[at] as Token);
    if (tokens[at + 1]?.value !== ',') break;
  }
  return strings;
}

const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([nrt])|\r?\n|(.))/gi;

const unescaped = (inside: string) =>
  inside.replace(ESCAPE, (_, long, four, two, space, other = '') => {
    const code = long ?? four ?? two;
    return code ? String.fromCodePoint(parseInt(code, 16)) : space ? ' ' : other;
  });

/** The IDs and quotes that calls of `check` spell out. The file is read as text: an ID that it computes is not seen. */
export function scanCheck(text: string): MentionScan {
  const tokens = tokensOf(text);
  const callee = /\bcheck\s+as\s+([\w$]+)/.exec(text)?.[1] ?? 'check';
  const namespace = /\*\s*as\s+([\w$]+)\s+from\s*['"]upheld['"]/.exec(text)?.[1];
  const valueAt = (index: number) => tokens[index]?.value ?? '';
  const scan: MentionScan = { mentions: [], quotes: [] };
  let ids: string[] = [];
  /** How many brackets are open, from the call's own on. */
  let depth = 0;

  function opensCall(index: number, { value, start }: Token): boolean {
    const isMethod = /^\??\.$/.test(valueAt(index - 2)) && valueAt(index - 3) !== namespace;
    // No check lies within another, but the one before may be half typed.
    const isOutermost = depth === 0 || text[start - callee.length - 1] === '\n';
    return value === '(' && valueAt(index - 1) === callee && !isMethod && isOutermost;
  }

  for (const [index, token] of tokens.entries()) {
    const { value } = token;
    if (opensCall(index, token)) {
      const named = stringsAt(tokens, index + 1).map(({ start, inside = '' }) => mentionAt(start + 1, inside, 'check'));
      scan.mentions.push(...named);
      [ids, depth] = [named.map(({ id }) => id), 1];
    } else if (depth > 0 && /^[([{]$/.test(value)) depth++;
    else if (depth > 0 && /^[)\]}]$/.test(value)) depth--;
    else if (depth === 2 && /^(['"]?)covers\1$/.test(value) && valueAt(index + 1) === ':') {
      for (const { start, value: written, inside = '' } of stringsAt(tokens, index + 2)) {
        const span = { start: start + 1, end: start + 1 + inside.length };
        scan.quotes.push({ ...span, text: unescaped(inside), delimiter: written.charAt(0), ids });
      }
    }
  }
  return scan;
}
