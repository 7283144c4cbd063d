import type { Code, Construct, Extension, State, TokenizeContext } from 'micromark-util-types';
import { endsLine, literalNodes, type Rule } from './own-nodes.ts';

const RULE = /^r\[(?!(?:impl|verify|depends|related)\s)((?:"[^"]*"|[^\]"])*)\](?:\{((?:"[^"]*"|[^}"])*)\})?$/;
const ATTRIBUTE = /\s+([\w-]+)=(?:"([^"]*)"|(\S+))/g;
const LONGEST_RULE = 2000;

const isSpace = (code: Code) => code === null || code < 0 || code === 32 || code === 160;

function opensLine(this: TokenizeContext, previous: Code): boolean {
  return endsLine(previous) || this.events.at(-1)?.[1].type === 'linePrefix';
}

const rule: Construct = {
  previous: opensLine,
  tokenize(effects, ok, nok) {
    if (!opensLine.call(this, this.previous)) return nok;
    let written = '';
    const next: State = (code) => {
      if (isSpace(code) && /[\]}]$/.test(written) && RULE.test(written)) {
        effects.exit('rule');
        return ok(code);
      }
      if (code === null || endsLine(code) || written.length > LONGEST_RULE) return nok(code);
      if (written === '') effects.enter('rule');
      written += code < 0 ? ' ' : String.fromCharCode(code);
      if (written.length === 2 && written !== 'r[') return nok(code);
      effects.consume(code);
      return next;
    };
    return next;
  },
};

export const ruleSyntax: Extension = { text: { ['r'.charCodeAt(0)]: rule } };

export const ruleFromMarkdown = literalNodes('rule');

/** Attributes may follow the ID inside the brackets, or stand in braces after them. */
export function readRule({ value }: Rule): { id: string; attributes: Record<string, string> } {
  const [, inside = '', braced = ''] = RULE.exec(value) ?? [];
  const attributes: Record<string, string> = {};
  const rest = `${inside} ${braced}`.replace(ATTRIBUTE, (_, name: string, quoted?: string, bare?: string) => {
    attributes[name] = quoted ?? bare ?? '';
    return '';
  });
  return { id: rest.trim().replace(/\+\d+$/, ''), attributes };
}
