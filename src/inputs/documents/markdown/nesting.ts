import { LIMITS } from '../limits.ts';
import { linesOf } from '../source.ts';
import { withoutFences } from './code-lines.ts';

const TOO_DEEP = new RegExp(
  [
    String.raw`^(?: {0,3}(?:>|[-*+] |\d{1,9}[.)] )){${LIMITS.nesting + 1}}(?![-* ]*$)`,
    String.raw`^ {${LIMITS.nesting * 4},}[-*+] `,
    String.raw`\[{${LIMITS.nesting + 1}}`,
  ].join('|'),
  'm',
);

function deepDirective(source: string): number | undefined {
  let depth = 0;
  for (const { 1: name, index } of source.matchAll(/^ {0,3}:{3,}(\w?)/gm)) {
    depth = name ? depth + 1 : 0;
    if (depth > LIMITS.nesting) return index;
  }
  return undefined;
}

/** The parser takes quadratic time over deep nesting, so the line that passes the limit is found before it starts. */
export function tooDeepLine(source: string): number | undefined {
  if (!TOO_DEEP.test(source) && deepDirective(source) === undefined) return undefined;
  const prose = withoutFences(linesOf('', source))
    .map(({ text }) => text)
    .join('\n');
  const index = TOO_DEEP.exec(prose)?.index ?? deepDirective(prose);
  return index === undefined ? undefined : prose.slice(0, index).split('\n').length;
}
