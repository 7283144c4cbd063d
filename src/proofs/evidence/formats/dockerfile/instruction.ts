import { Unresolved } from '../../unresolved/unresolved.ts';
import { expand, type Expansion } from './expand.ts';
import { invalid, type Statement, wordsOf } from './statements.ts';
import { attempt } from '../../../../model/attempt.ts';

export type Text = string | Unresolved;

/** A `DockerInstruction` before its unresolved values are handed over. */
export type Instruction = ReturnType<typeof instructionOf>;

/** Docker leaves the variables in these to the shell. */
const COMMAND = /^(RUN|CMD|ENTRYPOINT|SHELL|HEALTHCHECK|ONBUILD|MAINTAINER)$/;
const TAKES_LIST = /^(RUN|CMD|ENTRYPOINT|SHELL|ADD|COPY|VOLUME)$/;
const SETS_VARIABLES = /^(ARG|ENV|LABEL)$/;
const ONE_ARGUMENT = /^(USER|WORKDIR|STOPSIGNAL)$/;

export const sourceOf = (text: Text): string => (text instanceof Unresolved ? text.source : text);

function joined(texts: Text[], separator: string): Text {
  const whole = texts.map(sourceOf).join(separator);
  return texts.find((text) => text instanceof Unresolved)?.as(whole) ?? whole;
}

function jsonList(text: string, line: number): string[] | undefined {
  // If it is no JSON, Docker takes it for the shell form, which happens to start with a bracket.
  const list = attempt(() => JSON.parse(text) as unknown[]);
  if (!list || list.every((item) => typeof item === 'string')) return list;
  throw invalid('a JSON list may hold only strings', line);
}

function pairsOf({ keyword, line }: Statement, text: string, escape: string): [name: string, value?: string][] {
  const words = wordsOf(text, escape);
  const [first = ''] = words;
  const isOldForm = keyword !== 'ARG' && words.length > 1 && !first.includes('=');
  if (isOldForm) return [[first, text.slice(first.length).trim()]];
  return words.map((word) => {
    const at = word.indexOf('=');
    if (at > 0) return [word.slice(0, at), word.slice(at + 1)];
    if (at < 0 && keyword === 'ARG') return [word];
    throw invalid(`${keyword} takes NAME=value`, line);
  });
}

function argumentsOf({ keyword, line }: Statement, text: string): string[] {
  const list = TAKES_LIST.test(keyword) && text.startsWith('[') ? jsonList(text, line) : undefined;
  if (list) return list;
  if (keyword === 'SHELL') throw invalid('SHELL takes a JSON list', line);
  if (!text) return [];
  return COMMAND.test(keyword) || ONE_ARGUMENT.test(keyword) ? [text] : text.split(/\s+/);
}

/** What tells it from the others of its kind, and does not change with a version. It is never a value, which may be secret. */
function gistOf({ keyword, heredocs }: Statement, written: string[]): string {
  const isName = (word: string) => /^[\w./-]+$/.test(word);
  if (keyword === 'COPY' || keyword === 'ADD') return written.slice(-1).find(isName) ?? '';
  if (keyword !== 'RUN') return '';
  const script = [...written, ...heredocs].join('\n').replace(/^\s*#.*|\bset\s+-[^;&\n]*/gm, '');
  return wordsOf(script, '\\').find((word) => isName(word) && !word.startsWith('-')) ?? '';
}

/** `owner` is the ID of its stage, or of the file. */
export function instructionOf(statement: Statement, owner: string, expansion: Omit<Expansion, 'line'>) {
  const { keyword, rest, heredocs, line } = statement;
  const tryExpanding = (text: string) => expand(text, { ...expansion, line });
  const resolve = (text: string, name = keyword): Text =>
    tryExpanding(text) ?? new Unresolved(text, { why: 'it holds a variable that the file does not set', line, name });

  const flags = new Map<string, Text[]>();
  let text = rest;
  for (const word of rest.startsWith('--') ? wordsOf(rest, expansion.escape) : []) {
    if (!word.startsWith('--')) break;
    text = text.slice(word.length).trimStart();
    const [, name, value = 'true'] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
    if (!name) break;
    flags.set(name, [...(flags.get(name) ?? []), resolve(value, `${keyword} --${name}`)]);
  }

  const pairs = SETS_VARIABLES.test(keyword) ? pairsOf(statement, text, expansion.escape) : undefined;
  const variables = (pairs ?? []).map(([key, written]) => {
    const name = tryExpanding(key) ?? key;
    const value = written === undefined ? undefined : resolve(written, `${keyword} ${name}`);
    return { id: `${owner} ${keyword} ${name}`, name, value };
  });

  // One variable may hold several ports.
  const wordsIn = (word: Text) => (keyword === 'EXPOSE' && typeof word === 'string' ? word.trim().split(/\s+/) : word);
  const written = pairs ? [] : argumentsOf(statement, text);
  const args = pairs
    ? variables.map(({ name, value }) => (value === undefined ? name : joined([name, value], '=')))
    : written.flatMap((word) => (COMMAND.test(keyword) ? word : wordsIn(resolve(word))));
  const fewest = /^(ADD|COPY)$/.test(keyword) ? 2 : /^(RUN|CMD|ENTRYPOINT)$/.test(keyword) ? 0 : 1;
  if (args.length < fewest) throw invalid(`${keyword} lacks an argument`, line);

  return {
    id: `${owner} ${keyword} ${variables[0]?.name ?? gistOf(statement, written)}`.trim(),
    keyword,
    line,
    flags: Object.fromEntries([...flags].map(([name, values]) => [name, joined(values, '\n')])),
    args,
    value: joined([joined(args, ' '), ...heredocs], '\n'),
    source: [rest, ...heredocs].join('\n'),
    variables,
  };
}
