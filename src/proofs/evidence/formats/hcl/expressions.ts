import { Unresolved } from '../../unresolved/unresolved.ts';
import type { Lines } from '../lines.ts';
import { exactInteger } from '../../plain-data.ts';
import { IDENTIFIER, type Scanner } from './scanner.ts';
import { heredoc, quoted, skipForHead } from './strings.ts';

/** Stands for anything that would have to be evaluated. */
const COMPUTED = undefined;

const KEYWORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const NUMBER = /\d+(\.\d+)?([eE][+-]?\d+)?/y;
const OPERATOR = /&&|\|\||[=!<>]=|[-+*/%<>]/y;
const FOR = /for(?![\p{ID_Continue}-])/uy;
const BARE_KEY = new RegExp(String.raw`${IDENTIFIER.source}(?=[ \t]*(=(?!=)|:(?!:)))`, 'uy');

/** Checks the syntax of every expression, and gives the value of those that are literal. */
export function expressionReader(scanner: Scanner, lines: Lines) {
  /** The value of an expression, or its source as unresolved. `name` is what messages call it. */
  function valueOf(name: string): unknown {
    scanner.skipBlanks();
    const { at, line } = scanner;
    const value = expression(name);
    if (value !== COMPUTED) return value;
    return new Unresolved(scanner.text.slice(at, scanner.at), { why: 'it is an expression', line, name });
  }

  function expression(name = ''): unknown {
    let value = operand(name);
    while (scanner.take(OPERATOR)) {
      operand('');
      value = COMPUTED;
    }
    if (!scanner.take(/\?/y)) return value;
    scanner.deeper(expression);
    scanner.expect(/:/y, '":"');
    scanner.deeper(expression);
    return COMPUTED;
  }

  function operand(name: string): unknown {
    const sign = scanner.take(/[-!]/y);
    if (sign) {
      const value = scanner.deeper(() => operand(''));
      return sign === '-' && (typeof value === 'number' || typeof value === 'bigint') ? -value || 0 : COMPUTED;
    }
    let value = term(name);
    while (skipAccess()) value = COMPUTED;
    return value;
  }

  /** Reads past `.name`, `.0`, `.*`, `[*]` or `[key]`. */
  function skipAccess(): boolean {
    if (scanner.take(/\.(?!\.\.)/y)) return !!(scanner.take(/\d+|\*/y) ?? scanner.expect(IDENTIFIER, 'a name'));
    if (!scanner.take(/\[/y)) return false;
    enclosed(/\]/y, '"]"', () => scanner.take(/\*/y) ?? expression());
    return true;
  }

  function enclosed<T>(end: RegExp, what: string, read: () => T): T {
    return scanner.inside(true, () => {
      const result = read();
      scanner.expect(end, what);
      return result;
    });
  }

  function term(name: string): unknown {
    const number = scanner.take(NUMBER);
    if (number) return /^\d+$/.test(number) ? exactInteger(BigInt(number)) : Number(number);
    const opening = scanner.take(/["([{]|<</y);
    if (opening === '"') return quoted(scanner, expression);
    if (opening === '<<') return heredoc(scanner, expression);
    if (opening === '(') return enclosed(/\)/y, '")"', () => expression(name));
    if (opening === '[') return enclosed(/\]/y, '"," or "]"', () => (scanner.take(FOR) ? skipFor() : list(name)));
    if (opening === '{') {
      scanner.skipBlanks(true);
      return scanner.take(FOR) ? enclosed(/\}/y, '"}"', skipFor) : scanner.inside(false, () => object(name));
    }
    const word = scanner.expect(IDENTIFIER, 'a value');
    while (scanner.take(/::/y)) scanner.expect(IDENTIFIER, 'a name');
    if (!scanner.take(/\(/y)) return KEYWORDS.get(word);
    enclosed(/(\.\.\.\s*)?\)/y, '"," or ")"', () => list(''));
    return COMPUTED;
  }

  function skipFor(): typeof COMPUTED {
    skipForHead(scanner, expression);
    scanner.expect(/:/y, '":"');
    expression();
    if (scanner.take(/=>/y)) expression();
    scanner.take(/\.\.\./y);
    if (scanner.take(/if\b/y)) expression();
    return COMPUTED;
  }

  function list(name: string): unknown[] {
    const items: unknown[] = [];
    do {
      scanner.skipBlanks();
      if (scanner.takeRaw(/(?=[\])])/y) !== undefined) break;
      lines.key(items, items.length, scanner.line);
      items.push(valueOf(name));
    } while (scanner.take(/,/y));
    return items;
  }

  function object(name: string): unknown {
    const fields = {};
    let hasComputedKey = false;
    for (scanner.skipBlanks(true); !scanner.take(/\}/y); scanner.skipBlanks(true)) {
      const { line } = scanner;
      const key = scanner.take(BARE_KEY) ?? expression();
      scanner.expect(/[=:]/y, '"="');
      const isLiteral = ['string', 'number', 'boolean'].includes(typeof key);
      const value = valueOf(isLiteral ? `${name}.${String(key)}` : name);
      if (!isLiteral) hasComputedKey = true;
      // In an object, unlike in a block, HCL lets the last of two keys win.
      else lines.set(fields, String(key), value, line);
      scanner.expect(/[,\n]|(?=\})/y, '"," or a new line');
    }
    // A key that is computed may be the very one that a check looks for.
    return hasComputedKey ? COMPUTED : fields;
  }

  return { valueOf, label: () => quoted(scanner, expression) };
}
