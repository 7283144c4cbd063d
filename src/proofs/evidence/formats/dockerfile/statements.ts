import { splitLines } from '../lines.ts';
import { Malformed } from '../malformed.ts';

/** An instruction as it is written, with its continued lines joined. */
export interface Statement {
  keyword: string;
  /** All that follows the keyword. */
  rest: string;
  heredocs: string[];
  line: number;
}

const KEYWORD =
  /^(ADD|ARG|CMD|COPY|ENTRYPOINT|ENV|EXPOSE|FROM|HEALTHCHECK|LABEL|MAINTAINER|ONBUILD|RUN|SHELL|STOPSIGNAL|USER|VOLUME|WORKDIR)$/;
const TAKES_HEREDOC = /^(ONBUILD\s+)?(ADD|COPY|RUN)\s/i;
const DIRECTIVE = /^\s*#\s*(syntax|escape|check)\s*=\s*(\S.*)$/i;

export const invalid = (why: string, line: number) => new Malformed(`is not a valid Dockerfile: ${why}.`, line);

/** Splits at white space outside quotes, and keeps quotes and escapes. */
export function wordsOf(text: string, escape: string): string[] {
  const mark = escape === '`' ? '`' : '\\\\';
  const word = String.raw`(?:${mark}.?|"(?:${mark}.|[^"${mark}])*"?|'[^']*'?|[^\s"'${mark}])+`;
  return text.match(new RegExp(word, 'g')) ?? [];
}

/** Directives stand above all else, even blank lines and other comments. */
function escapeOf(lines: string[]): string {
  for (const [at, line] of lines.entries()) {
    const [, name, value = ''] = DIRECTIVE.exec(line) ?? [];
    if (!name) break;
    if (name.toLowerCase() !== 'escape') continue;
    if (!/^[\\`]\s*$/.test(value)) throw invalid('the escape character must be \\ or `', at + 1);
    return value.trim();
  }
  return '\\';
}

function heredocsOpenedBy(text: string): { name: string; dropsTabs: boolean }[] {
  const words = wordsOf(text, '\\');
  return words.flatMap((word, at) => {
    const [, dash, name] = /^\d*<<(-?)([^<]+)$/.exec(/^\d*<<$/.test(word) ? word + (words[at + 1] ?? '') : word) ?? [];
    return name && name !== '-' ? { name: name.replace(/["'\\]/g, ''), dropsTabs: dash === '-' } : [];
  });
}

export function statementOf(text: string, line: number, heredocs: string[] = []): Statement {
  const [word = ''] = text.trim().split(/\s/, 1);
  const keyword = word.toUpperCase();
  if (!KEYWORD.test(keyword)) {
    // Any other word may be a value that has slipped off the line above.
    const named = /^[A-Z]{2,12}$/.test(word) ? word : 'the first word of this line';
    throw invalid(`${named} is not an instruction`, line);
  }
  return { keyword, rest: text.trim().slice(word.length).trim(), heredocs, line };
}

/** Follows BuildKit's parser. */
export function statementsOf(source: string): { statements: Statement[]; escape: string } {
  const lines = splitLines(source);
  const escape = escapeOf(lines);
  const statements: Statement[] = [];
  let at = 0;

  function continuedLine(): string {
    let text = '';
    while (at < lines.length) {
      const line = (lines[at++] as string).replace(/(?<![ \t])[ \t]+$/, '');
      if (/^\s*(#|$)/.test(line)) continue;
      if (!line.endsWith(escape) || line.endsWith(escape + escape)) return text + line;
      text += line.slice(0, -1);
    }
    return text;
  }

  function heredoc({ name, dropsTabs }: { name: string; dropsTabs: boolean }, start: number): string {
    const body: string[] = [];
    while (at < lines.length) {
      const line = dropsTabs ? (lines[at++] as string).replace(/^\t+/, '') : (lines[at++] as string);
      if (line === name) return body.join('\n');
      body.push(line);
    }
    throw invalid('a heredoc is never closed by a line that holds its name alone, with no spaces', start);
  }

  while (at < lines.length) {
    if (/^\s*(#|$)/.test(lines[at] as string)) {
      at++;
      continue;
    }
    const line = at + 1;
    const text = continuedLine().trim();
    if (!text) continue;
    const opened = TAKES_HEREDOC.test(text) && text.includes('<<') ? heredocsOpenedBy(text) : [];
    const heredocs = opened.map((one) => heredoc(one, line));
    statements.push(statementOf(text, line, heredocs));
  }
  return { statements, escape };
}
