import parse from 'shell-quote/parse.js';

const SUBSTITUTION = /\$\{\{.*?\}\}|\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`/g;
const LAYOUT = /\\\n|\\.|'[^']*'|"(?:\\[^]|[^"\\])*"|(?<!\S)(?:#.*|\d(?=[<>]))|[#\n]/g;
const HELD = /\uE000(\d+)\uE001/g;

/** The words of each command in a shell script. Variables and substitutions stay as they are written. */
export function shellCommands(script: string): string[][] {
  // The parser reads one line, and would split a substitution into words.
  const substitutions: string[] = [];
  const line = script
    .replaceAll('\r\n', '\n')
    .replace(SUBSTITUTION, (text) => `\uE000${substitutions.push(text) - 1}\uE001`)
    .replace(LAYOUT, (text, at: number, whole: string) => {
      if (text === '\n') return ' ; ';
      if (text === '#' && /\S/.test(whole.charAt(at - 1))) return "'#'";
      // A joined line, a comment and the 2 of `2>log` are no words.
      return /^(\\\n|[#\d])/.test(text) ? '' : text;
    });

  const commands: string[][] = [[]];
  for (const token of parse(line, (name) => `\${${name}}`)) {
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    if (word === undefined) commands.push([]);
    else commands.at(-1)?.push(word.replace(HELD, (_, index) => substitutions[Number(index)] ?? ''));
  }
  const inner = substitutions.filter((text) => !text.startsWith('${{'));
  return [...commands, ...inner.flatMap((text) => shellCommands(text.slice(text.startsWith('`') ? 1 : 2, -1)))];
}
