import { IDENTIFIER, type Scanner } from './scanner.ts';

/** Reads past one expression. */
type SkipExpression = () => unknown;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Reads the head of `for key, value in list`, after its first word. */
export function skipForHead(scanner: Scanner, expression: SkipExpression): void {
  scanner.expect(IDENTIFIER, 'a name');
  if (scanner.take(/,/y)) scanner.expect(IDENTIFIER, 'a name');
  scanner.expect(/in\b/y, '"in"');
  expression();
}

/** Reads the parts of one string that start with `$` or `%`. */
function sequencesOf(scanner: Scanner, expression: SkipExpression) {
  const open: string[] = [];
  let isLiteral = true;

  function directive(): void {
    const word = scanner.expect(/(if|else|endif|for|endfor)\b/y, 'if, else, endif, for or endfor');
    if (word === 'if') expression();
    if (word === 'for') skipForHead(scanner, expression);
    if (word === 'if' || word === 'for') open.push(word);
    else if (word === 'else' ? open.at(-1) !== 'if' : `end${open.pop()}` !== word)
      scanner.fail(`"${word}" closes nothing`);
  }

  return {
    /** Gives the text that it stands for, which is none for an interpolation. */
    next(): string | undefined {
      const escaped = scanner.takeRaw(/\$\$\{|%%\{/y);
      if (escaped) return escaped.slice(1);
      const opening = scanner.takeRaw(/[$%]\{~?/y);
      if (!opening) return scanner.takeRaw(/[$%]/y);
      isLiteral = false;
      scanner.inside(true, () => {
        if (opening.startsWith('$')) expression();
        else directive();
        scanner.expect(/~?\}/y, '"}"');
      });
      return '';
    },
    finish(text: string): string | undefined {
      if (open.length > 0) scanner.fail(`"end${open.at(-1)}" is missing`);
      return isLiteral ? text : undefined;
    },
  };
}

function escapedSign(scanner: Scanner): string | undefined {
  if (!scanner.takeRaw(/\\/y)) return undefined;
  const code = scanner.takeRaw(/[nrt"\\]|u[\da-fA-F]{4}|U00(0[\da-fA-F]|10)[\da-fA-F]{4}/y);
  if (!code) scanner.fail('a backslash starts no known escape. Write two for a backslash');
  return ESCAPES[code] ?? String.fromCodePoint(Number.parseInt(code.slice(1), 16));
}

/** Reads on from an opening quote. Undefined for a string with interpolations. */
export function quoted(scanner: Scanner, expression: SkipExpression): string | undefined {
  const sequences = sequencesOf(scanner, expression);
  let text = '';
  while (!scanner.takeRaw(/"/y)) {
    const part = scanner.takeRaw(/[^"\\$%\n]+/y) ?? escapedSign(scanner) ?? sequences.next();
    text += part ?? scanner.fail('a string is not closed on its line');
  }
  return sequences.finish(text);
}

/** Lines of white space alone neither set the indent nor lose it. */
function unindented(text: string): string {
  const indents = text.match(/^[^\S\n]*(?=\S)/gm) ?? [];
  const least = indents.reduce((fewest, { length }) => Math.min(fewest, length), Infinity);
  return text.replace(/^[^\S\n]*(?=\S)/gm, (indent) => indent.slice(least));
}

/** Reads on from `<<`. Undefined for a text with interpolations. */
export function heredoc(scanner: Scanner, expression: SkipExpression): string | undefined {
  const { line } = scanner;
  const isIndented = scanner.takeRaw(/-/y) !== undefined;
  const name = scanner.takeRaw(IDENTIFIER);
  if (!name || !scanner.takeRaw(/\n/y)) scanner.fail('a heredoc starts with <<NAME at the end of a line');
  const end = new RegExp(String.raw`(?<=\n)[ \t]*${name}[ \t]*(?=\n|$)`, 'y');
  const sequences = sequencesOf(scanner, expression);
  let text = '';
  while (!scanner.takeRaw(end)) {
    const part = scanner.takeRaw(/[^$%\n]+|\n/y) ?? sequences.next();
    text += part ?? scanner.fail('a heredoc is never closed', line);
  }
  return sequences.finish(isIndented ? unindented(text) : text);
}
