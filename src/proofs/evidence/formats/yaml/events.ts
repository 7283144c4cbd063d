import { COLLECTION_STYLE, type Event, EVENT_ID, parseEvents, YAMLException } from 'js-yaml-5';
import { CST, Lexer } from 'yaml';
import { LIMITS } from '../../limits.ts';
import { lineCounter, Malformed, overLimit } from '../malformed.ts';
import { tooDeep } from '../../plain-data.ts';

/** The syntax of a YAML file. The offsets of the events are in `text`, which has the lines of the file. */
export interface Syntax {
  text: string;
  events: Event[];
}

const MARKERS = new Set<string>([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);

const opensNode = (token: string) => token === CST.SCALAR || /^(["'[{]|[-?]$)/.test(token);

/** The parser keeps every event in memory, so the nodes of a text that could have too many are counted first. */
function limitSize(text: string): void {
  if (text.length > LIMITS.yamlOrTomlBytes) throw overLimit(LIMITS.yamlOrTomlBytes, 'bytes');
  if (text.length < LIMITS.yamlNodes) return;
  let tokens = 0;
  let nodes = 0;
  for (const token of new Lexer().lex(text)) {
    if (++tokens > LIMITS.yamlTokens) throw overLimit(LIMITS.yamlTokens, 'YAML tokens');
    if (opensNode(token) && ++nodes > LIMITS.yamlNodes) throw overLimit(LIMITS.yamlNodes, 'YAML keys and values');
  }
}

/** People put the bracket that ends a list right under its key. Most tools accept that, though the specification does not. */
function withBracketsIndented(text: string): string {
  let indented = '';
  let previous = '';
  for (const token of new Lexer().lex(text)) {
    if (previous === CST.SCALAR) indented += token;
    else if (token === ']' || token === '}') indented += ` ${token}`;
    else if (!MARKERS.has(token)) indented += token;
    previous = token;
  }
  return indented;
}

function refusal({ reason, mark }: YAMLException): Malformed {
  const line = (mark?.line ?? 0) + 1;
  if (reason.includes('maxDepth')) return tooDeep(line);
  // Some of the parser's messages end in a piece of the source.
  return new Malformed(`is not valid YAML: ${reason.replace(/: .*| (for )?".*/s, '')}.`, line);
}

function parse(text: string): Syntax | YAMLException {
  try {
    return { text, events: parseEvents(text, { maxDepth: LIMITS.depth + 2 }) };
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

/** The parser would take `: a: 1` for a mapping under an empty key. Other parsers see the stray colon. */
function refuseStrayColon({ text, events }: Syntax): void {
  for (let index = 0; index < events.length; index++) {
    const event = events[index] as Event;
    if (event.type !== EVENT_ID.SCALAR || event.valueStart >= 0) continue;
    const next = events[index + 1];
    if (!next || !('start' in next) || next.style !== COLLECTION_STYLE.BLOCK) continue;
    if (/:\s+$/.test(text.slice(text.lastIndexOf('\n', next.start) + 1, next.start))) {
      throw new Malformed('is not valid YAML: a colon has no key.', lineCounter(text)(next.start));
    }
  }
}

export function syntaxOf(source: string): Syntax {
  // To YAML a lone CR ends a line, and it must count as one.
  const text = source.replace(/\r(?!\n)/g, '\n');
  limitSize(text);
  let syntax = parse(text);
  if (syntax instanceof YAMLException && syntax.reason === 'deficient indentation') {
    syntax = parse(withBracketsIndented(text));
  }
  if (syntax instanceof YAMLException) throw refusal(syntax);
  refuseStrayColon(syntax);
  return syntax;
}
